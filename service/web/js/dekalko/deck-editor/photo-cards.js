import { json } from "../../core/api.js";
import { locale } from "../../core/language.js";
import { base64Of } from "../../decks/own-decks.js";

/** @import { OwnDeck } from "../../core/storage.js" */
/** @import { CardWords } from "./waiting-photos.js" */

/**
 * @typedef {object} PhotoCard
 * @property {string} id
 * @property {Record<string, string>} labels
 * @property {string[]} accepted
 * @property {string[]} own_accepted Those that the vocabulary did not add.
 * @property {boolean} named
 */

export const MOST_ACCEPTED = 20;

/**
 * @param {OwnDeck} deck
 * @param {Blob} image
 * @param {CardWords} words
 * @param {string} key Sent again with the same one, the photo is added once.
 * @returns {Promise<PhotoCard>}
 */
export async function addPhoto({ id, token }, image, words, key) {
  const body = { image: await base64Of(image), ...words };
  return json("POST", `decks/${id}/cards`, { token, body, headers: { "Idempotency-Key": key } });
}

/**
 * What makes the same card again. Answers past the limit are the vocabulary's, which adds them anew.
 * @param {PhotoCard} card
 * @returns {CardWords & { label: string }}
 */
export function wordsOf({ labels, accepted }) {
  const translation = labels[locale === "fr" ? "en" : "fr"];
  return { label: labels[locale], locale, translation, accepted: accepted.slice(0, MOST_ACCEPTED) };
}
