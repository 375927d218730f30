import { h } from "../core/dom.js";
import { text } from "../core/language.js";
import { timed } from "./timed.js";

/** @import { Clock } from "../table/clock.js" */

const HURRY_SECONDS = 5;

/**
 * A ring that empties between two table times, around the seconds left.
 * @param {Clock} clock
 * @param {{ since: number, deadline: number | null }} span
 */
export function timeRing(clock, { since, deadline }) {
  if (deadline === null) return null;
  return timed({ class: "ring", role: "timer", "aria-label": text.table.timeLeft }, 100, () => {
    const seconds = Math.ceil(clock.secondsUntil(deadline));
    const left = 100 * (1 - clock.shareOf(since, deadline));
    const circle = { cx: 24, cy: 24, r: 20, pathLength: 100 };
    return [
      h(
        "svg",
        {
          viewBox: "0 0 48 48",
          "aria-hidden": true,
          class: seconds <= HURRY_SECONDS && "hurry",
          key: "ring",
        },
        h("circle.track", circle),
        h("circle.left", { ...circle, "stroke-dasharray": `${left.toFixed(1)} 100` }),
      ),
      h("span", null, seconds < 100 ? seconds : `${Math.ceil(seconds / 60)}′`),
    ];
  });
}
