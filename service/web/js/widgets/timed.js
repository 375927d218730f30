/** Pieces that follow the table's clock on their own, between two updates from the server. */

import { h, patch } from "../core/dom.js";

/** @import { Content, Props } from "../core/dom.js" */

const STILLNESS = matchMedia("(prefers-reduced-motion: reduce)");
const STILL_INTERVAL = 500;

class TimedPiece extends HTMLElement {
  /** @type {() => Content} */
  #draw = () => null;
  #timer = 0;
  interval = 0;

  /** @param {() => Content} draw */
  set draw(draw) {
    this.#draw = draw;
    patch(this, draw());
  }

  connectedCallback() {
    const interval = STILLNESS.matches ? STILL_INTERVAL : this.interval;
    this.#timer = setInterval(() => patch(this, this.#draw()), interval);
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
  }
}

customElements.define("timed-piece", TimedPiece);

/**
 * @param {Props} props
 * @param {number} interval Milliseconds between two drawings.
 * @param {() => Content} draw
 */
export function timed(props, interval, draw) {
  return h("timed-piece", { ...props, ".interval": interval, ".draw": draw });
}
