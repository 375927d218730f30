import { h } from "../core/dom.js";
import { locale } from "../core/language.js";
import { stacked, typeset, widthOf, withoutLatex } from "./typeset.js";
import { fittingSize, hasWords } from "./words.js";

/** @import { Props } from "../core/dom.js" */
/** @import { Locale } from "../core/language.js" */

/** As many as a phone can show across its whole width. */
const MOST_DIGITS_A_LINE = 30;
const IS_INTERVAL = /[<≤>≥;]|entre|between/i;

/**
 * A card with the decimal mark of the reader's language, which may not be the table's.
 * @param {string} card
 * @param {{ locale: Locale }} view
 */
export function inReadersMarks(card, view) {
  if (view.locale === locale) return card;
  if (locale === "en") return card.replace(/(\d),(?=\d)/g, "$1.");
  return card.replace(/(\d),(?=\d{3})/g, "$1\u202f").replace(/(\d)\.(?=\d)/g, "$1,");
}

/** @param {string} written */
export function cardFace(written) {
  const card = withoutLatex(written);
  const wraps = hasWords(card) || widthOf(card) > MOST_DIGITS_A_LINE || !stacked(card);
  if (wraps) return h("span.face.wordy", { "--fitting": fittingSize(card) }, card);
  return h("span.face", { "--digits": widthOf(card).toFixed(1) }, typeset(card));
}

/**
 * @param {string} card
 * @param {Props} [props]
 */
export function shownCard(card, props) {
  return h("span.card.container", { "data-card": card, ...props }, cardFace(card));
}

/**
 * The sign between two cards. An interval gets none: it holds a number, and is not equal to it.
 * @param {(string | undefined)[]} cards
 * @param {string} sign
 */
export function signBetween(cards, sign) {
  return h("span.sign", null, !cards.some((card) => card && IS_INTERVAL.test(card)) && sign);
}

/**
 * @param {string[]} cards
 * @param {string} [sign]
 */
export function pairOfCards(cards, sign) {
  return h("span.pair", null, shownCard(cards[0]), sign && signBetween(cards, sign), shownCard(cards[1]));
}
