/** Taking a seat, and the seats that this browser holds. */

import { json, persistently, randomKey } from "../core/api.js";
import { games } from "../core/games.js";
import { locale, text } from "../core/language.js";
import { asProblem, report } from "../core/problems.js";
import { recall, remember } from "../core/storage.js";
import { deckToken, defaultsFor, prefer, preferencesFor, tableRequest } from "./preferences.js";

/** @import { Problem } from "../core/api.js" */
/** @import { Game } from "../core/games.js" */
/** @import { HeldSeat } from "../core/storage.js" */
/** @import { Seating } from "../core/types.js" */
/** @import { Preferences } from "./preferences.js" */

const MOST_SEATS = 50;
const MOST_SEEN = 1000;

/** The latest first. */
export function heldSeats() {
  return recall("seats").filter((seat) => games.has(seat?.game));
}

/** @param {string} id */
export function heldSeat(id) {
  return heldSeats().find((seat) => seat.id === id);
}

/**
 * @param {string} tableId
 * @param {Partial<HeldSeat>} change
 */
export function updateSeat(tableId, change) {
  remember(
    "seats",
    heldSeats().map((seat) => (seat.id === tableId ? { ...seat, ...change } : seat)),
  );
}

/** @param {string} tableId */
export function forgetSeat(tableId) {
  remember(
    "seats",
    heldSeats().filter(({ id }) => id !== tableId),
  );
}

/** @param {string[]} cards */
export function markSeen(cards) {
  remember("seen", [...recall("seen").filter((card) => !cards.includes(card)), ...cards].slice(-MOST_SEEN));
}

/**
 * @param {Game} game
 * @param {Preferences} preferences
 * @param {boolean} solo Start at once, with bots in the other seats.
 */
export async function openTable(game, preferences, solo) {
  const body = { ...tableRequest(game, preferences, solo), ...newcomer(), locale, start: solo };
  sitDown(await json("POST", "tables", { body }));
}

/**
 * The one-tap game. Saved choices that the server refuses give way to the defaults, and the player is told.
 * @param {Game} game
 */
export async function playAtOnce(game) {
  const saved = preferencesFor(game);
  try {
    await openTable(game, saved, true);
  } catch (error) {
    if (!refusesChoices(asProblem(error))) throw error;
    const usual = { ...defaultsFor(game), seats: saved.seats, level: saved.level };
    await openTable(game, usual, true);
    prefer(game, usual);
    report(error, () => text.home.usualChoices);
  }
}

/** @param {Problem} problem */
function refusesChoices({ status }) {
  return [400, 403, 404, 409, 422].includes(status);
}

/**
 * @param {string} id
 * @param {string} invite
 * @param {() => boolean} stillWanted
 */
export async function acceptInvitation(id, invite, stillWanted) {
  // With its key, a request whose answer was lost takes no second seat.
  const options = { token: invite, body: newcomer(), headers: { "Idempotency-Key": randomKey() } };
  sitDown(await persistently(() => json("POST", `tables/${id}/seats`, options), stillWanted));
}

/**
 * Open or join the next game, past any rematch that has been played already.
 * @param {Seating} seating At a finished table.
 * @param {object} [choices] The game's own fields of the request.
 */
export async function playAgain(seating, choices) {
  do seating = await rematch(seating, choices);
  while (seating.table.status === "over");
  sitDown(seating);
}

/**
 * Where this seat's friends are now: at its table, or at the last of its rematches.
 * @param {HeldSeat} held
 */
export async function latestTable({ id, token }) {
  /** @type {Seating} */
  let seating = { token, table: await json("GET", `tables/${id}`, { token }) };
  while (seating.table.rematch) seating = await rematch(seating);
  hold(seating);
  return seating.table.id;
}

/**
 * @param {Seating} seating
 * @param {object} [choices]
 * @returns {Promise<Seating>}
 */
function rematch({ token, table }, choices) {
  const body = { seen: recall("seen"), deck_token: deckToken(table.choices.deck), ...choices };
  return json("POST", `tables/${table.id}/rematch`, { token, body });
}

/** @param {Seating} seating */
export function sitDown(seating) {
  hold(seating);
  location.hash = `#/table/${seating.table.id}`;
}

/** @param {Seating} seating */
function hold({ token, table }) {
  if (heldSeat(table.id)) return;
  const over = table.status === "over";
  const seat = { id: table.id, token, game: table.choices.game, over, takenAt: Date.now() };
  remember("seats", [seat, ...heldSeats()].slice(0, MOST_SEATS));
}

function newcomer() {
  return { name: recall("name"), seen: recall("seen") };
}
