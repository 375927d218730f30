/** What this browser remembers. Where storage is blocked or full, it lasts until the page closes. */

/** @import { GameName } from "./types.js" */
/** @import { Wishes } from "../table/wishes.js" */

/** @typedef {{ id: string, token: string, game: GameName, over: boolean }} HeldSeat */
/** @typedef {{ id: string, token: string, game: GameName, name: string }} OwnDeck */

const PREFIX = "emptyseat.1.";

const BLANK = {
  locale: "",
  name: "",
  apiKey: "",
  seats: /** @type {HeldSeat[]} */ ([]),
  decks: /** @type {OwnDeck[]} */ ([]),
  seen: /** @type {string[]} */ ([]),
  wishes: /** @type {Partial<Record<GameName, Wishes>>} */ ({}),
};

/** @type {Partial<typeof BLANK>} */
const unsaved = {};

/**
 * @template {keyof typeof BLANK} Key
 * @param {Key} key
 * @returns {(typeof BLANK)[Key]}
 */
export function recall(key) {
  try {
    const value = unsaved[key] ?? JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
    return value?.constructor === BLANK[key].constructor ? value : BLANK[key];
  } catch {
    return BLANK[key];
  }
}

/**
 * @template {keyof typeof BLANK} Key
 * @param {Key} key
 * @param {(typeof BLANK)[Key]} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    delete unsaved[key];
  } catch {
    unsaved[key] = value;
  }
}
