/** The people and bots at a table, as every screen shows them. */

import { h } from "../core/dom.js";
import { listed, text } from "../core/language.js";
import { avatar } from "../widgets/avatar.js";
import { icon } from "../widgets/icons.js";

/** @import { Content } from "../core/dom.js" */
/** @import { Level, Seat } from "../core/types.js" */
/** @import { Table } from "./table.js" */

/** @param {Seat} seat By a person, or by a program that plays over HTTP. */
export function isTaken({ kind, program }) {
  return kind === "person" || program;
}

/** @param {string} bot A level, or the name of one of the server's own bots. */
export function botName(bot) {
  return Object.keys(text.levels).includes(bot) ? text.levels[/** @type {Level} */ (bot)].name : bot;
}

/**
 * What the server's bots at this table are, in a few words.
 * @param {Table<any>} table
 */
export function botsLabel({ state }) {
  const bots = new Set(state.seats.filter((seat) => !isTaken(seat)).map(({ bot }) => bot ?? ""));
  const [level] = Object.entries(text.levels).filter(([name]) => bots.has(name));
  return bots.size === 1 && level ? level[1].bots : [...bots].map(botName).join(", ") || null;
}

/**
 * @param {Table<any>} table
 * @param {number} seat
 */
export function shownName(table, seat) {
  return table.who(seat) ?? text.table.you;
}

/**
 * @param {Table<any>} table
 * @param {number} seat
 */
export function face(table, seat) {
  const { kind, stand_in } = table.state.seats[seat];
  return avatar(table.nameOf(seat), seat, kind === "bot" || stand_in);
}

/**
 * @param {Table<any>} table
 * @param {number} seat
 * @param {Content} [detail] A second line, which gives way to the news that the person has left.
 */
export function player(table, seat, detail) {
  const { away, stand_in } = table.state.seats[seat];
  const absence = table.state.status !== "over" && (stand_in ? text.table.standIn : away && text.table.away);
  return h(
    "span.player",
    null,
    face(table, seat),
    h(
      "span.player-words",
      null,
      h("bdi.name", null, shownName(table, seat)),
      absence ? h("small.absence", null, absence) : detail && h("small.detail", null, detail),
    ),
  );
}

/**
 * Who won, everybody's points, and the way to play again.
 * @param {Table<any>} table
 * @param {{ scores: number[], winners: number[] }} result
 * @param {...Content} offers More buttons.
 */
export function finalScores(table, { scores, winners }, ...offers) {
  const words = text.table;
  const names = listed(winners.map((seat) => table.nameOf(seat)));
  const won = winners.includes(table.seat);
  const headline =
    winners.length > 1
      ? won
        ? words.youShare
        : words.theyShare(names)
      : won
        ? words.youWin
        : words.wins(names);
  const ranking = [...scores.keys()].sort((a, b) => scores[b] - scores[a]);
  return h(
    "section.panel.final",
    { class: won && "won" },
    won &&
      h(
        "div.confetti",
        { "aria-hidden": true },
        Array.from({ length: 18 }, (_, n) => h("i", { "--n": n })),
      ),
    h("div", { role: "status" }, h("h2", null, headline)),
    h(
      "ol.podium",
      null,
      ranking.map((seat) =>
        h(
          "li",
          { class: winners.includes(seat) && "winner", "data-seat": seat },
          winners.includes(seat) && icon("crown", words.winner),
          face(table, seat),
          h("bdi.name", null, shownName(table, seat)),
          h("b.points", null, words.points(scores[seat])),
        ),
      ),
    ),
    table.state.rematch &&
      !table.isSolo &&
      !table.isWatching &&
      h("p.hint", { role: "status" }, words.rematchAsked),
    !table.isPast &&
      h(
        "div.actions",
        null,
        !table.isWatching &&
          h(
            "button.button.primary",
            { onclick: () => table.rematch(), "aria-busy": table.task.busy },
            icon("again"),
            words.rematch,
          ),
        h("button.button", { onclick: () => table.showReplay(true) }, icon("steps"), text.replay.open),
        ...offers,
      ),
  );
}
