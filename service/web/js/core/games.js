/** The games that this page can play. Each registers what the shared screens need of it. */

/** @import { Table } from "../table/table.js" */
/** @import { Content } from "./dom.js" */
/** @import { OwnDeck } from "./storage.js" */
/** @import { Level, Screen } from "./types.js" */

/** @typedef {[RegExp, (...parts: any[]) => Screen]} Route A pattern for the address's fragment, and its screen. */
/** @typedef {Screen & { subtitle: () => string | null }} Board */

/**
 * @typedef {object} GameText
 * @property {string} name
 * @property {string} pitch
 * @property {string} result What a finished game leaves to look at.
 * @property {Partial<Record<Level, string>>} levels Those that it offers, each with a hint. The first is the default.
 * @property {Record<string, string>} decks The built-in decks' names, by id. The first is the default.
 * @property {{ steps: string[][], scoring: string[][] }} howTo
 */

/**
 * A game's part of the form for a new table.
 * @template Own Its preferences, beside the seats, the level and the deck.
 * @typedef {object} Options
 * @property {number[]} seats
 * @property {Own & { seats: number }} defaults
 * @property {(preferences: Own & { deck: string }, change: (change: Partial<Own>) => void) => Fields} fields
 * @property {(preferences: Own, solo: boolean) => object} request Its fields of `POST /v1/tables`.
 */

/** @typedef {{ main?: Content, more?: Content }} Fields */

/**
 * A game's part of the screens for one's own decks.
 * @typedef {object} Decks
 * @property {() => { pitch: string, create: string }} text
 * @property {(deckId?: string) => Screen} editor With no id, for a new deck.
 * @property {(file: File) => Promise<OwnDeck | null>} openFile Null leaves the file to the next game.
 * @property {(deckId: string, preferences: any) => Record<string, string> | undefined} [printQuery]
 *   For a built-in deck's PDF.
 * @property {(deckId: string) => void} [forget] Drops what the editor keeps for a deck that is gone.
 */

/**
 * @typedef {object} Game
 * @property {string} id As in the API. It also names the game's CSS class and its files in `pictures/`.
 * @property {() => GameText} text In the player's language.
 * @property {Options<any>} options
 * @property {(table: Table<any>) => Board} board It also serves spectators and replays: see `table.isWatching`.
 * @property {(view: any) => boolean} [isWorthReplaying] A replay passes over the other views.
 * @property {(table: Table<any>) => Content} [lobbyNote]
 * @property {Decks} [decks]
 * @property {() => Screen} [tryIt] Its panel of the page for trying the bots.
 * @property {Route[]} [routes] Screens of its own.
 * @property {() => Content} [homeTile] The way to them from the first screen.
 */

/** @type {Map<string, Game>} */
export const games = new Map();

/** @param {Game} game */
export function register(game) {
  games.set(game.id, game);
}

/** @param {string} id */
export function gameNamed(id) {
  const game = games.get(id);
  if (!game) throw new Error(`No game is registered as ${id}.`);
  return game;
}
