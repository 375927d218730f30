/** A deck's downloaded file, brought back. */

import { Problem } from "../core/api.js";
import { locale } from "../core/language.js";
import { asProblem } from "../core/problems.js";
import { base64Of, createDeck, wordsOf } from "./own-decks.js";
import { uploadTo } from "./upload.js";

/** @import { PhotoCard } from "./own-decks.js" */
/** @import { NewPhoto } from "./upload.js" */

const FORMAT_VERSION = 1;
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
  const content = await base64Of(file);
  return createDeck({ game: "diego", locale, file: content }).catch((error) => {
    // Someone may have zipped a photo deck anew, in a way that only the server reads.
    if (!["not_a_diego_deck", "file_too_large", "invalid_request"].includes(asProblem(error).code))
      throw error;
    return createDeck({ game: "dekalko", file: content });
  });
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
    const photos = cards.flatMap((card) => {
      const [image, words] = [parts.get(`photos/${card.id}.webp`), wordsOf(card)];
      return image ? { source: words.label, image, words } : [];
    });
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
