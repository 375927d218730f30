/** A picture of two cards' values: bars where their parts can be counted, and else a number line. */

import { h } from "../core/dom.js";
import { locale } from "../core/language.js";
import { diegoText } from "./text/index.js";
import { withoutLatex } from "./typeset.js";
import { widthInEms } from "./words.js";

/** @import { PairCheck } from "./types.js" */
/** @typedef {{ label: string, from: number, to: number, parts: number }} Amount An interval, or one value. */

const WIDTH = 340;
const MOST_WHOLES = 4;
const MOST_CELLS = 40;
const LABEL_ROOM = 48;
const LABEL_SIZE = 14;

/** @param {Pick<PairCheck, "cards" | "families" | "intervals">} check */
export function valuePicture(check) {
  const amounts = check.cards.map((card, n) =>
    amountOf(withoutLatex(card), check.families[n], check.intervals[n]),
  );
  if (!isDrawable(amounts.flatMap(({ from, to }) => [from, to]))) return null;
  const wholes = Math.max(1, ...amounts.map(({ to }) => Math.ceil(to)));
  const countable = amounts.every(
    ({ from, to, parts }) => from === to && from >= 0 && parts * wholes <= MOST_CELLS,
  );
  const asBars = countable && wholes <= MOST_WHOLES;
  const description = asBars ? diegoText().control.bars : diegoText().control.numberLine;
  return h(
    "svg.value-picture",
    {
      viewBox: `0 0 ${WIDTH} 92`,
      role: "img",
      "aria-label": description(amounts[0].label, amounts[1].label),
    },
    asBars ? bars(amounts, wholes) : numberLine(amounts),
  );
}

/**
 * Numbers too large, or too near each other, have no room for their ticks' labels.
 * @param {number[]} values
 */
function isDrawable(values) {
  const largest = Math.max(...values.map(Math.abs));
  const spread = Math.max(...values) - Math.min(...values) || largest || 1;
  return largest < 1e6 && spread > Math.max(largest, 1) / 1e5;
}

/** @param {string} fraction Such as "7/4" or "3". */
function valueOf(fraction) {
  const [top, bottom = 1] = fraction.split("/").map(Number);
  return top / bottom;
}

/**
 * @param {string} card
 * @param {string} family
 * @param {string[] | null} interval
 * @returns {Amount}
 */
function amountOf(card, family, interval) {
  const [from, to] = (interval ?? [family, family]).map(valueOf);
  // A whole is cut as the card itself cuts it, so that 6/15 and 2/5 show why they are equal.
  const written = /^\d+[.,]\d$/.test(card) ? 10 : Number(/^(?:\d+ )?\d+\/(\d+)$/.exec(card)?.[1]);
  const parts = written * Math.ceil(to) <= MOST_CELLS ? written : Number(family.split("/")[1] ?? 1);
  return { label: card.replace(/<\s*\/\s*</, " < ? < "), from, to, parts };
}

/**
 * Centred on `x` as far as the picture's edges allow, and smaller if it is wider than the picture.
 * @param {string} label
 * @param {number} x
 * @param {number} row
 */
function cardLabel(label, x, row) {
  const ems = widthInEms(label);
  const size = Math.min(LABEL_SIZE, (WIDTH - 2) / ems);
  const left = Math.max(1, Math.min(x - (ems * size) / 2, WIDTH - 1 - ems * size));
  return h("text.card-label", { x: left, y: row ? 87 : 15, "font-size": size }, label);
}

/**
 * @param {Amount[]} amounts
 * @param {number} wholes
 */
function bars(amounts, wholes) {
  const gap = 8;
  const unit = (WIDTH - 2 + gap) / wholes;
  return amounts.map(({ label, to, parts }, row) => {
    const width = (unit - gap) / parts;
    const cells = Array.from({ length: wholes * parts }, (_, cell) =>
      h("rect.cell", {
        class: cell < Math.round(to * parts) && "filled",
        x: 1 + Math.floor(cell / parts) * unit + (cell % parts) * width,
        y: 22 + row * 26,
        width,
        height: 20,
      }),
    );
    return h("g", { class: `amount-${row}` }, cardLabel(label, 0, row), cells);
  });
}

/**
 * Ticks close enough to set the two cards apart, however near they are.
 * @param {Amount[]} amounts
 */
function ticksFor(amounts) {
  const least = Math.min(...amounts.map(({ from }) => from));
  const most = Math.max(...amounts.map(({ to }) => to));
  const spread = most - least || Math.abs(most) || 1;
  const power = 10 ** Math.floor(Math.log10(spread) + 1e-9);
  const step = most - least > 4 * power ? 2 * power : power;
  const first = Math.max(Math.ceil(least / step - 1e-9) - 1, least >= 0 ? 0 : -Infinity);
  const last = Math.floor(most / step + 1e-9) + 1;
  return Array.from({ length: last - first + 1 }, (_, n) => (first + n) * step);
}

/** @param {Amount[]} amounts */
function numberLine(amounts) {
  const [margin, axis] = [24, 40];
  const ticks = ticksFor(amounts);
  /** @param {number} value */
  const place = (value) =>
    margin + ((value - ticks[0]) / (ticks[ticks.length - 1] - ticks[0])) * (WIDTH - 2 * margin);

  const marks = amounts.map(({ label, from, to }, row) => {
    const x = place((from + to) / 2);
    const band = { x: place(from), y: axis - 6, width: place(to) - place(from), height: 12, rx: 6 };
    return h(
      "g",
      { class: `amount-${row}` },
      h("path.leader", { d: `M${x} ${axis}V${row ? 72 : 20}` }),
      from === to ? h("circle.point", { cx: x, cy: axis, r: row ? 4.5 : 7 }) : h("rect.band", band),
      cardLabel(label, x, row),
    );
  });
  const isBand = amounts[1].from < amounts[1].to;
  const labels = ticks.map((tick) => tick.toLocaleString(locale, { maximumSignificantDigits: 9 }));
  const crowded = labels.join("  ").length > LABEL_ROOM;
  return [
    h("path.axis", {
      d: `M6 ${axis}H${WIDTH - 6}${ticks.map((tick) => `M${place(tick)} ${axis - 6}v12`).join("")}`,
    }),
    ...(isBand ? marks.reverse() : marks),
    ...ticks.map(
      (tick, n) => !(crowded && n % 2) && h("text.tick", { x: place(tick), y: axis + 22 }, labels[n]),
    ),
  ];
}
