import { distance, erased, simplified } from "./strokes.js";

/** @import { Point, Stroke } from "./strokes.js" */

export const ERASER_RADIUS = 34;
const SMALLEST_STEP = 2;
const SMOOTHING = 0.7;
// The server's limits on one tracing.
const MAX_STROKES = 300;
const MAX_POINTS = 10_000;

/** A drawing in progress, with its tool and its undo history. */
export class Pad {
  /** @type {"pen" | "eraser"} */
  tool = "pen";
  /** @type {Stroke | null} The line under the pen, until it is lifted. */
  line = null;
  /** @type {Point | null} */
  eraser = null;
  /** @type {Stroke[][]} */
  #history;
  #changed;

  /**
   * @param {Stroke[]} strokes
   * @param {(settled: boolean) => void} changed Called as the pen moves, and once it has been lifted.
   */
  constructor(strokes, changed) {
    this.strokes = strokes;
    this.#history = strokes.map((_, count) => strokes.slice(0, count));
    this.#changed = changed;
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /** All the ink on the sheet, the line under the pen included. */
  get ink() {
    const strokes = this.line ? [...this.strokes, simplified(this.line, SMOOTHING)] : this.strokes;
    return withinLimits(strokes) ? strokes : this.strokes;
  }

  /** @param {Point} point */
  press(point) {
    this.#history.push(this.strokes);
    if (this.tool === "pen") this.line = [point];
    else this.#rub(point);
  }

  /** @param {Point} point */
  drag(point) {
    if (this.eraser) this.#rub(point);
    else if (this.line && distance(this.line[this.line.length - 1], point) >= SMALLEST_STEP)
      this.line.push(point);
    this.#changed(false);
  }

  lift() {
    if (!this.line && !this.eraser) return;
    this.strokes = this.ink;
    this.drop();
  }

  /** End the gesture and keep no line from it. */
  drop() {
    this.line = this.eraser = null;
    if (this.#history.at(-1) === this.strokes) this.#history.pop();
    this.#changed(true);
  }

  /** End the gesture as if it had never been, the eraser's included. */
  cancel() {
    if (this.eraser) this.strokes = this.#history.at(-1) ?? this.strokes;
    this.drop();
  }

  undo() {
    this.lift();
    this.strokes = this.#history.pop() ?? this.strokes;
    this.#changed(true);
  }

  clear() {
    this.#history.push(this.strokes);
    this.strokes = [];
    this.tool = "pen";
    this.#changed(true);
  }

  /** @param {Point} point */
  #rub(point) {
    const left = erased(this.strokes, this.eraser ?? point, point, ERASER_RADIUS);
    if (withinLimits(left)) this.strokes = left;
    this.eraser = point;
  }
}

/** @param {Stroke[]} strokes */
function withinLimits(strokes) {
  return strokes.length <= MAX_STROKES && strokes.flat().length <= MAX_POINTS;
}
