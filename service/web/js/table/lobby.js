/** A table before its start: who is there, and how to invite the others. */

import { h } from "../core/dom.js";
import { text } from "../core/language.js";
import { icon } from "../widgets/icons.js";
import { waiting } from "../widgets/page.js";
import { shareLink } from "../widgets/share-link.js";
import { player } from "./players.js";

/** @import { Screen } from "../core/types.js" */
/** @import { Table } from "./table.js" */

/**
 * @param {Table<any>} table
 * @returns {Screen}
 */
export function lobby(table) {
  const link = shareLink(() => `#/join/${table.state.id}/${table.state.invite}`);

  function invitation() {
    const words = text.lobby;
    return h(
      "section.panel.invitation",
      null,
      h("h2", null, words.invite),
      h("p.hint", null, words.how),
      link.draw(words.link),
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

  return { draw, close: link.close };
}
