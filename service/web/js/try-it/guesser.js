import { json } from "../core/api.js";
import { h } from "../core/dom.js";
import { locale, percent, text } from "../core/language.js";
import { redraw } from "../core/redraw.js";
import { oneAtATime } from "../core/task.js";
import { SHEET } from "../dekalko/frame.js";
import { Pad } from "../dekalko/pad.js";
import { toLayout } from "../dekalko/strokes.js";
import { drawingTools } from "../dekalko/tools.js";
import { tracingSheet } from "../dekalko/tracing-sheet.js";
import { icon } from "../widgets/icons.js";

/** @import { Guess, Screen } from "../core/types.js" */

const TOP = 5;
const MID_LINE_MILLISECONDS = 200;
const BLANK_PAGE = { x: 0, y: 0, size: SHEET };

/**
 * Draw, and watch the guesser's best five change under the pen.
 * @returns {Screen}
 */
export function guesserPanel() {
  /** @type {{ guesses: Guess[], nothing_fits: boolean } | null} */
  let ranking = null;
  let askedAt = -Infinity;
  let askedIn = locale;

  const ask = oneAtATime(async () => {
    const body = { strokes: toLayout(pad.ink), locale, top_k: TOP };
    ranking = body.strokes.length ? await json("POST", "dekalko/guess", { body }) : null;
    redraw();
  });

  /** @type {Pad} */
  const pad = new Pad([], (settled) => {
    if (!settled && performance.now() - askedAt < MID_LINE_MILLISECONDS) return;
    askedAt = performance.now();
    ask();
    redraw();
  });

  function draw() {
    const words = text.tryIt;
    if (askedIn !== locale) ask();
    askedIn = locale;
    const clear = h(
      "button.tool",
      { disabled: !pad.strokes.length, onclick: () => pad.clear() },
      icon("bin"),
      text.tools.clear,
    );
    const guesses = Array.from({ length: TOP }, (_, rank) => {
      const guess = ranking?.guesses[rank];
      return h(
        "li",
        { "--share": guess?.probability ?? 0 },
        h("bdi", null, guess?.label ?? "…"),
        guess && h("b", null, percent(guess.probability)),
      );
    });
    const best = ranking?.nothing_fits
      ? words.nothingFits
      : ranking && words.looksLike(ranking.guesses[0].label);
    return h(
      "section.panel.try-guesser",
      null,
      h("div", null, h("h2", null, words.draw), h("p.hint", { role: "status" }, best ?? words.drawHint)),
      h(
        "div.easel",
        null,
        h("div.paper", null, tracingSheet(pad, BLANK_PAGE, { label: words.sheet })),
        h("ol.top-five", null, guesses),
      ),
      drawingTools(pad, false, clear),
    );
  }

  return { draw };
}
