import { json, objectUrl } from "../core/api.js";
import { h } from "../core/dom.js";
import { text } from "../core/language.js";
import { redraw } from "../core/redraw.js";
import { Task } from "../core/task.js";
import { icon } from "./icons.js";
import { warning } from "./verdict.js";

const THIS_MACHINE = /^(localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/;

/**
 * A link to one of this client's screens, for another device: its QR code, and its text to copy.
 * @param {() => string} fragment Asked for when the link is first drawn.
 */
export function shareLink(fragment) {
  let asked = false;
  let link = "";
  let qrCode = "";
  let reachesOthers = true;
  let copied = false;

  async function make() {
    let address = location.origin + location.pathname;
    if (THIS_MACHINE.test(location.hostname)) {
      const { lan_url } = await json("GET", "server");
      reachesOthers = Boolean(lan_url);
      address = lan_url ?? address;
    }
    link = new URL(fragment(), address).href;
    redraw();
    qrCode = await objectUrl("POST", "qr", { body: { text: link } });
  }

  /**
   * The clipboard API is missing over plain HTTP; copying a selection works everywhere.
   * @param {Event & { currentTarget: HTMLElement }} event
   */
  function copy({ currentTarget }) {
    currentTarget.parentElement?.querySelector("input")?.select();
    copied = document.execCommand("copy");
    redraw();
  }

  /** @param {string} name What to call the link. */
  function draw(name) {
    const words = text.sharing;
    if (!asked) {
      asked = true;
      new Task().run(make);
    }
    return [
      h("div.qr", null, qrCode && h("img", { src: qrCode, alt: words.qrCode })),
      h(
        "div.invite-link",
        null,
        h("input", { type: "text", readonly: true, ".value": link, "aria-label": name }),
        h(
          "button.button",
          { onclick: copy },
          icon(copied ? "right" : "copy"),
          copied ? words.copied : words.copy,
        ),
      ),
      !reachesOthers && warning(words.onlyThisMachine),
    ];
  }

  return { draw, close: () => URL.revokeObjectURL(qrCode) };
}
