/** Refusals, said in the player's language. */

import { Problem } from "./api.js";
import { locale, text } from "./language.js";
import { redraw } from "./redraw.js";

const NOTICE_MILLISECONDS = 7000;

/** @type {(() => string) | null} What to say at the top of the page, in the language of the moment. */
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

/**
 * @param {unknown} error
 * @param {() => string} [remedy] What the client did about it.
 */
export function report(error, remedy) {
  const problem = asProblem(error);
  notice = () => (remedy ? `${explain(problem)} ${remedy()}` : explain(problem));
  clearTimeout(timer);
  timer = setTimeout(dismiss, NOTICE_MILLISECONDS * (remedy ? 2 : 1));
  redraw();
}

export function dismiss() {
  notice = null;
  redraw();
}
