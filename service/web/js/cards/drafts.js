/** What has been typed for a deck and is not yet on the server. It outlives a reload. */

import { recall, remember } from "../core/storage.js";

/** @typedef {"names" | "families"} Kind */

/**
 * @param {Kind} kind
 * @param {string} deckId
 */
export function draftOf(kind, deckId) {
  return recall("drafts")[`${kind}.${deckId}`];
}

/**
 * @param {Kind} kind
 * @param {string} deckId
 * @param {object} [draft] None drops it.
 */
export function keepDraft(kind, deckId, draft) {
  remember("drafts", { ...recall("drafts"), [`${kind}.${deckId}`]: draft });
}
