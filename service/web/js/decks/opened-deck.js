import { h } from "../core/dom.js";
import { text } from "../core/language.js";
import { asProblem, explain } from "../core/problems.js";
import { Task } from "../core/task.js";
import { textField } from "../widgets/fields.js";
import { icon } from "../widgets/icons.js";
import { deadEnd, waiting } from "../widgets/page.js";
import { changeDeck, ownDeck, readDeck } from "./own-decks.js";
import { TypedNames } from "./typed-names.js";

/** @import { Problem } from "../core/api.js" */
/** @import { Content } from "../core/dom.js" */
/** @import { OwnDeck } from "../core/storage.js" */
/** @import { Deck } from "./own-decks.js" */
/** @import { Named } from "./typed-names.js" */

/** A deck whose page is open. Until it has loaded, nothing of it is shown. */
export class OpenedDeck {
  /** @type {Deck | null} */
  content = null;
  /** Playing, printing, downloading and deleting. */
  task = new Task();
  #loading = new Task();
  /** @type {Problem | null} */
  #failure = null;
  #loaded;

  /**
   * @param {OwnDeck} own
   * @param {(content: Deck) => void} [loaded]
   */
  constructor(own, loaded) {
    this.own = own;
    this.names = new TypedNames(own.id);
    this.#loaded = loaded;
    this.#load();
  }

  /** @returns {Named} */
  get title() {
    const rename = async (/** @type {string} */ name) => {
      await changeDeck(this.own, { name });
    };
    return { id: this.own.id, name: (ownDeck(this.own.id) ?? this.own).name, rename };
  }

  nameField() {
    const { names, title } = this;
    return h("div.deck-name", null, textField(text.decks.deckName, names.input(title)), names.fault(title));
  }

  /** @param {(content: Deck) => Content} drawContent */
  draw(drawContent) {
    if (!ownDeck(this.own.id)) return deadEnd(text.problems.unknown_deck);
    if (this.content) return drawContent(this.content);
    if (this.#loading.busy || !this.#failure) return waiting();
    return h(
      "section.panel.narrow.centred",
      { role: "alert" },
      h("p.lead", null, text.decks.notLoaded),
      h("p", null, explain(this.#failure)),
      h("button.button.primary", { onclick: () => this.#load() }, icon("again"), text.decks.tryAgain),
    );
  }

  #load() {
    const work = async () => {
      this.content = await readDeck(this.own);
      this.#loaded?.(this.content);
    };
    this.#loading.run(work, (error) => (this.#failure = asProblem(error)));
  }
}
