/** Which of the fingers on a sheet is the one that draws: a finger that rests gives way to one that moves. */

/** @typedef {{ clientX: number, clientY: number }} Place */

/** A resting finger trembles by less than this, in CSS pixels. */
const TREMBLE = 6;
const REST_MILLISECONDS = 250;

export class Fingers {
  /** @type {Map<number, { place: Place, since: number, hasMoved: boolean }>} Where each last came to. */
  #down = new Map();

  /** @param {PointerEvent} event */
  press({ pointerId, clientX, clientY, timeStamp }) {
    this.#down.set(pointerId, { place: { clientX, clientY }, since: timeStamp, hasMoved: false });
  }

  /**
   * @param {PointerEvent} event
   * @returns {Place | null} Where the finger came from, if it truly moved.
   */
  move({ pointerId, clientX, clientY, timeStamp }) {
    const from = this.#down.get(pointerId)?.place;
    if (!from || Math.hypot(clientX - from.clientX, clientY - from.clientY) < TREMBLE) return null;
    this.#down.set(pointerId, { place: { clientX, clientY }, since: timeStamp, hasMoved: true });
    return from;
  }

  /** @param {number} pointerId */
  lift(pointerId) {
    this.#down.delete(pointerId);
  }

  /** @param {number} pointerId */
  hasMoved(pointerId) {
    return this.#down.get(pointerId)?.hasMoved ?? true;
  }

  /**
   * @param {number} pointerId
   * @param {number} now
   */
  rests(pointerId, now) {
    const finger = this.#down.get(pointerId);
    return finger !== undefined && now - finger.since > REST_MILLISECONDS;
  }
}
