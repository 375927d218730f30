/** The square of sheet units that a piece of paper shows. */

/** @import { Stroke } from "./strokes.js" */
/** @typedef {{ x: number, y: number, size: number }} Frame */

/** The photo's longer side, in sheet units. */
export const SHEET = 1000;
/** Leaves room for a finger around the photo; `.paper img` is inset to match. */
const PAPER = 1100;
const TIGHTEST = 700;

/**
 * @param {{ width: number, height: number }} photo
 * @returns {Frame}
 */
export function frameAroundPhoto({ width, height }) {
  const scale = SHEET / Math.max(width, height);
  return { x: (width * scale - PAPER) / 2, y: (height * scale - PAPER) / 2, size: PAPER };
}

/**
 * @param {Stroke[]} strokes
 * @returns {Frame}
 */
export function frameAroundInk(strokes) {
  const points = strokes.length ? strokes.flat() : [[0, 0]];
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const places = points.map((point) => point[axis]);
    return [Math.min(...places), Math.max(...places)];
  });
  const size = Math.max(right - left, bottom - top, TIGHTEST) * (PAPER / SHEET) ** 1.5;
  return { x: (left + right - size) / 2, y: (top + bottom - size) / 2, size };
}
