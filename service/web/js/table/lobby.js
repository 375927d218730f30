/** A table before its start: who is there, and how to invite the others. */

import { h } from "../core/dom.js";
import { text } from "../core/language.js";
import { icon } from "../widgets/icons.js";
import { waiting } from "../widgets/page.js";
import { shareLink } from "../widgets/share-link.js";
import { seatList, tableActions } from "./seating.js";

/** @import { Screen } from "../core/types.js" */
/** @import { Table } from "./table.js" */

/**
 * @param {Table<any>} table
 * @param {string} [watchersInvite] A spectator's view does not hold the invite.
 * @returns {Screen}
 */
export function lobby(table, watchersInvite) {
  const invite = () => table.state.invite ?? watchersInvite;
  const link = shareLink(() => `#/join/${table.state.id}/${invite()}`);
  const actions = tableActions(table);

  function draw() {
    const words = text.lobby;
    const { seats, host, seeded } = table.state;
    return h(
      "div.lobby",
      null,
      invite() &&
        seats.some(({ kind }) => kind === "empty") &&
        h(
          "section.panel.invitation",
          null,
          h("h2", null, table.isWatching ? words.join : words.invite),
          h("p.hint", null, table.isWatching ? words.howToJoin : words.how),
          link.draw(words.link),
        ),
      h(
        "section.panel.seating",
        null,
        h("h2", null, words.atTheTable),
        seatList(table),
        seeded && h("p.hint", null, words.seeded),
        table.game.lobbyNote?.(table),
        table.mayLead
          ? h(
              "button.button.primary.big",
              { onclick: () => table.order("start"), "aria-busy": table.task.busy },
              icon("play"),
              words.start,
            )
          : waiting(words.waitFor(table.nameOf(host))),
        actions.draw(),
      ),
    );
  }

  function close() {
    link.close();
    actions.close();
  }

  return { draw, close };
}
