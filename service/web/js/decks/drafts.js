/** What has been typed for a deck and is not yet on the server. It outlives a reload. */

import { recall, remember } from "../core/storage.js";

/**
 * @param {string} kind
 * @param {string} deckId
 */
export function draftOf(kind, deckId) {
  return recall("drafts")[`${kind}.${deckId}`];
}

/**
 * @param {string} kind
 * @param {string} deckId
 * @param {object} [draft] None drops it.
 */
export function keepDraft(kind, deckId, draft) {
  remember("drafts", { ...recall("drafts"), [`${kind}.${deckId}`]: draft });
}

/** @param {string} deckId */
export function dropDrafts(deckId) {
  const others = Object.entries(recall("drafts")).filter(([name]) => !name.endsWith(`.${deckId}`));
  remember("drafts", Object.fromEntries(others));
}
