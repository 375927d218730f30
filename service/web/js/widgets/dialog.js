import { h } from "../core/dom.js";
import { text } from "../core/language.js";
import { icon } from "./icons.js";

/** @import { Content } from "../core/dom.js" */

/** Opens the dialog inside it as a modal, which no attribute can do. */
class ModalHost extends HTMLElement {
  connectedCallback() {
    this.querySelector("dialog")?.showModal();
  }
}

customElements.define("modal-host", ModalHost);

/**
 * @param {string} title
 * @param {() => void} closed
 * @param {...Content} content
 */
export function dialog(title, closed, ...content) {
  const close = h("button.round", { "aria-label": text.common.close }, icon("wrong"));
  return h(
    "modal-host",
    null,
    h(
      "dialog.panel",
      { "aria-label": title, onclose: closed },
      h("form.dialog-bar", { method: "dialog" }, h("h2", null, title), close),
      ...content,
    ),
  );
}
