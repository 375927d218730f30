import { json, randomKey, reachable, request } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { locale } from "../../core/language.js";
import { Task } from "../../core/task.js";
import { icon } from "../../widgets/icons.js";
import { addPhoto, wordsOf } from "./photo-cards.js";
import { editorText } from "./text.js";

/** @import { Photos } from "../photos.js" */
/** @import { OpenedDeck } from "../../decks/opened-deck.js" */
/** @import { PhotoCard } from "./photo-cards.js" */
/** @import { Named } from "../../decks/typed-names.js" */

/** A photo goes up before it is named, since only the server can show a HEIC file. */
const UNNAMED = /^photo \d+$/i;

/** A photo and its name. A removed one keeps its place, so that a second tap finds no other bin there. */
export class PhotoTile {
  /** @type {{ image: Blob, key: string } | null} The server has deleted it, and this page can send it again. */
  removed = null;
  #task = new Task();
  #deck;

  /**
   * @param {OpenedDeck} deck
   * @param {PhotoCard} card
   */
  constructor(deck, card) {
    this.#deck = deck;
    this.card = card;
  }

  /** @returns {Named} */
  get named() {
    const rename = async (/** @type {string} */ label) => {
      this.card = await json("PUT", this.#path, { token: this.#deck.own.token, body: { label, locale } });
    };
    return { id: this.card.id, name: this.card.labels[locale].replace(UNNAMED, ""), rename };
  }

  /**
   * @param {number} number
   * @param {Photos} photos
   */
  draw(number, photos) {
    const { names, own } = this.#deck;
    const words = editorText();
    const photo = this.removed ? null : photos.get(`${this.#path}/photo`, own.token);
    const input = {
      ...names.input(this.named),
      disabled: Boolean(this.removed),
      placeholder: words.whatIsIt,
      autocapitalize: "none",
      "aria-label": words.nameOf(number),
    };
    const undo = { onclick: () => this.#task.run(() => this.#putBack()), "aria-busy": this.#task.busy };
    const bin = { onclick: () => this.#task.run(() => this.#remove()), "aria-label": words.remove(number) };
    return h(
      "li",
      { key: number, class: this.removed && "removed" },
      h(
        "div.paper",
        null,
        photo && h("img", { src: photo.url, alt: "" }),
        this.removed && [
          h("p", { role: "status" }, editorText().removed),
          h("button.quiet", { ...undo, "data-focus": true }, icon("undo"), editorText().putBack),
        ],
      ),
      h("input", input),
      !this.removed && [h("button.round", bin, icon("bin")), names.fault(this.named)],
    );
  }

  get #path() {
    return `decks/${this.#deck.own.id}/cards/${this.card.id}`;
  }

  async #remove() {
    const options = { token: this.#deck.own.token };
    const photo = await request("GET", `${this.#path}/photo`, options);
    const image = await reachable(() => photo.blob());
    await request("DELETE", this.#path, options);
    this.removed = { image, key: randomKey() };
  }

  async #putBack() {
    if (!this.removed) return;
    this.card = await addPhoto(this.#deck.own, this.removed.image, wordsOf(this.card), this.removed.key);
    this.removed = null;
  }
}
