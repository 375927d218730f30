/** The kind of table that this player likes, kept from one game to the next. */

import { recall, remember } from "../core/storage.js";

/** @import { Game } from "../core/games.js" */
/** @import { Level } from "../core/types.js" */

/** @typedef {{ seats: number, level: Level, bots: (string | null)[], deck: string } & Record<string, any>} Preferences */

/** @param {Game} game */
export function levelsOf(game) {
  return /** @type {Level[]} */ (Object.keys(game.text().levels));
}

/** @param {Game} game */
function builtInDecks(game) {
  return Object.keys(game.text().decks);
}

/** @param {Game} game */
export function ownDecks(game) {
  return recall("decks").filter((deck) => deck.game === game.id);
}

/** @param {string} deckId */
export function deckToken(deckId) {
  return recall("decks").find(({ id }) => id === deckId)?.token;
}

/**
 * @param {Game} game
 * @returns {Preferences}
 */
export function defaultsFor(game) {
  return { level: levelsOf(game)[0], bots: [], deck: builtInDecks(game)[0], ...game.options.defaults };
}

/**
 * What was saved, with the default in place of a value of the wrong type or no longer on offer.
 * @param {Game} game
 */
export function preferencesFor(game) {
  const preferences = defaultsFor(game);
  /** @type {Record<string, readonly unknown[] | undefined>} */
  const offered = {
    seats: game.options.seats,
    level: levelsOf(game),
    deck: [...builtInDecks(game), ...ownDecks(game).map(({ id }) => id)],
  };
  for (const [name, usual] of Object.entries(preferences)) {
    const saved = recall("preferences")[game.id]?.[name];
    if (offered[name]?.includes(saved) ?? saved?.constructor === usual.constructor) preferences[name] = saved;
  }
  return preferences;
}

/**
 * @param {Game} game
 * @param {Partial<Preferences>} change
 */
export function prefer(game, change) {
  remember("preferences", { ...recall("preferences"), [game.id]: { ...preferencesFor(game), ...change } });
}

/**
 * @param {Game} game
 * @param {Preferences} preferences
 * @param {boolean} solo
 */
export function tableRequest(game, preferences, solo) {
  const { seats, level, deck } = preferences;
  const bots = preferences.bots.slice(0, seats);
  const own = game.options.request(preferences, solo);
  return { game: game.id, seats, level, bots, deck, deck_token: deckToken(deck), ...own };
}
