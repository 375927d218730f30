/** Who sits where, and the ways to change that: free a seat, give one up, close the table, share a screen. */

import { h } from "../core/dom.js";
import { text } from "../core/language.js";
import { redraw } from "../core/redraw.js";
import { icon } from "../widgets/icons.js";
import { shareLink } from "../widgets/share-link.js";
import { botName, isTaken, player } from "./players.js";

/** @import { Seat } from "../core/types.js" */
/** @import { Table } from "./table.js" */

/** @param {Table<any>} table */
export function seatList(table) {
  const { seats, host, status } = table.state;

  /** @param {Seat} sitter */
  function row(sitter) {
    const { seat, kind, bot, program } = sitter;
    if (kind === "empty") return emptySeat(bot);
    const roles = [seat === host && text.lobby.host, program && text.seating.program, bot && botName(bot)];
    const name = table.nameOf(seat);
    const free = () => (status === "waiting" || confirm(text.seating.confirmFree(name))) && table.free(seat);
    const label = text.seating.free(name);
    return [
      player(table, seat, roles.filter(Boolean).join(" · ")),
      table.isHost &&
        seat !== host &&
        isTaken(sitter) &&
        status !== "over" &&
        h("button.round", { onclick: free, "aria-label": label, title: label }, icon("wrong")),
    ];
  }

  return h(
    "ul.seat-list",
    { "aria-live": "polite" },
    seats.map((sitter) => h("li", null, row(sitter))),
  );
}

/** @param {string | null} bot */
function emptySeat(bot) {
  const words = text.lobby;
  const detail = [words.botFills, bot && botName(bot)].filter(Boolean).join(" · ");
  return h(
    "span.player",
    null,
    h("span.avatar.empty", null, icon("chair")),
    h("span.player-words", null, h("span.name", null, words.empty), h("small.detail", null, detail)),
  );
}

/** @param {Table<any>} table */
export function tableActions(table) {
  const fragment = () => `#/watch/${table.state.id}/${table.state.invite}`;
  const link = shareLink(fragment);
  let sharing = false;

  function sharedScreen() {
    const words = text.seating;
    /** @param {{ target: HTMLDetailsElement }} event */
    const ontoggle = ({ target }) => {
      sharing = target.open;
      redraw();
    };
    const here = { href: fragment(), target: "_blank" };
    return h(
      "details.shared-screen",
      { ontoggle, open: sharing },
      h("summary", null, words.sharedScreen),
      sharing &&
        h(
          "div.stack",
          null,
          h("p.hint", null, words.sharedScreenHint),
          link.draw(words.watchLink),
          h("a.button", here, icon("screen"), words.openHere),
        ),
    );
  }

  function draw() {
    if (table.isWatching) return null;
    const words = text.seating;
    const { status, seats, invite } = table.state;
    const mayGiveUp = status !== "over" && seats.filter(isTaken).length > 1;
    const giveUp = () => (status === "waiting" || confirm(words.confirmGiveUp)) && table.giveUp();
    const closeTable = () => confirm(words.confirmClose) && table.closeForAll();
    return [
      invite && sharedScreen(),
      h(
        "div.leaving",
        null,
        mayGiveUp && h("button.quiet", { onclick: giveUp }, icon("chair"), words.giveUp),
        table.isHost && h("button.quiet", { onclick: closeTable }, icon("bin"), words.close),
      ),
    ];
  }

  return { draw, close: link.close };
}
