import { json, persistently } from "../core/api.js";
import { locale } from "../core/language.js";
import { asProblem } from "../core/problems.js";
import { redraw } from "../core/redraw.js";

/** @import { Table } from "../table/table.js" */

const LEVELS_THAT_COMPLETE = ["adaptive", "easy"];

/** A table's words in the player's language, fetched once for each language that needs them. */
export class Words {
  /** @type {Map<string, any>} By route and language. */
  #fetched = new Map();
  #table;

  /** @param {Table<any>} table */
  constructor(table) {
    this.#table = table;
  }

  /** To call at each drawing of the page, since the language can change. */
  prepare() {
    const { choices, spectator } = this.#table.state;
    if (LEVELS_THAT_COMPLETE.includes(choices.level) && !spectator) this.#fetch("labels").catch(asProblem);
    if (choices.locale !== locale) this.#fetch("translations").catch(asProblem);
  }

  /** @returns {string[]} To complete an answer from. */
  get offered() {
    return this.#fetched.get(`labels?locale=${locale}`) ?? [];
  }

  /**
   * @param {string} label As a bot said it, in the table's language.
   * @returns {string}
   */
  translated(label) {
    const translation = this.#fetched.get(`translations?locale=${locale}`)?.[label];
    return typeof translation === "string" ? translation : label;
  }

  /** @param {"labels" | "translations"} what */
  async #fetch(what) {
    const [table, route] = [this.#table, `${what}?locale=${locale}`];
    if (this.#fetched.has(route)) return;
    this.#fetched.set(route, null);
    const ask = () => json("GET", `${table.path}/${route}`, { token: table.token });
    this.#fetched.set(route, (await persistently(ask, () => !table.closed))[what]);
    redraw();
  }
}
