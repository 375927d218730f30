import { h } from "../core/dom.js";
import { icon } from "./icons.js";

/** @import { Content } from "../core/dom.js" */

/**
 * Right and wrong differ by their sign, their shape and their words, as well as by colour.
 * @param {boolean} right
 * @param {...Content} words
 */
export function verdict(right, ...words) {
  const side = right ? "right" : "wrong";
  return h("span.verdict", { class: side }, icon(side), h("span", null, ...words));
}

/** @param {string} message */
export function warning(message) {
  return h("p.warning", null, icon("warning"), h("span", null, message));
}
