import { h } from "../core/dom.js";
import { Fingers } from "./fingers.js";
import { ERASER_RADIUS } from "./pad.js";
import { pathOf } from "./strokes.js";

/** @import { Place } from "./fingers.js" */
/** @import { Frame } from "./frame.js" */
/** @import { Pad } from "./pad.js" */
/** @import { Point } from "./strokes.js" */

const PEN_WIDTH = 9;

/** Once a stylus has been seen, a touch that comes with it is the side of the hand. */
const PALM_MILLISECONDS = 1500;

/** A canvas with one pixel for each of the screen's, painted straight from the pointer's events. */
class TracingSheet extends HTMLElement {
  #canvas = document.createElement("canvas");
  #resizes = new ResizeObserver(() => this.#paint());
  /** @type {{ pad: Pad, frame: Frame, locked: boolean } | null} */
  #state = null;
  /** @type {number | null} */
  #pointer = null;
  #stylusSeenAt = -Infinity;
  #fingers = new Fingers();

  constructor() {
    super();
    this.addEventListener("pointerdown", (event) => this.#press(event));
    this.addEventListener("pointermove", (event) => this.#drag(event));
    this.addEventListener("pointerup", (event) => this.#lift(event));
    this.addEventListener("pointercancel", (event) => this.#lift(event));
    this.addEventListener("contextmenu", (event) => event.preventDefault());
    // Safari still scrolls, or opens its magnifier, under `touch-action: none`.
    this.addEventListener("touchstart", (event) => event.cancelable && event.preventDefault(), {
      passive: false,
    });
  }

  /** @param {{ pad: Pad, frame: Frame, locked: boolean }} state */
  set state(state) {
    this.#state = state;
    if (state.locked) state.pad.lift();
    this.#paint();
  }

  connectedCallback() {
    this.append(this.#canvas);
    this.#resizes.observe(this);
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!this.#state || this.#state.locked || event.button !== 0) return;
    if (event.pointerType === "pen") {
      if (this.#pointer !== null) this.#state.pad.cancel();
      this.#pointer = null;
    } else if (event.timeStamp - this.#stylusSeenAt < PALM_MILLISECONDS) {
      return;
    }
    this.setPointerCapture(event.pointerId);
    if (event.pointerType === "touch") this.#fingers.press(event);
    if (this.#pointer === null || this.#fingers.rests(this.#pointer, event.timeStamp)) {
      this.#drawWith(event.pointerId, event);
    }
  }

  /**
   * A finger that held the pen and never moved leaves no mark.
   * @param {number} pointerId
   * @param {Place} from
   */
  #drawWith(pointerId, from) {
    if (!this.#state || this.#state.locked) return;
    const { pad, frame } = this.#state;
    if (this.#pointer !== null && !this.#fingers.hasMoved(this.#pointer)) pad.cancel();
    pad.lift();
    this.#pointer = pointerId;
    pad.press(this.#pointOf(from, frame));
    this.#paint();
  }

  /** @param {PointerEvent} event A finger that moves takes the pen from one that does not. */
  #followFingers(event) {
    const from = this.#fingers.move(event);
    const holder = this.#pointer;
    if (!from || holder === event.pointerId || event.timeStamp - this.#stylusSeenAt < PALM_MILLISECONDS)
      return;
    if (holder === null || !this.#fingers.hasMoved(holder) || this.#fingers.rests(holder, event.timeStamp)) {
      this.#drawWith(event.pointerId, from);
    }
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (event.pointerType === "pen") this.#stylusSeenAt = event.timeStamp;
    this.#followFingers(event);
    if (!this.#state || event.pointerId !== this.#pointer) return;
    // Missing over plain HTTP.
    const samples = event.getCoalescedEvents?.() ?? [];
    for (const sample of samples.length ? samples : [event]) {
      this.#state.pad.drag(this.#pointOf(sample, this.#state.frame));
    }
    this.#paint();
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    this.#fingers.lift(event.pointerId);
    if (event.pointerId !== this.#pointer) return;
    this.#pointer = null;
    this.#state?.pad.lift();
    this.#paint();
  }

  /**
   * @param {Place} event
   * @param {Frame} frame
   * @returns {Point}
   */
  #pointOf(event, frame) {
    const box = this.getBoundingClientRect();
    /** @param {number} pixels */
    const units = (pixels) => Math.min(1, Math.max(0, pixels / box.width)) * frame.size;
    return [frame.x + units(event.clientX - box.left), frame.y + units(event.clientY - box.top)];
  }

  #paint() {
    const context = this.#canvas.getContext("2d");
    if (!this.#state || !context) return;
    const { pad, frame } = this.#state;
    const pixels = Math.round(this.getBoundingClientRect().width * devicePixelRatio);
    if (this.#canvas.width !== pixels || this.#canvas.height !== pixels) {
      this.#canvas.width = this.#canvas.height = pixels;
    }
    const scale = pixels / frame.size;
    context.setTransform(scale, 0, 0, scale, -frame.x * scale, -frame.y * scale);
    context.clearRect(frame.x, frame.y, frame.size, frame.size);
    context.lineCap = context.lineJoin = "round";
    context.lineWidth = PEN_WIDTH;
    context.strokeStyle = "#33263b";
    context.stroke(new Path2D(pathOf(pad.line ? [...pad.strokes, pad.line] : pad.strokes)));
    if (!pad.eraser) return;
    context.beginPath();
    context.arc(...pad.eraser, ERASER_RADIUS, 0, 2 * Math.PI);
    context.lineWidth = PEN_WIDTH / 3;
    context.stroke();
  }
}

customElements.define("tracing-sheet", TracingSheet);

/**
 * @param {Pad} pad
 * @param {Frame} frame
 * @param {{ label: string, locked?: boolean }} options
 */
export function tracingSheet(pad, frame, { label, locked = false }) {
  return h("tracing-sheet", {
    role: "img",
    "aria-label": label,
    "data-locked": locked,
    ".state": { pad, frame, locked },
  });
}
