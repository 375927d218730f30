import { h } from "../core/dom.js";
import { typeset, widthOf } from "./typeset.js";

/** @import { Props } from "../core/dom.js" */

const HAS_WORDS = /\p{L}{2}/u;

/** @param {string} card */
export function cardFace(card) {
  // MathML does not wrap, and a card in words has to.
  if (HAS_WORDS.test(card)) return h("span.face.wordy", null, card);
  return h("span.face", { "--digits": widthOf(card).toFixed(1) }, typeset(card));
}

/**
 * @param {string} card
 * @param {Props} [props]
 */
export function shownCard(card, props) {
  return h("span.card", { "data-card": card, ...props }, cardFace(card));
}

/**
 * @param {string[]} cards
 * @param {string} [sign] Set between the two.
 */
export function pairOfCards([first, second], sign) {
  return h("span.pair", null, shownCard(first), sign && h("span.sign", null, sign), shownCard(second));
}
