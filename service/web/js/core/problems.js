/** Refusals, said in the player's language. */

import { Problem } from "./api.js";
import { locale, text } from "./language.js";
import { redraw } from "./redraw.js";

const NOTICE_MILLISECONDS = 7000;

/** @type {Problem | null} The refusal to show at the top of the page. */
export let notice = null;
let timer = 0;

/** @param {Problem} problem */
export function explain({ code, status, members }) {
  const [, known] = Object.entries(text.problems).find(([name]) => name === code) ?? [];
  if (known) return known;
  if (locale === "en" && members.detail) return String(members.detail);
  return status === 409 ? text.problems.illegal_move : text.problems.unknown;
}

/**
 * Anything but a refusal is a bug, and is thrown on.
 * @param {unknown} error
 */
export function asProblem(error) {
  if (error instanceof Problem) return error;
  throw error;
}

/** @param {unknown} error */
export function report(error) {
  notice = asProblem(error);
  clearTimeout(timer);
  timer = setTimeout(dismiss, NOTICE_MILLISECONDS);
  redraw();
}

export function dismiss() {
  notice = null;
  redraw();
}
