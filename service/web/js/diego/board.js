/** A game of Diego: the cards, and beside them what the player can do now. */

import { h } from "../core/dom.js";
import { botsLabel, player } from "../table/players.js";
import { waiting } from "../widgets/page.js";
import { timeRing } from "../widgets/time-ring.js";
import { inReadersMarks, pairOfCards, shownCard, signBetween } from "./card.js";
import { controlSheet } from "./control-sheet.js";
import { felt, mayCounter, mayPair } from "./felt.js";
import { Selection } from "./selection.js";
import { diegoText } from "./text/index.js";
import { loadTitles } from "./topics.js";

/** @import { Content } from "../core/dom.js" */
/** @import { DiegoView, Side, WonPair } from "./types.js" */
/** @import { Board } from "../core/games.js" */
/** @import { Table } from "../table/table.js" */

/** A turn longer than this is no race, and shows no ring. */
const LONGEST_TIMED_TURN = 600;
const HAS_ROOM_BESIDE = matchMedia("(min-aspect-ratio: 6/5) and (min-height: 44rem)");

/**
 * @param {Table<DiegoView>} table
 * @returns {Board}
 */
export function diegoBoard(table) {
  /** @type {Selection | undefined} */
  let selection;
  loadTitles();

  function draw() {
    const { view } = table;
    if (view.control_sheet) return controlSheet(table, view.control_sheet);
    const moment = `${table.path} ${view.step}`;
    if (selection?.moment !== moment) selection = new Selection(moment);
    return h(
      "div.diego-table",
      { "data-phase": view.phase, "data-step": view.step },
      felt(table, selection),
      callPanel(table, selection),
      history(table),
    );
  }

  return { draw, subtitle: () => botsLabel(table) };
}

/**
 * @param {Table<DiegoView>} table
 * @param {Selection} selection
 */
function callPanel(table, selection) {
  const { view, clock } = table;
  const [headline, hint] = prompt(table);
  const timed =
    view.deadline !== null &&
    (view.phase === "challenge" || view.deadline - view.since <= LONGEST_TIMED_TURN);
  const [first, second] = view.claim ? [view.claim.card, view.claim.partner] : selection.cards(view);
  /** @param {string | undefined} card */
  const slot = (card) =>
    card === undefined
      ? h("span.card.slot", { key: "slot" })
      : shownCard(inReadersMarks(card, view), { key: card });
  return h(
    "section.panel.call",
    { "aria-label": diegoText().yourMove, class: view.claim && "on-a-pair" },
    h(
      "div.prompt",
      null,
      h("div", { role: "status" }, h("h2", null, headline), h("p.hint", null, hint)),
      timed && timeRing(clock, view),
    ),
    h(
      "div.pair.proposed",
      { class: !view.claim && "own" },
      slot(first),
      signBetween([first, second], "="),
      slot(second),
    ),
    h("div.calls", { key: view.step }, calls(table, selection)),
  );
}

/**
 * @param {Table<DiegoView>} table
 * @returns {[string, Content]}
 */
function prompt(table) {
  const { phase, claim, active, options } = table.view;
  const words = diegoText();
  const who = table.who(active);
  if (phase === "turn")
    return [words.turnOf(who), who ? words.lookAhead : options.hand_pairs ? words.pickAny : words.pickTarget];
  if (claim) return [words.called(who), mayCounter(table) && words.doYouAgree];
  return [words.passed(who), mayCounter(table) && words.counterPass];
}

/**
 * @param {Table<DiegoView>} table
 * @param {Selection} selection
 */
function calls(table, selection) {
  const { view } = table;
  const pair = selection.move(view);
  /** @param {string} type */
  const plays = (type) => ({
    "data-move": type,
    "aria-busy": table.isDeciding,
    onclick: () => table.decide({ type }),
  });
  const diego = h(
    "button.button.primary.big",
    { ...plays("diego"), id: "call-diego", disabled: !pair, onclick: () => pair && table.decide(pair) },
    "DIEGO",
  );
  if (view.phase === "turn" && mayPair(table))
    return [diego, h("button.button.big", plays("passe"), "PASSE")];
  if (!mayCounter(table))
    return waiting(view.phase === "turn" ? diegoText().thinking : diegoText().othersDecide);
  return [
    view.claim ? h("button.button.danger.big", plays("pas_diego"), "PAS DIEGO") : diego,
    h("button.button.big", { ...plays("let_go"), "data-focus": true }, diegoText().letGo),
  ];
}

/**
 * The latest pair to leave the table, then all of them by player and by side.
 * @param {Table<DiegoView>} table
 */
function history(table) {
  const { pairs, hands, step } = table.view;
  const last = pairs.at(-1);
  const countered = last && last.seat !== last.active;
  /** @param {WonPair} pair */
  const shownPair = ({ cards }) => pairOfCards(cards.map((card) => inReadersMarks(card, table.view)));
  /** @type {(seat: number, side: Side) => Content} */
  const sideOf = (seat, side) => {
    const won = pairs.filter((pair) => pair.seat === seat && pair.side === side);
    const name = side === "diego" ? "DIEGO" : "PAS DIEGO";
    return won.length > 0 && h("div.side", null, h("span.tally", null, name), won.map(shownPair));
  };
  const news =
    last &&
    h(
      "div.last-pair",
      { key: last.step, class: countered && last.step >= step - 1 && "countered" },
      h("p", null, diegoText().took[countered ? last.side : "kept"](table.who(last.seat))),
      shownPair(last),
    );
  return h(
    "section.history",
    { "aria-label": diegoText().pairsWon },
    h("div", { role: "status" }, news || h("p.hint", null, diegoText().noVerdictYet)),
    last &&
      h(
        "details",
        { open: HAS_ROOM_BESIDE.matches },
        h("summary", null, diegoText().pairsWon),
        [...hands.keys()]
          .filter((seat) => pairs.some((pair) => pair.seat === seat))
          .map((seat) =>
            h("div.sides", null, player(table, seat), sideOf(seat, "diego"), sideOf(seat, "pas_diego")),
          ),
      ),
  );
}
