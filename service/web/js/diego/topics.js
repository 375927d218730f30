/** What a pupil practises, in words: a misconception's title, or a value. */

import { json } from "../core/api.js";
import { h } from "../core/dom.js";
import { locale } from "../core/language.js";
import { redraw } from "../core/redraw.js";
import { typeset } from "./typeset.js";

/** @import { Locale } from "../core/language.js" */
/** @typedef {{ name: string, title: Record<Locale, string>, advice: Record<Locale, string> }} Misconception */

/** @type {Map<string, Misconception>} */
const misconceptions = new Map();

/** A failure is left to the screen's own requests to report. The next screen asks again. */
export async function loadTitles() {
  if (misconceptions.size) return;
  const listed = await json("GET", "diego/misconceptions").catch(() => null);
  for (const misconception of listed?.misconceptions ?? [])
    misconceptions.set(misconception.name, misconception);
  redraw();
}

/** @param {string} topic */
export function isValue(topic) {
  return /\d/.test(topic);
}

/** @param {string} name */
export function adviceOn(name) {
  return misconceptions.get(name)?.advice[locale];
}

/**
 * A value is written as the control sheet names it: as a short decimal, where it has one.
 * @param {string} topic
 */
export function topicTitle(topic) {
  if (!isValue(topic)) return h("span", null, misconceptions.get(topic)?.title[locale] ?? topic);
  const [top, bottom = 1] = topic.split("/").map(Number);
  if (10_000 % bottom) return typeset(topic);
  return typeset((top / bottom).toLocaleString(locale, { maximumFractionDigits: 4, useGrouping: false }));
}
