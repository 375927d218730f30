import { h } from "../core/dom.js";
import { text } from "../core/language.js";
import { redraw } from "../core/redraw.js";
import { recall, remember } from "../core/storage.js";
import { icon } from "./icons.js";

/** @import { Content, Props } from "../core/dom.js" */
/** @typedef {Event & { target: HTMLInputElement }} FieldEvent */

/**
 * Properties for an input whose text the screen keeps.
 * @param {string} value
 * @param {(value: string) => void} changed
 */
export function bound(value, changed) {
  /** @param {FieldEvent} event */
  const oninput = (event) => {
    changed(event.target.value);
    redraw();
  };
  return { ".value": value, oninput, autocomplete: "off" };
}

/**
 * @param {string} label
 * @param {Props} input
 */
export function textField(label, input) {
  return h("label.field", null, h("span", null, label), h("input", { type: "text", ...input }));
}

export function nameField() {
  const name = bound(recall("name"), (value) => remember("name", value));
  return textField(text.newTable.name, {
    ...name,
    maxlength: 20,
    autocapitalize: "words",
    spellcheck: "false",
  });
}

/**
 * @param {string} selector
 * @param {() => void} submit
 * @param {...Content} content
 */
export function form(selector, submit, ...content) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h(selector, { onsubmit }, ...content);
}

/**
 * @param {Props} input
 * @param {(checked: boolean) => void} changed
 * @param {...Content} label
 */
export function chip(input, changed, ...label) {
  /** @param {FieldEvent} event */
  const onchange = (event) => {
    changed(event.target.checked);
    redraw();
  };
  return h(
    "label.chip",
    null,
    h("input", { ...input, onchange }),
    h("span", null, icon("right"), h("span", null, ...label)),
  );
}

/**
 * One choice among a few.
 * @template {string | number} Value
 * @param {string} legend
 * @param {[Value, string, string?][]} options Each with its label, and perhaps a hint.
 * @param {Value} chosen
 * @param {(value: Value) => void} choose
 */
export function choice(legend, options, chosen, choose) {
  const chips = options.map(([value, label, hint]) =>
    chip(
      { type: "radio", name: legend, ".checked": value === chosen },
      () => choose(value),
      label,
      hint && h("small", null, hint),
    ),
  );
  return h("fieldset", { key: legend }, h("legend", null, legend), h("div.chips", null, chips));
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} changed
 */
export function toggle(label, checked, changed) {
  /** @param {FieldEvent} event */
  const onchange = (event) => {
    changed(event.target.checked);
    redraw();
  };
  return h("label.toggle", null, h("input", { type: "checkbox", ".checked": checked, onchange }), label);
}

/**
 * @param {string} label
 * @param {Props} input
 * @param {(files: File[]) => void} chosen
 */
export function filePicker(label, input, chosen) {
  /** @param {FieldEvent} event */
  const onchange = ({ target }) => {
    const files = [...(target.files ?? [])];
    target.value = "";
    if (files.length) chosen(files);
  };
  return h(
    "label.button.picker",
    null,
    icon("upload"),
    label,
    h("input", { type: "file", ...input, onchange }),
  );
}
