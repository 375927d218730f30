import { en } from "../text/en.js";
import { fr } from "../text/fr.js";
import { redraw } from "./redraw.js";
import { recall, remember } from "./storage.js";

/** @typedef {"en" | "fr"} Locale */

const TEXTS = { en, fr };

/** @returns {Locale} */
function preferredLocale() {
  const tags = [recall("locale"), ...navigator.languages].map((tag) => tag.slice(0, 2).toLowerCase());
  return tags.find((tag) => tag === "en" || tag === "fr") ?? "en";
}

export let locale = preferredLocale();

/** Everything that the client says, in the player's language. */
export let text = TEXTS[locale];

export function switchLanguage() {
  locale = locale === "fr" ? "en" : "fr";
  text = TEXTS[locale];
  remember("locale", locale);
  redraw();
}

/** @param {number} share */
export function percent(share) {
  return share.toLocaleString(locale, { style: "percent" });
}

/** @param {number} points */
export function signed(points) {
  return points > 0 ? `+${points}` : String(points).replace("-", "−");
}

/** @param {string[]} items */
export function listed(items) {
  return new Intl.ListFormat(locale).format(items);
}
