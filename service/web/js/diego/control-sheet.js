/** The end of a game of Diego: the scores, the player's mistakes, then every pair with its reason. */

import { h } from "../core/dom.js";
import { locale, signed, text } from "../core/language.js";
import { finalScores, player } from "../table/players.js";
import { heldSeat } from "../table/seats.js";
import { icon } from "../widgets/icons.js";
import { verdict } from "../widgets/verdict.js";
import { inReadersMarks, pairOfCards } from "./card.js";
import { practicePanel } from "./practice.js";
import { diegoText } from "./text/index.js";
import { topicTitle } from "./topics.js";
import { typesetSteps } from "./typeset.js";
import { valuePicture } from "./value-picture.js";
import { isNameless } from "./weak-points.js";

/** @import { Content, Markup } from "../core/dom.js" */
/** @import { ControlSheet, DiegoView, PairCheck, ScoredPair, WrongCall } from "./types.js" */
/** @import { Table } from "../table/table.js" */

const CALLS = { diego: "DIEGO", pas_diego: "PAS DIEGO" };
/** The mistakes that one printed page holds: with pictures, with workings alone, and with neither. */
const ON_A_PAGE = { whole: 6, worked: 9, bare: 32 };

/**
 * @param {Table<DiegoView>} table
 * @param {ControlSheet} sheet
 */
export function controlSheet(table, sheet) {
  const words = diegoText().control;
  const others = [...sheet.scores.keys()].filter((seat) => seat !== table.seat);
  const review = sheet.reviews[table.seat]; // an onlooker has none
  return [
    finalScores(table, sheet, h("button.button", { onclick: () => print() }, icon("print"), words.print)),
    h(
      "section.control-sheet",
      null,
      h("div.sheet-heading", null, h("h2", null, words.title), review && pupilLine(table, sheet)),
      review && [
        mistakesPart(table, review.mistakes),
        practicePanel(table, review),
        pairsOf(table, sheet, table.seat),
        missedPart(table, sheet),
      ],
      others.map((seat) => pairsOf(table, sheet, seat)),
    ),
  ];
}

/**
 * @param {Table<DiegoView>} table
 * @param {ControlSheet} sheet
 */
function pupilLine({ state, seat }, { scores }) {
  const { name } = state.seats[seat];
  const when = new Date(heldSeat(state.id)?.takenAt ?? Date.now()).toLocaleDateString(locale);
  const pupil = diegoText().control.pupil(isNameless(name) ? "_".repeat(20) : name, when);
  return h("p.pupil", null, pupil, " · ", h("b", null, text.table.points(scores[seat])));
}

/**
 * @param {Table<DiegoView>} table
 * @param {WrongCall[]} all
 */
function mistakesPart(table, all) {
  const words = diegoText().control;
  const mistakes = all.filter(({ stand_in }) => !stand_in);
  const count = mistakes.length;
  const cards = mistakes.map(({ call, points, caught_by, check, explanation, advice }, index) =>
    checked(check, table.view, {
      look: index < ON_A_PAGE.bare ? "wrong" : "wrong past-the-page",
      heading: [verdict(false, words.youSaid(CALLS[call])), h("b.points", null, signed(points))],
      note: caught_by !== null && h("p.call-made", null, words.caughtBy(table.nameOf(caught_by))),
      reason: explanation[locale],
      advice: advice[locale],
    }),
  );
  return h(
    "section.sheet-part.mistakes",
    { class: count > ON_A_PAGE.worked ? "very-many" : count > ON_A_PAGE.whole && "many" },
    h("h3", null, icon("warning"), words.mistakes),
    listOf(cards, words.noMistakes),
    count > ON_A_PAGE.bare && h("p.left-off", null, words.moreMistakes(count - ON_A_PAGE.bare)),
  );
}

/**
 * @param {Table<DiegoView>} table
 * @param {ControlSheet} sheet
 */
function missedPart(table, sheet) {
  const words = diegoText().control;
  const cards = sheet.missed
    .filter(({ seat }) => seat === table.seat)
    .map(({ chance, check }) =>
      checked(check, table.view, {
        look: "slipped",
        heading: h("span.call-made", null, words.chances[chance]),
      }),
    );
  return h(
    "section.sheet-part.missed",
    null,
    h("h3", null, icon("target"), words.missed),
    listOf(cards, words.noneMissed),
  );
}

/**
 * The player's own mistakes are not shown again.
 * @param {Table<DiegoView>} table
 * @param {ControlSheet} sheet
 * @param {number} seat
 */
function pairsOf(table, sheet, seat) {
  const words = diegoText().control;
  const isOwn = seat === table.seat;
  const cards = sheet.pairs
    .filter((pair) => pair.seat === seat && (!isOwn || pair.points > 0 || pair.stand_in))
    .map((pair) => scoredPair(table, pair));
  const bonuses = sheet.bonuses
    .filter((bonus) => bonus.seat === seat)
    .map(({ family, points }) =>
      h("p.bonus", null, icon("crown"), words.bonus, topicTitle(family), h("b.points", null, signed(points))),
    );
  return h(
    "section.sheet-part",
    { "data-seat": seat, class: isOwn && "own" },
    h(
      "h3",
      null,
      isOwn ? [icon("right"), words.otherPairs] : player(table, seat),
      !isOwn && h("span.points", null, text.table.points(sheet.scores[seat])),
    ),
    listOf(cards, words.noPairs),
    bonuses,
  );
}

/**
 * @param {Table<DiegoView>} table
 * @param {ScoredPair} pair
 */
function scoredPair(table, { side, active, points, check, stand_in, against_stand_in }) {
  const words = diegoText().control;
  const right = points > 0;
  const againstYou = side === "pas_diego" && active === table.seat && !against_stand_in;
  return checked(check, table.view, {
    look: right ? "right" : "wrong",
    heading: [
      verdict(right, right ? text.common.right : text.common.wrong),
      h("span.call-made", null, CALLS[side], againstYou && ` ${words.againstYou}`),
      h("b.points", null, signed(points)),
    ],
    note: [stand_in && words.byStandIn, against_stand_in && words.againstStandIn].map(
      (note) => note && h("p.stand-in", null, note),
    ),
  });
}

/**
 * @param {Markup[]} cards
 * @param {string} ifNone
 */
function listOf(cards, ifNone) {
  return cards.length ? h("ul.checks", null, cards) : h("p.hint", null, ifNone);
}

/**
 * @param {PairCheck} check
 * @param {DiegoView} view
 * @param {{ look: string, heading: Content, note?: Content, reason?: string, advice?: string }} parts
 */
function checked(check, view, { look, heading, note, advice, reason = check.reason[locale] }) {
  const cards = check.cards.map((card) => inReadersMarks(card, view));
  return h(
    "li.check",
    { class: look },
    h("div.check-heading", null, heading),
    note,
    pairOfCards(cards, check.same_family ? "=" : "≠"),
    h("p.reason", null, reason),
    advice && h("p.advice", null, advice),
    typesetSteps(check.steps[locale] ?? []),
    valuePicture({ ...check, cards }),
  );
}
