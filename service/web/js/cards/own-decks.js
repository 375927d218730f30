/** The decks that this browser made or was given the key to, and the requests that they share. */

import { json, objectUrl, Problem, request } from "../core/api.js";
import { locale } from "../core/language.js";
import { asProblem } from "../core/problems.js";
import { recall, remember } from "../core/storage.js";

/** @import { OwnDeck } from "../core/storage.js" */
/** @import { GameName } from "../core/types.js" */

/** @typedef {{ id: string, labels: Record<string, string> }} PhotoCard */
/** @typedef {{ id: string, game: GameName, name: string, cards: PhotoCard[], families: string[][] }} Deck */

/** As base64, this is about all that a server takes by default. */
const LARGEST_FILE = 17_500_000;

/** @param {string | undefined} id */
export function ownDeck(id) {
  return recall("decks").find((deck) => deck.id === id);
}

/** @param {OwnDeck} deck */
function keep({ id, token, game, name }) {
  forget(id);
  remember("decks", [...recall("decks"), { id, token, game, name }]);
  return { id, token, game, name };
}

/** @param {string} id */
function forget(id) {
  remember(
    "decks",
    recall("decks").filter((deck) => deck.id !== id),
  );
}

/** @param {{ game: GameName, name: string } & Record<string, unknown>} body */
export async function createDeck(body) {
  return keep(await json("POST", "decks", { body }));
}

/**
 * @param {OwnDeck} deck
 * @returns {Promise<Deck>}
 */
export async function readDeck({ id, token }) {
  try {
    return await json("GET", `decks/${id}`, { token });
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
export async function downloadPdf({ id, name, token }, options) {
  const paper = /-(US|CA)$/.test(navigator.language) ? "letter" : "a4";
  const link = document.createElement("a");
  link.href = await objectUrl(
    "GET",
    `decks/${id}/pdf?${new URLSearchParams({ locale, paper, ...options })}`,
    { token },
  );
  link.download = `${name}.pdf`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * @param {File} file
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
