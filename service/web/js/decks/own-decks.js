/** The decks that this browser made or was given the key to, and the requests that they share. */

import { json, Problem, request } from "../core/api.js";
import { games } from "../core/games.js";
import { download } from "../core/download.js";
import { locale } from "../core/language.js";
import { asProblem } from "../core/problems.js";
import { recall, remember } from "../core/storage.js";
import { dropDrafts } from "./drafts.js";

/** @import { OwnDeck } from "../core/storage.js" */

/** @typedef {{ text: string, is_sheet: boolean }} Cell */

/**
 * @typedef {object} Deck
 * @property {string} id
 * @property {string} game
 * @property {string} name
 * @property {any[]} cards
 * @property {string[][]} families
 * @property {string} expires_at
 */

/** As base64, this is about all that a server takes by default. */
const LARGEST_FILE = 17_500_000;

/** @type {Set<string>} The decks made since this page was loaded. */
export const justMade = new Set();

/** @type {Map<string, Cell[]>} By deck, the cells of its last sheet that were not taken as cards. */
export const passedOver = new Map();

/** @param {string | undefined} id */
export function ownDeck(id) {
  return recall("decks").find((deck) => deck.id === id);
}

/** @param {OwnDeck} deck */
function keep({ id, token, game, name }) {
  const kept = { id, token, game, name };
  const decks = recall("decks");
  remember("decks", ownDeck(id) ? decks.map((deck) => (deck.id === id ? kept : deck)) : [...decks, kept]);
  return kept;
}

/** @param {string} id */
function forget(id) {
  remember(
    "decks",
    recall("decks").filter((deck) => deck.id !== id),
  );
  dropDrafts(id);
  for (const game of games.values()) game.decks?.forget?.(id);
}

/**
 * @param {{ game: string } & Record<string, unknown>} body
 * @returns {Promise<Deck & OwnDeck>}
 */
export async function createDeck(body) {
  const made = await json("POST", "decks", { body });
  keep(made);
  justMade.add(made.id);
  passedOver.set(made.id, made.passed_over);
  return made;
}

/**
 * @param {OwnDeck} deck
 * @param {Record<string, unknown>} body
 * @returns {Promise<Deck>}
 */
export async function changeDeck({ id, token }, body) {
  const changed = await json("PATCH", `decks/${id}`, { token, body });
  keep({ ...changed, token });
  if (!body.name) passedOver.set(id, changed.passed_over);
  return changed;
}

/**
 * @param {OwnDeck} deck
 * @returns {Promise<Deck>}
 */
export async function readDeck({ id, token }) {
  try {
    const deck = await json("GET", `decks/${id}`, { token });
    keep({ ...deck, token }); // it may have been renamed on another device
    return deck;
  } catch (error) {
    if (asProblem(error).code === "unknown_deck") forget(id);
    throw error;
  }
}

/** @param {OwnDeck} deck */
export async function deleteDeck({ id, token }) {
  await request("DELETE", `decks/${id}`, { token });
  forget(id);
}

/** @param {OwnDeck} deck */
export function keyOf({ id, token }) {
  return `${id}.${token}`;
}

/** @param {string} key */
export async function adoptDeck(key) {
  const [, id, token] = /^([\w-]+)\.([\w.-]+)$/.exec(key.replace(/\s/g, "")) ?? [];
  try {
    if (id) return keep({ ...(await json("GET", `decks/${id}`, { token })), token });
  } catch (error) {
    if (asProblem(error).code !== "wrong_token") throw error;
  }
  throw new Problem("wrong_deck_token", 403);
}

/**
 * @param {{ id: string, name: string, token?: string }} deck
 * @param {Record<string, string>} [options]
 */
export function downloadPdf({ id, name, token }, options) {
  const paper = /-(US|CA)$/.test(navigator.language) ? "letter" : "a4";
  return download(
    `decks/${id}/pdf?${new URLSearchParams({ locale, paper, ...options })}`,
    token,
    `${name}.pdf`,
  );
}

/** @param {OwnDeck} deck */
export function downloadFile({ id, name, token }) {
  return download(`decks/${id}/file`, token, `${name}.emptyseat`);
}

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export function base64Of(file) {
  return new Promise((resolve, reject) => {
    if (file.size > LARGEST_FILE) return reject(new Problem("file_too_large", 413));
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Problem("unreadable_file", 422));
    reader.readAsDataURL(file);
  });
}
