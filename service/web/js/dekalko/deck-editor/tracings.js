import { json, persistently } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { redraw } from "../../core/redraw.js";
import { oneAtATime } from "../../core/task.js";
import { editorText } from "./text.js";

/** @import { OwnDeck } from "../../core/storage.js" */
/** @import { Layout, Point } from "../strokes.js" */

/**
 * @typedef {object} TracingStatus
 * @property {string} card_id
 * @property {string} revision
 * @property {"unnamed" | "waiting" | "traced"} state
 * @property {"bots" | "tap" | "hand"} source
 * @property {boolean} unlikely
 */

/** @typedef {TracingStatus & { strokes: Layout }} CardTracing */

const MILLISECONDS_BETWEEN_LOOKS = 1500;

/** What the bots will draw for a deck's photos. It follows the server for as long as any is waiting. */
export class Tracings {
  /** @type {TracingStatus[]} */
  #statuses = [];
  /** @type {Map<string, CardTracing>} */
  #known = new Map();
  #deck;
  #timer = 0;
  #closed = false;

  refresh = oneAtATime(() =>
    persistently(
      () => this.#read(),
      () => !this.#closed,
    ).catch((error) => {
      // A card that was removed meanwhile has its own refresh coming, and a lost deck its own message.
      if (!this.#closed && error.status !== 404) throw error;
    }),
  );

  /** @param {OwnDeck} deck */
  constructor(deck) {
    this.#deck = deck;
  }

  /** @param {string} cardId */
  of(cardId) {
    return this.#known.get(cardId) ?? null;
  }

  /**
   * @param {string} cardId
   * @param {{ tap?: Point, strokes?: Layout }} body With neither, the bots choose.
   */
  async change(cardId, body) {
    this.#known.set(cardId, await json("PUT", this.#path(cardId), { token: this.#deck.token, body }));
    this.refresh();
  }

  progress() {
    const count = this.#statuses.filter(({ state }) => state !== "unnamed").length;
    const done = this.#statuses.filter(({ state }) => state === "traced").length;
    const words = editorText();
    return (
      done < count &&
      h(
        "div.learning",
        null,
        h("p", { role: "status" }, words.learning(done, count)),
        h("progress", { max: count, value: done, "aria-hidden": true }),
        h("p.hint", null, words.playMeanwhile),
      )
    );
  }

  close() {
    this.#closed = true;
    clearTimeout(this.#timer);
  }

  async #read() {
    clearTimeout(this.#timer);
    if (this.#closed) return;
    const options = { token: this.#deck.token };
    const { waiting, tracings } = await json("GET", `decks/${this.#deck.id}/tracings`, options);
    this.#statuses = tracings;
    for (const status of this.#statuses) {
      const known = this.of(status.card_id);
      if (this.#closed) return;
      if (known?.revision === status.revision) Object.assign(known, status);
      else this.#known.set(status.card_id, await json("GET", this.#path(status.card_id), options));
      if (known?.revision !== status.revision) redraw();
    }
    redraw();
    if (waiting) this.#timer = setTimeout(this.refresh, MILLISECONDS_BETWEEN_LOOKS);
  }

  /** @param {string} cardId */
  #path(cardId) {
    return `decks/${this.#deck.id}/cards/${cardId}/tracing`;
  }
}
