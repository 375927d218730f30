/** The cards that the player has tapped, and the move that they would make. */

/** @import { DiegoView, Move } from "../core/types.js" */
/** @typedef {{ row: "hand" | "targets", index: number }} Place `hand` is the active player's. */

export class Selection {
  /** @type {Place[]} */
  #places = [];
  #step = -1;

  /**
   * Cards do not stay chosen from one move to the next.
   * @param {DiegoView} view
   */
  follow(view) {
    if (view.step !== this.#step) this.#places = [];
    this.#step = view.step;
  }

  /** @param {Place} place */
  has(place) {
    return this.#places.some(({ row, index }) => row === place.row && index === place.index);
  }

  /**
   * A new card joins the latest one that it can be paired with, and a chosen card is put back.
   * @param {Place} place
   * @param {DiegoView} view
   */
  toggle(place, view) {
    if (this.has(place)) {
      this.#places = this.#places.filter(({ row, index }) => row !== place.row || index !== place.index);
      return;
    }
    const handPairs = view.phase === "turn" && view.options.hand_pairs && place.row === "hand";
    const partner =
      this.#places.findLast(({ row }) => row !== place.row) ?? (handPairs ? this.#places.at(-1) : undefined);
    this.#places = partner ? [partner, place] : [place];
  }

  /** @param {DiegoView} view */
  cards(view) {
    const rows = { hand: view.hands[view.active], targets: view.targets };
    const handFirst = this.#places[0]?.row === "targets" ? [...this.#places].reverse() : this.#places;
    return handFirst.map(({ row, index }) => rows[row][index]);
  }

  /**
   * @param {DiegoView} view
   * @returns {Move | null}
   */
  move(view) {
    const [card, partner] = this.cards(view);
    if (partner === undefined) return null;
    return { type: "diego", card, partner, from_hand: this.#places.every(({ row }) => row === "hand") };
  }
}
