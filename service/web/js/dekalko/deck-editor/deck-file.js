/** A deck's downloaded file, brought back. */

import { Problem } from "../../core/api.js";
import { base64Of, createDeck } from "../../decks/own-decks.js";
import { wordsOf } from "./photo-cards.js";
import { uploadTo } from "./upload.js";

/** @import { PhotoCard } from "./photo-cards.js" */
/** @import { NewPhoto } from "./upload.js" */

const FORMAT_VERSION = 1;
const ZIP_INDEX_BYTES = 500_000;
const ZIP_ENTRY = { signature: 0x04034b50, headerBytes: 30 };

/**
 * A photo deck goes up card by card, since a large one would not fit in a request.
 * @param {File} file
 */
export async function openDeckFile(file) {
  const unpacked = await photoDeckIn(file);
  if (unpacked) {
    const deck = await createDeck({ game: "dekalko", name: unpacked.name });
    await uploadTo(deck).add(unpacked.photos);
    return deck;
  }
  // Someone may have zipped the deck anew, in a way that only the server reads. A zip ends with its files' names.
  const holdsPhotos = (await file.slice(-ZIP_INDEX_BYTES).text()).includes("deck.json");
  return holdsPhotos ? createDeck({ game: "dekalko", file: await base64Of(file) }) : null;
}

/**
 * @param {File} file
 * @returns {Promise<{ name: string, photos: NewPhoto[] } | null>} Null unless it is as the server writes one.
 */
async function photoDeckIn(file) {
  const parts = await storedParts(file).catch(() => {
    throw new Problem("unreadable_file", 422);
  });
  try {
    /** @type {{ version: number, name: string, cards: PhotoCard[] }} */
    const { version, name, cards } = JSON.parse((await parts.get("deck.json")?.text()) ?? "");
    const photos = [];
    for (const card of cards) {
      const [image, lines] = [parts.get(`photos/${card.id}.webp`), parts.get(`contours/${card.id}.bin`)];
      const words = { ...wordsOf(card), contours: lines && (await base64Of(lines)) };
      if (image) photos.push({ source: words.label, image, words });
    }
    return version === FORMAT_VERSION && photos.length === cards.length ? { name, photos } : null;
  } catch {
    return null; // the server will say what is wrong with it
  }
}

/**
 * The uncompressed files at the start of a zip. Safari can inflate only from 16.4.
 * @param {File} file
 */
async function storedParts(file) {
  /** @type {Map<string, Blob>} */
  const parts = new Map();
  /** @type {(start: number, length: number) => Promise<ArrayBuffer>} */
  const bytes = (start, length) => file.slice(start, start + length).arrayBuffer();
  for (let at = 0; at + ZIP_ENTRY.headerBytes <= file.size;) {
    const header = new DataView(await bytes(at, ZIP_ENTRY.headerBytes));
    if (header.getUint32(0, true) !== ZIP_ENTRY.signature || header.getUint16(8, true) !== 0) break;
    const [size, nameLength] = [header.getUint32(18, true), header.getUint16(26, true)];
    const name = new TextDecoder().decode(await bytes(at + ZIP_ENTRY.headerBytes, nameLength));
    const start = at + ZIP_ENTRY.headerBytes + nameLength + header.getUint16(28, true);
    parts.set(name, new Blob([await bytes(start, size)]));
    at = start + size;
  }
  return parts;
}
