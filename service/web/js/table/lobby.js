/** A table before its start: who is there, and how to invite the others. */

import { json, objectUrl } from "../core/api.js";
import { h } from "../core/dom.js";
import { text } from "../core/language.js";
import { redraw } from "../core/redraw.js";
import { Task } from "../core/task.js";
import { icon } from "../widgets/icons.js";
import { waiting } from "../widgets/page.js";
import { warning } from "../widgets/verdict.js";
import { player } from "./players.js";

/** @import { Screen } from "../core/types.js" */
/** @import { Table } from "./table.js" */

const THIS_MACHINE = /^(localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/;

/**
 * @param {Table<any>} table
 * @returns {Screen}
 */
export function lobby(table) {
  let asked = false;
  let link = "";
  let qrCode = "";
  let reachesFriends = true;
  let copied = false;

  async function makeInvitation() {
    let address = location.origin + location.pathname;
    if (THIS_MACHINE.test(location.hostname)) {
      const { lan_url } = await json("GET", "server");
      reachesFriends = Boolean(lan_url);
      address = lan_url ?? address;
    }
    link = new URL(`#/join/${table.state.id}/${table.state.invite}`, address).href;
    redraw();
    qrCode = await objectUrl("POST", "qr", { body: { text: link } });
  }

  /** The clipboard API is missing over plain HTTP; copying a selection works everywhere. */
  function copy() {
    /** @type {HTMLInputElement | null} */ (document.querySelector(".invite-link input"))?.select();
    copied = document.execCommand("copy");
    redraw();
  }

  function invitation() {
    const words = text.lobby;
    if (!asked) {
      asked = true;
      new Task().run(makeInvitation);
    }
    return h(
      "section.panel.invitation",
      null,
      h("h2", null, words.invite),
      h("p.hint", null, words.how),
      h("div.qr", null, qrCode && h("img", { src: qrCode, alt: words.qrCode })),
      h(
        "div.invite-link",
        null,
        h("input", { type: "text", readonly: true, ".value": link, "aria-label": words.link }),
        h(
          "button.button",
          { onclick: copy },
          icon(copied ? "right" : "copy"),
          copied ? words.copied : words.copy,
        ),
      ),
      !reachesFriends && warning(words.onlyThisMachine),
    );
  }

  function draw() {
    const words = text.lobby;
    const { seats, host, invite, seeded } = table.state;
    const mayStart = table.seat === host || seats[host].away;
    const emptySeat = () =>
      h(
        "span.player",
        null,
        h("span.avatar.empty", null, icon("chair")),
        h(
          "span.player-words",
          null,
          h("span.name", null, words.empty),
          h("small.detail", null, words.botFills),
        ),
      );
    return h(
      "div.lobby",
      null,
      invite && seats.some(({ kind }) => kind === "empty") && invitation(),
      h(
        "section.panel.seating",
        null,
        h("h2", null, words.atTheTable),
        h(
          "ul.seat-list",
          { "aria-live": "polite" },
          seats.map(({ seat, kind }) =>
            h("li", null, kind === "empty" ? emptySeat() : player(table, seat, seat === host && words.host)),
          ),
        ),
        seeded && h("p.hint", null, words.seeded),
        table.game.lobbyNote?.(table),
        mayStart
          ? h(
              "button.button.primary.big",
              { onclick: () => table.order("start"), "aria-busy": table.task.busy },
              icon("play"),
              words.start,
            )
          : waiting(words.waitFor(table.nameOf(host))),
      ),
    );
  }

  return { draw, close: () => URL.revokeObjectURL(qrCode) };
}
