import { json, pause, persistently } from "../core/api.js";
import { h } from "../core/dom.js";
import { locale, percent } from "../core/language.js";
import { redraw } from "../core/redraw.js";
import { Reloadable } from "../core/reloadable.js";
import { oneAtATime } from "../core/task.js";
import { icon } from "../widgets/icons.js";
import { SHEET } from "./frame.js";
import { Pad } from "./pad.js";
import { fromLayout, toLayout } from "./strokes.js";
import { dekalkoText } from "./text/index.js";
import { drawingTools } from "./tools.js";
import { tracingSheet } from "./tracing-sheet.js";

/** @import { Screen } from "../core/types.js" */
/** @import { Layout } from "./strokes.js" */
/** @import { Guess } from "./types.js" */

const TOP = 5;
/** From one request's start to the next, so that a whole class can draw at once. */
const MILLISECONDS_BETWEEN_GUESSES = 200;
const BLANK_PAGE = { x: 0, y: 0, size: SHEET };

/**
 * Draw, and watch the guesser's best five change under the pen.
 * @returns {Screen}
 */
export function guesserPanel() {
  /** @type {{ guesses: Guess[], nothing_fits: boolean } | null} */
  let ranking = null;
  let askedIn = "";
  let answered = "";
  let closed = false;
  const kept = new Reloadable("drawing", "", /** @type {Layout} */ ([]));

  /** Asks about the drawing as it is now, so that a second try after a busy server is not out of date. */
  async function guess() {
    const body = { strokes: toLayout(pad.ink), locale, top_k: TOP };
    if (closed || !body.strokes.length || JSON.stringify(body) === answered) return;
    const answer = await json("POST", "dekalko/guess", { body });
    if (!pad.ink.length) return;
    [ranking, answered] = [answer, JSON.stringify(body)];
    redraw();
  }

  const ask = oneAtATime(() =>
    Promise.all([persistently(guess, () => !closed), pause(MILLISECONDS_BETWEEN_GUESSES)]),
  );

  /** @type {Pad} */
  const pad = new Pad(fromLayout(kept.value), (settled) => {
    ask();
    if (!settled) return;
    kept.value = toLayout(pad.strokes);
    if (!pad.strokes.length) [ranking, answered] = [null, ""];
    redraw();
  });

  function draw() {
    const words = dekalkoText().tryIt;
    if (askedIn !== locale) ask();
    askedIn = locale;
    const clear = h(
      "button.tool",
      { disabled: !pad.strokes.length, onclick: () => pad.clear() },
      icon("bin"),
      dekalkoText().tools.clear,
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

  return { draw, close: () => (closed = true) };
}
