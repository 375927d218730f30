/** The end of a game of Diego: the scores, then every pair with its points and its reason. */

import { h } from "../core/dom.js";
import { listed, locale, signed, text } from "../core/language.js";
import { recall } from "../core/storage.js";
import { finalScores, player } from "../table/players.js";
import { icon } from "../widgets/icons.js";
import { verdict } from "../widgets/verdict.js";
import { inReadersMarks, pairOfCards } from "./card.js";
import { diegoText } from "./text/index.js";
import { typeset, typesetSteps } from "./typeset.js";
import { valuePicture } from "./value-picture.js";

/** @import { Content } from "../core/dom.js" */
/** @import { ControlSheet, DiegoView, MissedPair, PairCheck, ScoredPair } from "./types.js" */
/** @import { Table } from "../table/table.js" */

/**
 * @param {Table<DiegoView>} table
 * @param {ControlSheet} sheet
 */
export function controlSheet(table, sheet) {
  const words = diegoText().control;
  const others = [...sheet.scores.keys()].filter((seat) => seat !== table.seat);
  const missed = sheet.missed.filter(({ seat }) => seat === table.seat);
  const toPractise = sheet.kinds_to_practise[table.seat];
  return [
    finalScores(table, sheet, h("button.button", { onclick: () => print() }, icon("print"), words.print)),
    toPractise.length > 0 && practice(table, toPractise),
    h(
      "section.control-sheet",
      null,
      h(
        "div.sheet-heading",
        null,
        h("h2", null, words.title),
        h(
          "p.pupil",
          null,
          words.pupil(recall("name").trim() || "_".repeat(20), new Date().toLocaleDateString(locale)),
        ),
      ),
      pairsOf(table, sheet, table.seat),
      h(
        "section.sheet-part.missed",
        null,
        h("h3", null, icon("target"), words.missed),
        missed.length
          ? h(
              "ul.checks",
              null,
              missed.map((pair) => missedPair(pair, table.view)),
            )
          : h("p.hint", null, words.noneMissed),
      ),
      others.map((seat) => pairsOf(table, sheet, seat)),
    ),
  ];
}

/**
 * @param {Table<DiegoView>} table
 * @param {string[]} kinds
 */
function practice(table, kinds) {
  const focus = kinds.slice(0, 3);
  const names = focus.map((kind) => (diegoText().kinds[kind] ?? kind).toLowerCase());
  return h(
    "section.panel.practice",
    null,
    h("p", null, diegoText().control.toPractise, " ", h("strong", null, listed(names))),
    h(
      "button.button.sunny",
      { onclick: () => table.rematch({ focus }), "aria-busy": table.task.busy },
      icon("target"),
      diegoText().control.practise,
    ),
  );
}

/**
 * @param {Table<DiegoView>} table
 * @param {ControlSheet} sheet
 * @param {number} seat
 */
function pairsOf(table, sheet, seat) {
  const pairs = sheet.pairs.filter((pair) => pair.seat === seat);
  const bonuses = sheet.bonuses
    .filter((bonus) => bonus.seat === seat)
    .map(({ family, points }) =>
      h(
        "p.bonus",
        null,
        icon("crown"),
        diegoText().control.bonus,
        typeset(family),
        h("b.points", null, signed(points)),
      ),
    );
  return h(
    "section.sheet-part",
    { "data-seat": seat },
    h("h3", null, player(table, seat), h("span.points", null, text.table.points(sheet.scores[seat]))),
    pairs.length
      ? h(
          "ul.checks",
          null,
          pairs.map((pair) => scoredPair(pair, table.view)),
        )
      : h("p.hint", null, diegoText().control.noPairs),
    bonuses,
  );
}

/**
 * @param {ScoredPair} pair
 * @param {DiegoView} view
 */
function scoredPair({ side, points, check }, view) {
  const right = points > 0;
  return checked(check, view, right ? "right" : "wrong", [
    verdict(right, right ? text.common.right : text.common.wrong),
    h("span.call-made", null, side === "diego" ? "DIEGO" : "PAS DIEGO"),
    h("b.points", null, signed(points)),
  ]);
}

/**
 * @param {MissedPair} pair
 * @param {DiegoView} view
 */
function missedPair({ chance, check }, view) {
  return checked(check, view, "slipped", h("span.call-made", null, diegoText().control.chances[chance]));
}

/**
 * @param {PairCheck} check
 * @param {DiegoView} view
 * @param {string} look
 * @param {Content} heading
 */
function checked(check, view, look, heading) {
  const cards = check.cards.map((card) => inReadersMarks(card, view));
  return h(
    "li.check",
    { class: look },
    h("div.check-heading", null, heading),
    pairOfCards(cards, check.same_family ? "=" : "≠"),
    h("p.reason", null, check.reason[locale]),
    typesetSteps(check.steps[locale] ?? []),
    valuePicture({ ...check, cards }),
  );
}
