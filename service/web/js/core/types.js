/** The parts of the API's answers that the client reads. `docs/openapi.json` has them all. */

/** @import { Layout } from "../dekalko/strokes.js" */
/** @import { Locale } from "./language.js" */

/** @typedef {"dekalko" | "diego"} GameName */
/** @typedef {"easy" | "medium" | "hard"} Level */
/** @typedef {{ type: string } & Record<string, unknown>} Move */
/** @typedef {{ label: string, probability: number }} Guess */

/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {string} name
 * @property {"person" | "bot" | "empty"} kind
 * @property {boolean} away
 * @property {boolean} stand_in
 */

/**
 * @template View
 * @typedef {object} TableView
 * @property {string} id
 * @property {number} version
 * @property {"waiting" | "playing" | "paused" | "deserted" | "over"} status
 * @property {number} seat
 * @property {number} host
 * @property {Seat[]} seats
 * @property {{ game: GameName, level: Level, speed: number, deck_memory?: boolean }} choices
 * @property {boolean} seeded
 * @property {boolean} keeps_tracings
 * @property {string | null} invite
 * @property {boolean} rematch
 * @property {number} now
 * @property {View} view Null until the game starts.
 */

/** @typedef {{ token: string, table: TableView<unknown> }} Seating */
/** @typedef {{ game: GameName, level: Level, seats: Seat[], open: boolean }} Invitation */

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
 * @property {number | null} typing_until
 * @property {Reveal[]} reveals
 * @property {RoundScore[][]} score_sheets
 * @property {number[]} scores
 * @property {number[]} winners
 */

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

/**
 * @typedef {object} Screen
 * @property {() => import("./dom.js").Content} draw
 * @property {() => void} [close]
 */

export {};
