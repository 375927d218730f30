/** What this browser remembers. Where storage is blocked or full, it lasts until the page closes. */

/**
 * @typedef {object} HeldSeat
 * @property {string} id The table's.
 * @property {string} token
 * @property {string} game
 * @property {boolean} over
 * @property {number} [takenAt]
 * @property {string[]} [others] The names in the other seats.
 * @property {{ group: string, name: string }} [joined] The class whose link opened it, and under which name.
 */

/** @typedef {{ id: string, token: string, game: string, name: string }} OwnDeck */

const PREFIX = "emptyseat.1.";
/** Browsers already hold the preferences under this name. */
const STORED_AS = new Map([["preferences", "wishes"]]);

const BLANK = {
  locale: "",
  name: "",
  apiKey: "",
  seats: /** @type {HeldSeat[]} */ ([]),
  decks: /** @type {OwnDeck[]} */ ([]),
  drafts: /** @type {Record<string, any>} */ ({}),
  reviews: /** @type {any[]} */ ([]),
  classes: /** @type {any[]} */ ([]),
  seen: /** @type {string[]} */ ([]),
  preferences: /** @type {Record<string, Record<string, any> | undefined>} */ ({}),
};

/** @type {Partial<typeof BLANK>} */
const unsaved = {};

/** @param {string} key */
function storedName(key) {
  return PREFIX + (STORED_AS.get(key) ?? key);
}

/**
 * @template {keyof typeof BLANK} Key
 * @param {Key} key
 * @returns {(typeof BLANK)[Key]}
 */
export function recall(key) {
  try {
    const value = unsaved[key] ?? JSON.parse(localStorage.getItem(storedName(key)) ?? "null");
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
    localStorage.setItem(storedName(key), JSON.stringify(value));
    delete unsaved[key];
  } catch {
    unsaved[key] = value;
  }
}
