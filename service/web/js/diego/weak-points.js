/** What each pupil who plays in this browser has to practise, from their last few games. */

import { recall, remember } from "../core/storage.js";
import { isValue } from "./topics.js";

/** @import { Review, WeakPoint } from "./types.js" */
/** @typedef {{ table: string, pupil: string, mastered: string[], toPractise: WeakPoint[] }} KeptReview */

const RECENT_GAMES = 5;
const MOST_KEPT = 300;
export const MOST_WEAK_POINTS = 12;
const NAMELESS = /^(joueur|player) \d$/i;

/** @returns {KeptReview[]} The latest first. */
function keptReviews() {
  return recall("reviews").filter((kept) => Array.isArray(kept?.mastered) && Array.isArray(kept.toPractise));
}

/**
 * The server names a seat by its number when its player gave no name.
 * @param {string} name
 */
export function isNameless(name) {
  return NAMELESS.test(name);
}

/**
 * A class tablet goes from hand to hand, so pupils are told apart by the name that they play under.
 * @param {string} name
 */
function pupilNamed(name) {
  return isNameless(name) ? "" : name.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
}

/**
 * Each game counts once, however often its control sheet is opened.
 * @param {string} table
 * @param {string} name
 * @param {Review} review
 */
export function keepReview(table, name, { mastered, to_practise }) {
  const kept = keptReviews();
  if (kept.some((other) => other.table === table)) return;
  const review = { table, pupil: pupilNamed(name), mastered, toPractise: to_practise };
  remember("reviews", [review, ...kept].slice(0, MOST_KEPT));
}

/**
 * Misconceptions first, then values; of each, the latest first. The latest word on a topic stands.
 * @param {string} name
 */
export function weakPointsOf(name) {
  const recent = keptReviews().filter(({ pupil }) => pupil === pupilNamed(name));
  /** @type {Map<string, WeakPoint | null>} */
  const topics = new Map();
  for (const { mastered, toPractise } of recent.slice(0, RECENT_GAMES)) {
    for (const topic of mastered) if (!topics.has(topic)) topics.set(topic, null);
    for (const point of toPractise) if (!topics.has(point.topic)) topics.set(point.topic, point);
  }
  return [...topics.values()]
    .flatMap((point) => point ?? [])
    .sort((a, b) => Number(isValue(a.topic)) - Number(isValue(b.topic)))
    .slice(0, MOST_WEAK_POINTS);
}
