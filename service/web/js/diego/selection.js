/** The cards that the player has tapped, and the move that they would make. */

import { Reloadable } from "../core/reloadable.js";

/** @import { Move } from "../core/types.js" */
/** @import { DiegoView } from "./types.js" */
/** @typedef {{ row: "hand" | "targets", index: number }} Place `hand` is the active player's. */

export class Selection {
  #places;

  /** @param {string} moment Cards do not stay chosen from one move to the next. */
  constructor(moment) {
    this.moment = moment;
    this.#places = new Reloadable("selection", moment, /** @type {Place[]} */ ([]));
  }

  /** @param {Place} place */
  has(place) {
    return this.#places.value.some(({ row, index }) => row === place.row && index === place.index);
  }

  /**
   * A new card joins the latest one that it can be paired with, and a chosen card is put back.
   * @param {Place} place
   * @param {DiegoView} view
   */
  toggle(place, view) {
    if (this.has(place)) {
      this.#places.value = this.#places.value.filter(
        ({ row, index }) => row !== place.row || index !== place.index,
      );
      return;
    }
    const handPairs = view.phase === "turn" && view.options.hand_pairs && place.row === "hand";
    const partner =
      this.#places.value.filter(({ row }) => row !== place.row).at(-1) ??
      (handPairs ? this.#places.value.at(-1) : undefined);
    this.#places.value = partner ? [partner, place] : [place];
  }

  /** @param {DiegoView} view */
  cards(view) {
    const rows = { hand: view.hands[view.active], targets: view.targets };
    const handFirst =
      this.#places.value[0]?.row === "targets" ? [...this.#places.value].reverse() : this.#places.value;
    return handFirst.map(({ row, index }) => rows[row][index]);
  }

  /**
   * @param {DiegoView} view
   * @returns {Move | null}
   */
  move(view) {
    const [card, partner] = this.cards(view);
    if (partner === undefined) return null;
    return { type: "diego", card, partner, from_hand: this.#places.value.every(({ row }) => row === "hand") };
  }
}
