/** Cards and working, set as in a schoolbook: stacked fractions, raised powers, real signs. */

import { h } from "../core/dom.js";
import { hasWords } from "./words.js";

/** @import { Markup } from "../core/dom.js" */

const NUMBER = String.raw`\d+(?:[ \u00a0\u202f]\d{3}(?![\d/]))*(?:[.,]\d+)?`;
const TOKEN = new RegExp(String.raw`${NUMBER}|[\p{L}'’][\p{L}'’ -]*|\S`, "gu");
const SIGNS = new Map(Object.entries({ "-": "−", "*": "×", x: "×", ":": "÷" }));
/** What ends a term for certain. Beside anything else, stacking could show another value than the card's. */
const BETWEEN_TERMS = /^(?:[-−+*x×:÷=≠<≤>≥;[\]]|\p{L}{2}.*)$/u;
const LATEX = Object.entries({ "\\times": "×", "\\div": "÷", "\\%": "%", "{,}": ",", $: "" });

/**
 * A token or a bracketed group. `bare` is the group without its brackets, which a fraction bar or a
 * raised exponent makes needless.
 * @typedef {{ token: string, markup: Markup, bare?: Markup, operand?: boolean }} Piece
 */

/** @param {string} written */
export function typeset(written) {
  return h("math", { displaystyle: "true" }, stacked(written) ?? h("mtext", null, written));
}

/**
 * Null where a slash or a power cannot be stacked for certain: such a card is shown as it was typed.
 * @param {string} written
 */
export function stacked(written) {
  // A spaced slash beside a fraction divides by all of it: 3 / 1/4 is 12.
  const divided = written.replace(/ \/ (?=\d+\/\d)/g, " ÷ ").replace(/(\d\/\d+) \/ /g, "$1 ÷ ");
  const plainPowers = divided.replace(
    /[⁻⁰¹²³⁴-⁹]+(?![⁻⁰¹²³⁴-⁹⁄])/g,
    (power) => `^(${power.normalize("NFKC")})`,
  );
  const tokens = plainPowers.replace(/\^([-−]\d+)/g, "^($1)").match(TOKEN) ?? [];
  const markup = row(readPieces(tokens, false));
  return hasLooseSign(markup) ? null : markup;
}

/**
 * @param {Markup | string} part
 * @returns {boolean}
 */
function hasLooseSign(part) {
  return typeof part === "string" ? part === "/" || part === "^" : part.children.some(hasLooseSign);
}

/**
 * A LaTeX card of numbers, simple fractions and the four operations, in plain signs. Any other stays as it is.
 * @param {string} card
 */
export function withoutLatex(card) {
  const signs = LATEX.reduce((plain, [command, sign]) => plain.replaceAll(command, sign), card);
  const plain = signs.replace(/ ?\\[dt]?frac\{(\d+)\}\{(\d+)\}/g, " $1/$2").trim();
  return /^[\d\s.,+×÷%/-]+$/.test(plain) && !card.includes("/") ? plain : card;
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
  const narrowed = written.replace(
    /(\d+)\/(\d+)/g,
    (_, top, bottom) => (top.length > bottom.length ? top : bottom) + ".",
  );
  return [...narrowed.replace(/\s/g, "")].reduce((width, sign) => width + signWidth(sign), 0);
}

/** @param {string} sign */
function signWidth(sign) {
  if (/[.,()]/.test(sign)) return 0.6;
  return /[\p{L}\p{N}]/u.test(sign) ? 1 : 1.7;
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
  if (sign === "…" || sign === "·") return { token, markup: h("mtext", null, sign) };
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
  for (const [index, piece] of pieces.entries()) {
    const [before, left, middle, after] = [result.at(-3), result.at(-2), result.at(-1), pieces[index + 1]];
    const isMixed = sign === "/" && isMixedNumber(before?.token, left?.token, piece.token);
    const standsAlone =
      (isMixed || endsTerm(before, sign)) && (endsTerm(after, sign) || (isMixed && after.token === "%"));
    if (!(left?.operand && middle?.token === sign && piece.operand && standsAlone)) {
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

/** @param {...(string | undefined)} tokens The whole part, the numerator and the denominator. */
function isMixedNumber(...tokens) {
  return tokens.every((token) => /^[1-9][\d\s]*$/.test(token ?? "")) && Number(tokens[1]) < Number(tokens[2]);
}

/**
 * @param {Piece | undefined} neighbour
 * @param {"^" | "/"} sign
 */
function endsTerm(neighbour, sign) {
  return !neighbour || BETWEEN_TERMS.test(neighbour.token) || (sign === "^" && neighbour.token === "/");
}

/** @param {Piece[]} pieces */
function row(pieces) {
  return h("mrow", null, ...pieces.map((piece) => piece.markup));
}
