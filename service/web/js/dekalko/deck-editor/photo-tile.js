import { json, randomKey, reachable, request } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { locale } from "../../core/language.js";
import { Task } from "../../core/task.js";
import { redraw } from "../../core/redraw.js";
import { icon } from "../../widgets/icons.js";
import { warning } from "../../widgets/verdict.js";
import { ink } from "../pieces.js";
import { fromLayout } from "../strokes.js";
import { addPhoto, wordsOf } from "./photo-cards.js";
import { editorText } from "./text.js";
import { TracingEditor } from "./tracing-editor.js";

/** @import { Photos } from "../photos.js" */
/** @import { OpenedDeck } from "../../decks/opened-deck.js" */
/** @import { PhotoCard } from "./photo-cards.js" */
/** @import { Tracings } from "./tracings.js" */
/** @import { CardWords } from "./waiting-photos.js" */
/** @import { Named } from "../../decks/typed-names.js" */

/** A photo and its name. A removed one keeps its place, so that a second tap finds no other bin there. */
export class PhotoTile {
  /** @type {{ image: Blob, key: string, contours: string } | null} Deleted, but this page can send it again. */
  removed = null;
  /** @type {TracingEditor | null} */
  editor = null;
  #task = new Task();
  #deck;

  /**
   * @param {OpenedDeck} deck
   * @param {Tracings} tracings
   * @param {PhotoCard} card
   */
  constructor(deck, tracings, card) {
    this.#deck = deck;
    this.tracings = tracings;
    this.card = card;
  }

  /** @returns {Named} */
  get named() {
    const rename = (/** @type {string} */ label) =>
      this.#setWords({ label, locale, accepted: this.card.own_accepted });
    return { id: this.card.id, name: this.card.named ? this.card.labels[locale] : "", rename };
  }

  /** @param {string[]} accepted */
  accept(accepted) {
    return this.#setWords({ ...wordsOf(this.card), accepted });
  }

  /** @param {Photos} photos */
  photoIn(photos) {
    return this.removed ? null : photos.get(`${this.#path}/photo`, this.#deck.own.token);
  }

  /**
   * @param {number} number
   * @param {Photos} photos
   */
  draw(number, photos) {
    const { names } = this.#deck;
    const words = editorText();
    const photo = this.photoIn(photos);
    const tracing = photo && this.card.named ? this.tracings.of(this.card.id) : null;
    const input = {
      ...names.input(this.named),
      disabled: Boolean(this.removed),
      placeholder: words.whatIsIt,
      autocapitalize: "none",
      "aria-label": words.nameOf(number),
    };
    const undo = { onclick: () => this.#task.run(() => this.#putBack()), "aria-busy": this.#task.busy };
    const bin = { onclick: () => this.#task.run(() => this.#remove()), "aria-label": words.remove(number) };
    const improve = { onclick: () => this.#showEditor(true), "aria-label": words.improveNumber(number) };
    return h(
      "li",
      { key: number, class: this.removed && "removed" },
      h(
        "div.paper",
        { class: tracing && "veiled", "aria-busy": tracing?.state === "waiting" },
        photo && h("img", { src: photo.url, alt: "" }),
        photo && tracing && ink(fromLayout(tracing.strokes), photo.frame),
        this.removed && [
          h("p", { role: "status" }, editorText().removed),
          h("button.quiet", { ...undo, "data-focus": true }, icon("undo"), editorText().putBack),
        ],
      ),
      h("input", input),
      !this.removed && [h("button.round", bin, icon("bin")), names.fault(this.named)],
      tracing?.unlikely && warning(words.unlikely),
      tracing && h("button.quiet", improve, icon("pen"), words.improve),
    );
  }

  get #path() {
    return `decks/${this.#deck.own.id}/cards/${this.card.id}`;
  }

  /** @param {boolean} shown */
  #showEditor(shown) {
    this.editor = shown ? new TracingEditor(this, () => this.#showEditor(false)) : null;
    redraw();
  }

  /** @param {CardWords} body */
  async #setWords(body) {
    this.card = await json("PUT", this.#path, { token: this.#deck.own.token, body });
    this.tracings.refresh();
  }

  async #remove() {
    const options = { token: this.#deck.own.token };
    const photo = await request("GET", `${this.#path}/photo`, options);
    const image = await reachable(() => photo.blob());
    const { contours } = await json("GET", `${this.#path}/tracing`, options);
    await request("DELETE", this.#path, options);
    this.removed = { image, key: randomKey(), contours };
    this.tracings.refresh();
  }

  async #putBack() {
    if (!this.removed) return;
    const { image, key, contours } = this.removed;
    this.card = await addPhoto(this.#deck.own, image, { ...wordsOf(this.card), contours }, key);
    this.removed = null;
    this.tracings.refresh();
  }
}
