import { h } from "../core/dom.js";

const HEADS = [
  "M13 14h22a5 5 0 015 5v14a5 5 0 01-5 5H13a5 5 0 01-5-5V19a5 5 0 015-5z",
  "M8 28a16 15 0 0132 0v5a5 5 0 01-5 5H13a5 5 0 01-5-5z",
  "M20 14h8a12 12 0 010 24h-8a12 12 0 010-24z",
];
const AERIALS = ["M24 14V8M24 7v.1", "M18 14l-3-6M30 14l3-6", "M24 14c-4-3 4-4 0-8"];
const MOUTHS = ["M19 30q5 5 10 0", "M19 31h10", "M20 31q4 3 9-1"];

/**
 * A person is an initial; a bot is a small robot whose face follows from its name.
 * @param {string} name
 * @param {number} seat
 * @param {boolean} isBot
 */
export function avatar(name, seat, isBot) {
  // The server numbers a second player of the same name.
  const initial = [[...name.trim()][0]?.toUpperCase(), / (\d)$/.exec(name)?.[1]].join("");
  return h("span.avatar", { class: `seat-${seat}`, "aria-hidden": true }, isBot ? robot(name) : initial);
}

/** @param {string} name */
function robot(name) {
  const look = [...name].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 1009, 7);
  return h(
    "svg",
    { viewBox: "0 0 48 48" },
    h("path", { d: AERIALS[look % 3] }),
    h("path.head", { d: HEADS[Math.floor(look / 3) % 3] }),
    h("path.eyes", { d: "M18 24v.1M30 24v.1" }),
    h("path", { d: MOUTHS[Math.floor(look / 9) % 3] }),
  );
}
