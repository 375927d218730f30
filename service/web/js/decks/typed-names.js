import { h } from "../core/dom.js";
import { text } from "../core/language.js";
import { asProblem, explain, report } from "../core/problems.js";
import { redraw } from "../core/redraw.js";
import { bound } from "../widgets/fields.js";
import { icon } from "../widgets/icons.js";
import { warning } from "../widgets/verdict.js";
import { draftOf, keepDraft } from "./drafts.js";

/** @import { Problem } from "../core/api.js" */

export const MAX_NAME_LENGTH = 60;

/**
 * @typedef {object} Named
 * @property {string} id The deck's or the card's.
 * @property {string} name As the server has it.
 * @property {(name: string) => Promise<void>} rename
 */

/** The names of a deck and of its photos. Each is saved when its field is left, or is shown as not saved. */
export class TypedNames {
  #deckId;
  /** @type {Map<string, string>} */
  #typed;
  /** @type {Map<string, Problem | null>} Null for a name that an earlier visit left. */
  #unsaved;
  #saving = Promise.resolve();

  /** @param {string} deckId */
  constructor(deckId) {
    this.#deckId = deckId;
    this.#typed = new Map(Object.entries(draftOf("names", deckId) ?? {}));
    this.#unsaved = new Map([...this.#typed.keys()].map((id) => [id, null]));
  }

  /** @param {Named} named */
  shown({ id, name }) {
    return this.#typed.get(id) ?? name;
  }

  /**
   * Properties for its field.
   * @param {Named} named
   */
  input(named) {
    return {
      ...bound(this.shown(named), (value) => this.#note(named.id, value)),
      type: "text",
      maxlength: MAX_NAME_LENGTH,
      "aria-invalid": this.#isUnsaved(named),
      onchange: () => this.#save(named),
    };
  }

  /**
   * What goes under its field.
   * @param {Named} named
   */
  fault(named) {
    const words = text.decks;
    const problem = this.#unsaved.get(named.id);
    return h(
      "div.faults",
      { role: "alert" },
      this.#isUnsaved(named) && [
        warning(`${words.notSaved} ${problem ? explain(problem) : ""}`.trim()),
        h("button.quiet", { onclick: () => this.#save(named) }, icon("again"), words.saveName),
      ],
    );
  }

  /**
   * True once the server has every name as it is shown.
   * @param {Named[]} all
   */
  async saveAll(all) {
    await Promise.all(all.map((named) => this.#save(named)));
    const problem = all.map(({ id }) => this.#unsaved.get(id)).find(Boolean);
    if (problem) report(problem);
    return !problem;
  }

  /** @param {Named} named */
  #isUnsaved(named) {
    return this.#unsaved.has(named.id) && this.shown(named) !== named.name;
  }

  /**
   * One at a time, so that an older name never lands after a newer one.
   * @param {Named} named
   */
  #save({ id, rename }) {
    this.#saving = this.#saving.then(async () => {
      const typed = this.#typed.get(id);
      if (typed === undefined) return;
      try {
        if (typed.trim()) await rename(typed.trim());
        if (this.#typed.get(id) === typed) this.#note(id, undefined);
        this.#unsaved.delete(id);
      } catch (error) {
        this.#unsaved.set(id, asProblem(error));
      }
      redraw();
    });
    return this.#saving;
  }

  /**
   * @param {string} id
   * @param {string | undefined} typed
   */
  #note(id, typed) {
    if (typed === undefined) this.#typed.delete(id);
    else this.#typed.set(id, typed);
    keepDraft("names", this.#deckId, this.#typed.size ? Object.fromEntries(this.#typed) : undefined);
  }
}
