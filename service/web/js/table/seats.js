/** Taking a seat, and the seats that this browser holds. */

import { json } from "../core/api.js";
import { locale } from "../core/language.js";
import { recall, remember } from "../core/storage.js";
import { tableRequest } from "./wishes.js";

/** @import { HeldSeat } from "../core/storage.js" */
/** @import { GameName, Seating } from "../core/types.js" */

const MOST_SEATS = 20;
const MOST_SEEN = 1000;

/** @param {string} id */
export function heldSeat(id) {
  return recall("seats").find((seat) => seat.id === id);
}

/** The latest game that was left before its end. */
export function unfinishedSeat() {
  const [latest] = recall("seats");
  return latest?.over ? undefined : latest;
}

/** @param {HeldSeat} seat */
export function holdSeat(seat) {
  remember("seats", [seat, ...recall("seats").filter(({ id }) => id !== seat.id)].slice(0, MOST_SEATS));
}

/** @param {string} tableId */
export function forgetSeat(tableId) {
  remember(
    "seats",
    recall("seats").filter(({ id }) => id !== tableId),
  );
}

/** @param {string[]} cards */
export function markSeen(cards) {
  remember("seen", [...recall("seen").filter((card) => !cards.includes(card)), ...cards].slice(-MOST_SEEN));
}

/**
 * @param {GameName} game
 * @param {boolean} solo Start at once, with bots in the other seats.
 */
export async function openTable(game, solo) {
  const body = { ...tableRequest(game, solo), ...newcomer(), locale, start: solo };
  sitDown(await json("POST", "tables", { body }));
}

/**
 * @param {string} id
 * @param {string} invite
 */
export async function acceptInvitation(id, invite) {
  sitDown(await json("POST", `tables/${encodeURIComponent(id)}/seats`, { token: invite, body: newcomer() }));
}

/** @param {Seating} seating */
export function sitDown({ token, table }) {
  holdSeat({ id: table.id, token, game: table.choices.game, over: false });
  location.hash = `#/table/${table.id}`;
}

function newcomer() {
  return { name: recall("name"), seen: recall("seen") };
}
