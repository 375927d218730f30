import { json, persistently } from "../core/api.js";
import { locale } from "../core/language.js";
import { asProblem } from "../core/problems.js";
import { redraw } from "../core/redraw.js";

/** @import { Table } from "../table/table.js" */

const MOST_WORDS = 4;

/** @param {string} words */
function plain(words) {
  const letters = words.toLowerCase().replaceAll("œ", "oe").normalize("NFD").replace(/\p{M}/gu, "");
  return letters.replace(/[^\p{L}\p{N}]+/gu, " ").trimStart();
}

/**
 * The labels that a typed beginning could be, those that start with it first.
 * @param {string} typed
 * @param {string[]} labels
 */
export function completions(typed, labels) {
  const start = plain(typed)
    .replace(/^(?:a|an|the|un|une|le|la|les|des|l) (?=.)/, "")
    .trim();
  if (!start) return [];
  const byLength = [...labels].sort((a, b) => a.length - b.length);
  const first = byLength.filter((label) => plain(label).startsWith(start));
  const later = byLength.filter((label) => plain(label).includes(` ${start}`));
  return [...new Set([...first, ...later])].slice(0, MOST_WORDS);
}

/**
 * The words that the easy level offers, fetched once for each language.
 * @param {Table<any>} table
 * @returns {() => string[]}
 */
export function offeredWords(table) {
  /** @type {Map<string, string[]>} */
  const byLocale = new Map();

  /** @param {string} wanted */
  async function load(wanted) {
    byLocale.set(wanted, []);
    const ask = () => json("GET", `${table.path}/labels?locale=${wanted}`, { token: table.token });
    byLocale.set(wanted, (await persistently(ask, () => !table.closed)).labels);
    redraw();
  }

  return () => {
    if (table.state.choices.level === "easy" && !byLocale.has(locale)) load(locale).catch(asProblem);
    return byLocale.get(locale) ?? [];
  };
}
