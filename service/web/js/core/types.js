/** The parts of the API's answers that the client reads. `docs/openapi.json` has them all. */

/** @typedef {"adaptive" | "easy" | "medium" | "hard"} Level */
/** @typedef {{ type: string } & Record<string, unknown>} Move */

/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {string} name
 * @property {"person" | "bot" | "empty"} kind
 * @property {boolean} away
 * @property {boolean} stand_in
 * @property {string | null} bot The level, or the server's own bot, that plays the seat or will.
 * @property {boolean} program A bot that took its seat over HTTP.
 */

/**
 * @template View
 * @typedef {object} TableView
 * @property {string} id
 * @property {number} version
 * @property {"waiting" | "playing" | "paused" | "deserted" | "over"} status
 * @property {number} seat -1 for a spectator.
 * @property {boolean} spectator
 * @property {number} host
 * @property {Seat[]} seats
 * @property {{ game: string, level: Level, speed: number, deck: string } & Record<string, unknown>} choices
 * @property {boolean} seeded
 * @property {boolean} keeps_tracings
 * @property {string | null} invite
 * @property {boolean} rematch
 * @property {number} now
 * @property {View} view Null until the game starts.
 */

/** @typedef {{ token: string, table: TableView<any> }} Seating */
/** @typedef {{ game: string, level: Level, seats: Seat[], open: boolean }} Invitation */

/**
 * @typedef {object} Screen
 * @property {() => import("./dom.js").Content} draw
 * @property {() => void} [close]
 */

export {};
