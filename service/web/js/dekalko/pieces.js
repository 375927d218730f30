/** Covers, ink and names: the small parts that Dekalko's scenes share. */

import { h } from "../core/dom.js";
import { locale } from "../core/language.js";
import { icon } from "../widgets/icons.js";
import { waiting } from "../widgets/page.js";
import { timed } from "../widgets/timed.js";
import { pathOf } from "./strokes.js";
import { dekalkoText } from "./text/index.js";

/** @import { Content } from "../core/dom.js" */
/** @import { DekalkoView } from "./types.js" */
/** @import { Table } from "../table/table.js" */
/** @import { IconName } from "../widgets/icons.js" */
/** @import { Frame } from "./frame.js" */
/** @import { Stroke } from "./strokes.js" */

export const PHOTO_POINTS = 2;

/**
 * @param {number} value
 * @param {string} [look]
 */
export function cover(value, look) {
  return h("span.cover", { class: look, role: "img", "aria-label": dekalkoText().cover(value) }, value);
}

/** @param {number[]} covers Top first. */
export function coverPile(covers) {
  const pile = covers.map((value, index) =>
    h("span.cover", { key: covers.length - index, "--depth": index }, value),
  );
  return h(
    "div.cover-pile",
    { role: "img", "aria-label": dekalkoText().coversLeft(covers.join(", ")) },
    pile,
  );
}

/** @param {Table<DekalkoView>} table */
export function countdown({ view, clock }) {
  return timed({ class: "countdown", role: "timer" }, 100, () => {
    const number = Math.max(1, Math.ceil((view.deadline ?? 0) - clock.now));
    return h("span", { key: number }, number);
  });
}

/** @param {Record<string, string>} labels */
export function labelOf(labels) {
  return labels[locale] ?? Object.values(labels)[0] ?? "";
}

/**
 * Strokes on a square of paper. A change of frame glides, as when the photo comes in under them.
 * @param {Stroke[]} strokes
 * @param {Frame} frame
 * @param {number[]} [added] The strokes that follow nothing on the photo.
 */
export function ink(strokes, frame, added = []) {
  const placing = { "--scale": 1000 / frame.size, "--x": `${-frame.x}px`, "--y": `${-frame.y}px` };
  return h(
    "svg.ink",
    { viewBox: "0 0 1000 1000", "aria-hidden": true },
    h(
      "g",
      placing,
      h("path", { d: pathOf(strokes.filter((_, index) => !added.includes(index))) }),
      h("path.added", { d: pathOf(strokes.filter((_, index) => added.includes(index))) }),
    ),
  );
}

/**
 * The sheet, as large as the screen allows, with a panel beside or below it.
 * @param {string} name
 * @param {Content} sheet
 * @param {...Content} panel
 */
export function scene(name, sheet, ...panel) {
  return h(
    "div.scene",
    { key: name },
    h("div.stage.container", null, sheet),
    h("section.panel.desk", null, ...panel),
  );
}

/**
 * @param {Table<DekalkoView>} table
 * @param {string} label
 * @param {IconName} picture
 */
export function readyButton(table, label, picture) {
  if (table.isWatching) return null;
  if (table.view.ready.includes(table.seat)) return waiting(dekalkoText().othersGetReady);
  const onclick = () => table.decide({ type: "ready" });
  const props = {
    key: table.view.step,
    onclick,
    "data-move": "ready",
    // A reveal can cut a word short, and its Enter would then skip the photo.
    "data-focus": table.view.phase !== "reveal",
    "aria-busy": table.isDeciding,
  };
  return h("button.button.primary.big", props, icon(picture), label);
}

/**
 * What a player sees once they have played their part. Alone with bots, they need not sit through the rest.
 * @param {Table<DekalkoView>} table
 * @param {string} message
 */
export function waitingForBots(table, message) {
  const { phase, step } = table.view;
  const skip = { key: step, onclick: () => table.skip(), "data-move": "skip", "aria-busy": table.task.busy };
  const maySkip = table.isSolo && (phase === "tracing" || phase === "guessing");
  return h("div.wait", null, waiting(message), maySkip && h("button.quiet", skip, dekalkoText().skip));
}
