/** The shapes of the sentences that take something in. */

/** @typedef {(who: string | null) => string} About A sentence about a player; null is the reader. */
/** @typedef {(who: string | null, points: number) => string} Scored */
/** @typedef {(name: string) => string} Named */
/** @typedef {(count: number) => string} Counted */
/** @typedef {(first: string, second: string) => string} Paired */
/** @typedef {(first: number, second: number) => string} OutOf */

export {};
