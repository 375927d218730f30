/** The parts of a Dekalko view that the client reads. */

/** @import { Layout } from "./strokes.js" */

/** @typedef {{ label: string, probability: number }} Guess */
/** @typedef {{ seat: number, text: string, right: boolean, by_bot: boolean }} Answer */
/** @typedef {{ cover: number, guessed: boolean, photos: number, points: number }} RoundScore */

/**
 * @typedef {object} Showing
 * @property {Layout} strokes
 * @property {number} drawer
 * @property {number} cover
 * @property {number[]} added
 * @property {number} rubbed_out
 * @property {Answer[]} wrong_answers
 * @property {number[]} gave_up
 * @property {number[]} typing
 */

/**
 * @typedef {object} Reveal
 * @property {number} round
 * @property {number} drawer
 * @property {number} cover
 * @property {string} card
 * @property {Record<string, string>} labels
 * @property {number | null} winner
 * @property {boolean} accepted
 * @property {number[]} tied
 * @property {Answer[]} answers
 * @property {{ seat: number, thoughts: Guess[] }[]} thoughts
 */

/**
 * @typedef {object} DekalkoView
 * @property {"ready" | "countdown" | "tracing" | "redraw" | "guessing" | "accepting" | "reveal" | "scores" | "over"} phase
 * @property {{ typing_seconds: number, added_strokes: "warn" | "rub_out" }} options
 * @property {number} round
 * @property {number} rounds
 * @property {number} step
 * @property {number} since
 * @property {number | null} deadline
 * @property {number[]} ready
 * @property {number[]} covers_left
 * @property {(number | null)[]} covers
 * @property {Record<string, string>} labels
 * @property {Layout} strokes
 * @property {number[]} added
 * @property {Showing | null} showing
 * @property {boolean} answered
 * @property {string | null} answer
 * @property {Answer | null} close_answer
 * @property {number | null} typing_until
 * @property {Reveal[]} reveals
 * @property {Layout[]} tracings
 * @property {RoundScore[][]} score_sheets
 * @property {number[]} scores
 * @property {number[]} winners
 */

export {};
