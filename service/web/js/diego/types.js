/** The parts of a Diego view that the client reads. */

/** @import { Locale } from "../core/language.js" */

/** @typedef {"diego" | "pas_diego"} Side */
/** @typedef {{ cards: string[], seat: number, side: Side, active: number, step: number }} WonPair */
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

/** @typedef {{ topic: string, streak: number }} WeakPoint */
/** @typedef {{ mistakes: WrongCall[], mastered: string[], to_practise: WeakPoint[] }} Review */

/**
 * @typedef {object} ScoredPair
 * @property {number} seat
 * @property {Side} side
 * @property {number} active
 * @property {number} points
 * @property {PairCheck} check
 * @property {boolean} stand_in
 * @property {boolean} against_stand_in
 */

/**
 * @typedef {object} WrongCall
 * @property {Side} call
 * @property {number} points
 * @property {number | null} caught_by
 * @property {PairCheck} check
 * @property {Record<Locale, string>} explanation
 * @property {Partial<Record<Locale, string>>} advice
 * @property {boolean} stand_in
 */

/**
 * @typedef {object} ControlSheet
 * @property {ScoredPair[]} pairs
 * @property {{ seat: number, family: string, points: number }[]} bonuses
 * @property {MissedPair[]} missed
 * @property {Review[]} reviews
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
