/**
 * Input in progress, which a reload of this tab brings back. Other tabs, and the next pupil, never see it.
 * @template Value
 */
export class Reloadable {
  #key;
  #moment;
  #value;

  /**
   * @param {string} name The tab keeps one value a name.
   * @param {string} moment What the input is for, such as a table and a step. Another moment starts blank.
   * @param {Value} blank
   */
  constructor(name, moment, blank) {
    this.#key = `emptyseat.1.${name}`;
    this.#moment = moment;
    this.#value = blank;
    try {
      const kept = JSON.parse(sessionStorage.getItem(this.#key) ?? "null");
      if (kept?.moment === moment) this.#value = /** @type {Value} */ (kept.value);
    } catch {
      // Storage is blocked.
    }
  }

  get value() {
    return this.#value;
  }

  set value(value) {
    this.#value = value;
    try {
      sessionStorage.setItem(this.#key, JSON.stringify({ moment: this.#moment, value }));
    } catch {
      // Storage is blocked or full: the input lasts as long as the page.
    }
  }
}
