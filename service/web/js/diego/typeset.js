/** Cards and working, set as in a schoolbook: stacked fractions, raised powers, real signs. */

import { h } from "../core/dom.js";
import { hasWords } from "./words.js";

/** @import { Markup } from "../core/dom.js" */

const NUMBER = String.raw`\d+(?:[ \u00a0\u202f]\d{3}(?![\d/]))*(?:[.,]\d+)?`;
const TOKEN = new RegExp(String.raw`${NUMBER}|[\p{L}'’][\p{L}'’ -]*|\S`, "gu");
const SIGNS = new Map(Object.entries({ "-": "−", "*": "×", x: "×", ":": "÷", "·": "×" }));

/**
 * A token or a bracketed group. `bare` is the group without its brackets, which a fraction bar or a
 * raised exponent makes needless.
 * @typedef {{ token: string, markup: Markup, bare?: Markup, operand?: boolean }} Piece
 */

/** @param {string} written */
export function typeset(written) {
  const plainPowers = written.replace(
    /[⁻⁰¹²³⁴-⁹]+(?![⁻⁰¹²³⁴-⁹⁄])/g,
    (power) => `^(${power.normalize("NFKC")})`,
  );
  const tokens = plainPowers.replace(/\^([-−]\d+)/g, "^($1)").match(TOKEN) ?? [];
  return h("math", { displaystyle: "true" }, row(readPieces(tokens, false)));
}

/**
 * Chains of equalities, cut before each sign so that a narrow screen can wrap them. A line with no sign
 * would only repeat its card.
 * @param {string[]} lines
 */
export function typesetSteps(lines) {
  const chains = lines.map((line) => line.split(/(?=[=≠])/)).filter((links) => links.length > 1);
  return h(
    "div.steps",
    null,
    chains.map((links) =>
      h(
        "span.working",
        null,
        links.map((link) => (hasWords(link) ? h("span.in-words", null, link) : typeset(link))),
      ),
    ),
  );
}

/**
 * About how many digits wide the card is once set, to choose a size that fits.
 * @param {string} written
 */
export function widthOf(written) {
  const stacked = written.replace(
    /(\d+)\/(\d+)/g,
    (_, top, bottom) => (top.length > bottom.length ? top : bottom) + ".",
  );
  return [...stacked.replace(/\s/g, "")].reduce((width, sign) => width + signWidth(sign), 0);
}

/** @param {string} sign */
function signWidth(sign) {
  if (/[.,()]/.test(sign)) return 0.6;
  return /[\p{L}\p{N}…]/u.test(sign) ? 1 : 1.7;
}

/**
 * @param {string[]} tokens Consumed from the front.
 * @param {boolean} inBrackets
 * @returns {Piece[]}
 */
function readPieces(tokens, inBrackets) {
  /** @type {Piece[]} */
  const pieces = [];
  for (let token; (token = tokens.shift()) !== undefined && !(inBrackets && token === ")");) {
    if (token === "(" && tokens.includes(")")) {
      const bare = row(readPieces(tokens, true));
      const markup = h("mrow", null, h("mo", null, "("), bare, h("mo", null, ")"));
      pieces.push({ token: "()", markup, bare, operand: true });
    } else if (token === "/" && pieces.at(-1)?.token === "<" && tokens[0] === "<") {
      const unknown = h("mtext.unknown", null, "?");
      pieces.push({ token: "?", markup: h("mfrac", null, unknown, unknown) });
    } else {
      pieces.push(pieceOf(token.trim()));
    }
  }
  return joined(joined(pieces, "^"), "/");
}

/**
 * @param {string} token
 * @returns {Piece}
 */
function pieceOf(token) {
  if (/^\d/.test(token)) return { token, markup: h("mn", null, token), operand: true };
  const sign = SIGNS.get(token) ?? token;
  if (/^\p{L}/u.test(sign)) return { token, markup: h("mtext.words", null, sign) };
  if (sign === "…") return { token, markup: h("mtext", null, sign) };
  if (sign === "%") return { token, markup: h("mtext", null, "\u202f%") };
  return { token, markup: h("mo", null, sign) };
}

/**
 * @param {Piece[]} pieces
 * @param {"^" | "/"} sign
 */
function joined(pieces, sign) {
  /** @type {Piece[]} */
  const result = [];
  for (const piece of pieces) {
    const [left, middle] = [result.at(-2), result.at(-1)];
    if (!(left?.operand && middle?.token === sign && piece.operand)) {
      result.push(piece);
      continue;
    }
    const right = piece.bare ?? piece.markup;
    const markup =
      sign === "^" ? h("msup", null, left.markup, right) : h("mfrac", null, left.bare ?? left.markup, right);
    result.splice(-2, 2, { token: sign + sign, markup, operand: true });
  }
  return result;
}

/** @param {Piece[]} pieces */
function row(pieces) {
  return h("mrow", null, ...pieces.map((piece) => piece.markup));
}
