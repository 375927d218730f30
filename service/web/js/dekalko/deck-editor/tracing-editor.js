import { h } from "../../core/dom.js";
import { locale } from "../../core/language.js";
import { asProblem, explain } from "../../core/problems.js";
import { redraw } from "../../core/redraw.js";
import { Task } from "../../core/task.js";
import { dialog } from "../../widgets/dialog.js";
import { bound, form, textField } from "../../widgets/fields.js";
import { icon } from "../../widgets/icons.js";
import { warning } from "../../widgets/verdict.js";
import { Pad } from "../pad.js";
import { ink } from "../pieces.js";
import { fromLayout, toLayout } from "../strokes.js";
import { drawingTools } from "../tools.js";
import { tracingSheet } from "../tracing-sheet.js";
import { MOST_ACCEPTED } from "./photo-cards.js";
import { editorText } from "./text.js";

/** @import { Photo, Photos } from "../photos.js" */
/** @import { Layout, Point } from "../strokes.js" */
/** @import { PhotoTile } from "./photo-tile.js" */
/** @import { CardTracing } from "./tracings.js" */

/** One photo, close up: tap its subject, trace it by hand, or give it other answers. */
export class TracingEditor {
  /** @type {Pad | null} While its owner traces. */
  #pad = null;
  #tracing = new Task();
  #saving = new Task();
  #fault = "";
  #saved = false;
  #answers;
  #tile;
  #closed;

  /**
   * @param {PhotoTile} tile
   * @param {() => void} closed
   */
  constructor(tile, closed) {
    this.#tile = tile;
    this.#closed = closed;
    this.#answers = tile.card.own_accepted.join(", ");
  }

  /** @param {Photos} photos */
  draw(photos) {
    const { card, tracings } = this.#tile;
    const [photo, tracing] = [this.#tile.photoIn(photos), tracings.of(card.id)];
    if (!photo || !tracing) return null;
    const content = this.#pad ? this.#byHand(photo, this.#pad) : this.#overview(photo, tracing);
    const faults = h("div.faults", { role: "alert" }, this.#fault && warning(this.#fault));
    return dialog(card.labels[locale], this.#closed, h("div.tracing-editor", null, content, faults));
  }

  /**
   * @param {Photo} photo
   * @param {CardTracing} tracing
   */
  #overview({ url, frame }, tracing) {
    const words = editorText();
    const { busy } = this.#tracing;
    const isOwn = tracing.source === "hand";
    const tap = (/** @type {MouseEvent} */ event) => {
      const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
      const units = frame.size / box.width;
      const x = frame.x + (event.clientX - box.left) * units;
      this.#change({ tap: [x, frame.y + (event.clientY - box.top) * units] });
    };
    const startTracing = () => this.#setPad(isOwn ? tracing.strokes : []);
    const hint = busy ? words.looking : isOwn ? words.botsTracing : words.tapHint;
    return [
      h(
        "div.paper.veiled",
        // A stray tap must not cost someone their own tracing.
        {
          role: "img",
          "aria-label": words.botsTracing,
          "aria-busy": busy,
          ...(!isOwn && { class: "tappable", onclick: tap }),
        },
        h("img", { src: url, alt: "" }),
        ink(fromLayout(tracing.strokes), frame),
      ),
      h("p.hint", { role: "status" }, hint),
      tracing.unlikely && !busy && warning(words.unlikely),
      h(
        "div.actions",
        null,
        h("button.button", { onclick: startTracing, disabled: busy }, icon("pen"), words.byHand),
        tracing.source !== "bots" &&
          h("button.quiet", { onclick: () => this.#change({}), disabled: busy }, icon("again"), words.afresh),
      ),
      this.#answersForm(),
    ];
  }

  /**
   * @param {Photo} photo
   * @param {Pad} pad
   */
  #byHand({ url, frame }, pad) {
    const words = editorText();
    const { busy } = this.#tracing;
    const keep = {
      onclick: () => this.#change({ strokes: toLayout(pad.ink) }),
      disabled: !pad.strokes.length,
      "aria-busy": busy,
    };
    return [
      h(
        "div.paper.veiled",
        { key: "sheet" },
        h("img", { src: url, alt: "" }),
        tracingSheet(pad, frame, { label: words.byHand, locked: busy }),
      ),
      h("p.hint", { role: "status" }, words.byHandHint),
      drawingTools(pad, busy),
      h(
        "div.actions",
        { key: "keep" },
        h("button.button.primary", keep, icon("right"), words.keepTracing),
        h("button.quiet", { onclick: () => this.#setPad(null), disabled: busy }, words.cancel),
      ),
    ];
  }

  #answersForm() {
    const words = editorText();
    const typed = (/** @type {string} */ value) => ([this.#answers, this.#saved] = [value, false]);
    const input = {
      ...bound(this.#answers, typed),
      autocapitalize: "none",
      onchange: () => this.#saveAnswers(),
    };
    return form(
      "form",
      () => this.#saveAnswers(),
      textField(words.otherAnswers, input),
      h("button.button", { "aria-busy": this.#saving.busy }, this.#saved ? words.saved : words.saveAnswers),
    );
  }

  #saveAnswers() {
    const answers = this.#answers.split(/[,;]/).flatMap((answer) => answer.trim() || []);
    this.#fault = answers.length > MOST_ACCEPTED ? editorText().tooManyAnswers(MOST_ACCEPTED) : "";
    if (this.#fault) return redraw();
    const save = async () => {
      await this.#tile.accept(answers);
      this.#saved = true;
    };
    this.#saving.run(save, (error) => this.#show(error));
  }

  /** @param {Layout | null} strokes */
  #setPad(strokes) {
    this.#pad = strokes && new Pad(fromLayout(strokes), (settled) => settled && redraw());
    this.#fault = "";
    redraw();
  }

  /** @param {{ tap?: Point, strokes?: Layout }} help */
  #change(help) {
    const send = async () => {
      this.#fault = "";
      await this.#tile.tracings.change(this.#tile.card.id, help);
      this.#pad = null;
    };
    this.#tracing.run(send, (error) => this.#show(error));
  }

  /** @param {unknown} error */
  #show(error) {
    this.#fault = explain(asProblem(error));
  }
}
