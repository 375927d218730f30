import { h } from "../core/dom.js";
import { text } from "../core/language.js";
import { icon } from "./icons.js";

/** @import { Content } from "../core/dom.js" */

/** Safari has them from 15.4. */
const HAS_DIALOGS = "HTMLDialogElement" in window;

/** Opens the dialog inside it as a modal, which no attribute can do. */
class ModalHost extends HTMLElement {
  connectedCallback() {
    const inside = this.querySelector("dialog");
    if (HAS_DIALOGS) return inside?.showModal();
    this.classList.add("imitated");
    inside?.setAttribute("open", "");
    inside?.querySelector("button")?.focus();
  }
}

customElements.define("modal-host", ModalHost);

/**
 * @param {string} title
 * @param {() => void} closed
 * @param {...Content} content
 */
export function dialog(title, closed, ...content) {
  const close = h(
    "button.round",
    { "aria-label": text.common.close, ...(!HAS_DIALOGS && { type: "button", onclick: closed }) },
    icon("wrong"),
  );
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
