/** The score sheet after a round, and the one after the game. */

import { h } from "../core/dom.js";
import { signed } from "../core/language.js";
import { finalScores, player } from "../table/players.js";
import { icon } from "../widgets/icons.js";
import { timeRing } from "../widgets/time-ring.js";
import { cover, ink, labelOf, readyButton } from "./pieces.js";
import { fromLayout } from "./strokes.js";
import { dekalkoText } from "./text/index.js";

/** @import { Content } from "../core/dom.js" */
/** @import { DekalkoView } from "./types.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Photo } from "./photos.js" */

/** @typedef {(round: number, seat: number) => Photo | null} Album */

/**
 * @param {Table<DekalkoView>} table
 * @param {Album} album
 */
export function scoreSheet(table, album) {
  const { view } = table;
  const words = dekalkoText();
  if (view.phase === "over") {
    return h(
      "div.results",
      null,
      finalScores(table, view),
      roundPanel(table, album),
      h("section.panel", null, h("h2", null, words.everyRound), everyRound(table)),
    );
  }
  return h(
    "div.results",
    null,
    roundPanel(table, album, h("div.actions", null, readyButton(table, words.nextRound, "next"))),
  );
}

/**
 * @param {Table<DekalkoView>} table
 * @param {Album} album
 * @param {Content} [actions]
 */
function roundPanel(table, album, actions) {
  const { view } = table;
  const words = dekalkoText();
  const rows = view.score_sheets[view.round - 1].map(({ cover: value, guessed, photos, points }, seat) => [
    h(
      "span.kept",
      null,
      cover(value, guessed ? "" : "lost"),
      icon(guessed ? "right" : "wrong", guessed ? words.guessed : words.notGuessed),
    ),
    photos,
    signed(points),
    view.scores[seat],
  ]);
  const pictures = view.reveals
    .filter(({ round }) => round === view.round)
    .map(({ drawer, labels }) => {
      const photo = album(view.round, drawer);
      const paper = h(
        "div.paper.veiled",
        null,
        photo && [h("img", { src: photo.url, alt: "" }), ink(fromLayout(view.tracings[drawer]), photo.frame)],
      );
      return h("li", null, paper, h("bdi.label", null, labelOf(labels)));
    });
  return h(
    "section.panel",
    null,
    h(
      "div.prompt",
      null,
      h("div", { role: "status" }, h("h2", null, words.scoreSheet(view.round))),
      !table.isSolo && timeRing(table.clock, view),
    ),
    h("ul.album", null, pictures),
    grid(table, [words.coverColumn, words.photosColumn, words.roundColumn, words.total], rows),
    actions,
  );
}

/** @param {Table<DekalkoView>} table */
function everyRound(table) {
  const { score_sheets, scores } = table.view;
  const rows = scores.map((total, seat) => [...score_sheets.map((sheet) => sheet[seat].points), total]);
  return grid(table, [...score_sheets.map((_, index) => `${index + 1}`), dekalkoText().total], rows);
}

/**
 * @param {Table<DekalkoView>} table
 * @param {string[]} columns
 * @param {Content[][]} rows By seat.
 */
function grid(table, columns, rows) {
  const heads = [dekalkoText().playerColumn, ...columns].map((name) => h("th", { scope: "col" }, name));
  const lines = rows.map((cells, seat) =>
    h(
      "tr",
      { class: seat === table.seat && "mine" },
      h("th", { scope: "row" }, player(table, seat)),
      cells.map((cell) => h("td", null, cell)),
    ),
  );
  return h("table.scores", null, h("thead", null, h("tr", null, heads)), h("tbody", null, lines));
}
