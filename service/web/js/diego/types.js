/** The parts of a Diego view that the client reads. */

/** @import { Locale } from "../core/language.js" */

/** @typedef {"diego" | "pas_diego"} Side */
/** @typedef {{ cards: string[], seat: number, side: Side, active: number, step: number }} WonPair */
/** @typedef {{ seat: number, side: Side, active: number, points: number, check: PairCheck }} ScoredPair */
/** @typedef {{ seat: number, chance: "turn" | "counter" | "pas_diego", check: PairCheck }} MissedPair */

/**
 * @typedef {object} PairCheck
 * @property {string[]} cards
 * @property {boolean} same_family
 * @property {string[]} families
 * @property {(string[] | null)[]} intervals
 * @property {Record<Locale, string>} reason
 * @property {Record<Locale, string[]>} steps
 */

/**
 * @typedef {object} ControlSheet
 * @property {ScoredPair[]} pairs
 * @property {{ seat: number, family: string, points: number }[]} bonuses
 * @property {MissedPair[]} missed
 * @property {string[][]} kinds_to_practise
 * @property {number[]} scores
 * @property {number[]} winners
 */

/**
 * @typedef {object} DiegoView
 * @property {"turn" | "challenge" | "over"} phase
 * @property {Locale} locale
 * @property {{ hand_pairs: boolean }} options
 * @property {string[][]} hands
 * @property {string[]} targets
 * @property {number} active
 * @property {{ card: string, partner: string, from_hand: boolean } | null} claim
 * @property {number[]} let_go
 * @property {WonPair[]} pairs
 * @property {number} draw_pile
 * @property {number} step
 * @property {number} since
 * @property {number | null} deadline
 * @property {ControlSheet | null} control_sheet
 */

export {};
