/** Text that MathML cannot set, since it does not wrap: its width, and the size at which it fits a card. */

const MOST_LINES = 6;
/** In ems, with a little to spare. */
const LINE_HEIGHT = 1.15;
const SPARE_WIDTH = 0.3;

const ruler = document.createElement("canvas").getContext("2d");

/** @param {string} written */
export function hasWords(written) {
  return /\p{L}{2}/u.test(written);
}

/**
 * In ems of the page's bold type.
 * @param {string} written
 */
export function widthInEms(written) {
  if (!ruler) return written.length;
  ruler.font = `700 100px ${getComputedStyle(document.documentElement).fontFamily}`;
  return ruler.measureText(written).width / 100;
}

/**
 * The largest font size at which the words fill a card on any number of lines, as a CSS expression.
 * @param {string} card
 */
export function fittingSize(card) {
  const words = card.split(/( +|-)/);
  const pieces = words.flatMap((word, n) => (n % 2 ? [] : widthInEms(word + (words[n + 1] ?? ""))));
  const sizes = Array.from({ length: Math.min(pieces.length, MOST_LINES) }, (_, n) => {
    const [width, height] = [narrowest(pieces, n + 1) + SPARE_WIDTH, (n + 1) * LINE_HEIGHT];
    return `min(var(--cqw) * ${(92 / width).toFixed(2)}, var(--cqh) * ${(96 / height).toFixed(2)})`;
  });
  return `max(${sizes.join(", ")})`;
}

/**
 * The least width in which pieces wrap to so many lines.
 * @param {number[]} pieces Their widths.
 * @param {number} lines
 */
function narrowest(pieces, lines) {
  let width = Math.max(...pieces);
  while (linesAt(pieces, width) > lines) width += 0.25;
  return width;
}

/**
 * @param {number[]} pieces
 * @param {number} width
 */
function linesAt(pieces, width) {
  let [lines, filled] = [1, 0];
  for (const piece of pieces) {
    if (filled + piece > width) [lines, filled] = [lines + 1, 0];
    filled += piece;
  }
  return lines;
}
