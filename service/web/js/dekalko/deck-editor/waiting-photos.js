/**
 * Photos that wait for their upload, in IndexedDB so that they outlive a reload.
 * Where it is blocked or full, these functions do nothing, and the upload goes on from memory.
 */

/**
 * @typedef {object} WaitingPhoto
 * @property {string} id Sorts in the order of sending, and is the request's idempotency key.
 * @property {string} source What to call it in a message.
 * @property {Blob} image
 * @property {CardWords} words
 */

/**
 * @typedef {object} CardWords What goes to the server with a photo.
 * @property {string} locale
 * @property {string} [label]
 * @property {string} [file_name] In place of a label.
 * @property {string} [translation]
 * @property {string[]} [accepted]
 * @property {string} [contours] The lines that the card had before, as base64.
 */

const STORE = "waiting-photos";

/**
 * @param {string} deckId
 * @param {WaitingPhoto[]} photos
 */
export function storeWaiting(deckId, photos) {
  return inStore((store) => photos.map((photo) => store.put(photo, [deckId, photo.id]))[0]);
}

/**
 * @param {string} deckId
 * @returns {Promise<WaitingPhoto[]>}
 */
export async function readWaiting(deckId) {
  return (await inStore((store) => store.getAll(allOf(deckId)))) ?? [];
}

/**
 * @param {string} deckId
 * @param {string} [id] None for all the deck's.
 */
export function dropWaiting(deckId, id) {
  return inStore((store) => store.delete(id ? [deckId, id] : allOf(deckId)));
}

/**
 * An array sorts after any string.
 * @param {string} deckId
 */
function allOf(deckId) {
  return IDBKeyRange.bound([deckId], [deckId, []]);
}

/**
 * @param {(store: IDBObjectStore) => IDBRequest | undefined} work
 * @returns {Promise<any>} The request's result, once it is committed.
 */
async function inStore(work) {
  /** @type {IDBDatabase | undefined} */
  let database;
  try {
    const opening = indexedDB.open("emptyseat", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    await new Promise((onsuccess, onerror) => Object.assign(opening, { onsuccess, onerror }));
    database = opening.result;
    const transaction = database.transaction(STORE, "readwrite");
    const request = work(transaction.objectStore(STORE));
    await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
    return request?.result;
  } catch {
    return undefined;
  } finally {
    database?.close();
  }
}
