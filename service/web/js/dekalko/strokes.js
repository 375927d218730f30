/** The geometry of a tracing. */

/** @typedef {[number, number]} Point */
/** @typedef {Point[]} Stroke */
/** @typedef {number[][][]} Layout The API's form of a drawing: `[[xs], [ys]]` for each stroke. */

/**
 * @param {Stroke[]} strokes
 * @returns {Layout}
 */
export function toLayout(strokes) {
  return strokes.map((stroke) => [0, 1].map((axis) => stroke.map((point) => Math.round(point[axis]))));
}

/**
 * @param {Layout} layout
 * @returns {Stroke[]}
 */
export function fromLayout(layout) {
  return layout.map(([xs, ys]) => xs.map((x, index) => [x, ys[index]]));
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/**
 * @param {Point} a
 * @param {Point} b
 * @param {number} share
 * @returns {Point}
 */
function between(a, b, share) {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

/**
 * @param {Point} point
 * @param {Point} a
 * @param {Point} b
 */
function distanceToSegment(point, a, b) {
  const along = (point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1]);
  const share = along / (distance(a, b) ** 2 || 1);
  return distance(point, between(a, b, Math.min(1, Math.max(0, share))));
}

/**
 * Drop the points that the line would pass by anyway (Ramer, Douglas and Peucker).
 * @param {Stroke} stroke
 * @param {number} tolerance
 * @returns {Stroke}
 */
export function simplified(stroke, tolerance) {
  if (stroke.length < 3) return stroke;
  const [first, last] = [stroke[0], stroke[stroke.length - 1]];
  const gaps = stroke.map((point) => distanceToSegment(point, first, last));
  const farthest = gaps.reduce((best, gap, index) => (gap > gaps[best] ? index : best), 0);
  if (gaps[farthest] <= tolerance) return [first, last];
  return [
    ...simplified(stroke.slice(0, farthest + 1), tolerance).slice(0, -1),
    ...simplified(stroke.slice(farthest), tolerance),
  ];
}

/**
 * @param {Stroke} stroke
 * @param {number} step
 * @returns {Stroke} The same line with a point at least every `step`.
 */
function densified(stroke, step) {
  return stroke.flatMap((point, index) => {
    if (index === 0) return [point];
    const count = Math.ceil(distance(stroke[index - 1], point) / step);
    return Array.from({ length: count }, (_, n) => between(stroke[index - 1], point, (n + 1) / count));
  });
}

/**
 * What is left once an eraser has moved from one point to another. A stroke may be cut in pieces.
 * @param {Stroke[]} strokes
 * @param {Point} from
 * @param {Point} to
 * @param {number} radius
 * @returns {Stroke[]} The very same array when nothing was touched.
 */
export function erased(strokes, from, to, radius) {
  let touched = false;
  const left = strokes.flatMap((stroke) => {
    /** @type {Stroke[]} */
    const pieces = [[]];
    for (const point of densified(stroke, radius / 4)) {
      if (distanceToSegment(point, from, to) > radius) pieces[pieces.length - 1].push(point);
      else pieces.push([]);
    }
    if (pieces.length === 1) return [stroke];
    touched = true;
    return pieces.filter((piece) => piece.length > 1).map((piece) => simplified(piece, 0.1));
  });
  return touched ? left : strokes;
}

/**
 * The drawing as it stood when the pen had done this share of its way.
 * @param {Stroke[]} strokes
 * @param {number} share
 * @returns {Stroke[]}
 */
export function firstPart(strokes, share) {
  if (share >= 1) return strokes;
  const steps = strokes.map((stroke) => stroke.map((point, n) => distance(stroke[n - 1] ?? point, point)));
  let ink = share * steps.flat().reduce((sum, step) => sum + step, 0);
  /** @type {Stroke[]} */
  const drawn = [];
  for (const [index, stroke] of strokes.entries()) {
    if (ink <= 0) break;
    /** @type {Stroke} */
    const part = [];
    for (const [n, step] of steps[index].entries()) {
      part.push(step <= ink ? stroke[n] : between(stroke[n - 1], stroke[n], ink / step));
      ink -= step;
      if (ink <= 0) break;
    }
    drawn.push(part);
  }
  return drawn;
}

/**
 * An SVG path. The closing `h0` turns a stroke of one point into a dot.
 * @param {Stroke[]} strokes
 */
export function pathOf(strokes) {
  return strokes.map((stroke) => `M${stroke.join("L")}h0`).join("");
}
