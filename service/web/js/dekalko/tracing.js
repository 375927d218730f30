/** The first part of a round: a look at the photo, the count of three, and the race for the covers. */

import { h } from "../core/dom.js";
import { redraw } from "../core/redraw.js";
import { waiting } from "../widgets/page.js";
import { timeRing } from "../widgets/time-ring.js";
import { timed } from "../widgets/timed.js";
import { warning } from "../widgets/verdict.js";
import { autosave, mayTrace } from "./autosave.js";
import { Pad } from "./pad.js";
import { countdown, coverPile, ink, labelOf, readyButton, scene, waitingForBots } from "./pieces.js";
import { fromLayout, toLayout } from "./strokes.js";
import { dekalkoText } from "./text/index.js";
import { drawingTools } from "./tools.js";
import { tracingSheet } from "./tracing-sheet.js";

/** @import { Screen } from "../core/types.js" */
/** @import { DekalkoView } from "./types.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Photo } from "./photos.js" */

/** After this long, a player who cannot trace may hand in a blank sheet. */
const BLANK_SECONDS = 10;

/**
 * @param {Table<DekalkoView>} table
 * @param {() => Photo | null} ownPhoto
 * @returns {Screen}
 */
export function tracingScene(table, ownPhoto) {
  const save = autosave(table, () => pad);
  /** @type {Pad} */
  const pad = new Pad(fromLayout(table.view.strokes), (settled) => {
    save(settled);
    if (settled) redraw();
  });

  function takeCover() {
    pad.lift();
    table.decide({ type: "take_cover", strokes: toLayout(pad.strokes) });
  }

  function sheet() {
    const { view, seat } = table;
    const photo = ownPhoto();
    if (!photo) return h("div.paper", null, waiting());
    return h(
      "div.paper",
      { class: view.phase !== "ready" && "veiled" },
      h("img", { src: photo.url, alt: labelOf(view.labels), draggable: "false" }),
      view.covers[seat] === null
        ? tracingSheet(pad, photo.frame, {
            label: dekalkoText().sheet,
            locked: !mayTrace(table) || table.isDeciding,
          })
        : ink(fromLayout(view.strokes), photo.frame, view.added),
      view.phase === "countdown" && countdown(table),
    );
  }

  function race() {
    const { view } = table;
    const [top] = view.covers_left;
    const isBlank = !pad.strokes.length;
    // The button lies where "I'm ready" was, so a last tap on that must not hand in a blank sheet.
    const button = () => {
      const mayBeBlank = view.phase === "tracing" && table.clock.now - view.since > BLANK_SECONDS;
      const words = dekalkoText();
      return h(
        "button.button.big",
        {
          class: !isBlank && "primary",
          "data-move": "take_cover",
          disabled: !mayTrace(table) || (isBlank && !mayBeBlank),
          "aria-busy": table.isDeciding,
          onclick: takeCover,
        },
        !isBlank ? words.takeCover(top) : mayBeBlank ? words.leaveBlank : words.traceFirst,
      );
    };
    return [
      drawingTools(pad, !mayTrace(table)),
      h("div.race", null, coverPile(view.covers_left), timed({ class: "stop" }, 500, button)),
    ];
  }

  function draw() {
    const { view, seat, clock } = table;
    const words = dekalkoText();
    const taken = view.covers[seat];
    const hint =
      taken !== null ? words.youTook(taken) : view.phase === "ready" ? words.secret : words.traceHint;
    const ring = view.phase === "tracing" || (view.phase === "ready" && !table.isSolo);
    return scene(
      "tracing",
      sheet(),
      h(
        "div.prompt",
        null,
        h(
          "div",
          { role: "status" },
          h("h2", null, words.yourPhoto, " ", h("bdi.label", null, labelOf(view.labels))),
          h("p.hint", null, hint),
        ),
        ring && timeRing(clock, view),
      ),
      h(
        "div.controls",
        null,
        view.phase === "ready" ? readiness(table) : taken === null ? race() : stopped(table),
      ),
    );
  }

  return { draw };
}

/** @param {Table<DekalkoView>} table */
function readiness(table) {
  const words = dekalkoText();
  const { choices, keeps_tracings } = table.state;
  return [
    h(
      "p.hint.aside",
      null,
      table.hasBots &&
        !(choices.deck in words.decks) &&
        (choices.deck_memory ? words.memoryOn : words.memoryOff),
      keeps_tracings && ` ${words.keepsTracings}`,
    ),
    readyButton(table, words.ready, "pen"),
  ];
}

/** @param {Table<DekalkoView>} table */
function stopped(table) {
  const { view } = table;
  const words = dekalkoText();
  return [
    view.added.length > 0 && warning(view.options.added_strokes === "warn" ? words.added : words.willRubOut),
    h("div.race", null, coverPile(view.covers_left), waitingForBots(table, words.othersTrace)),
  ];
}
