import { randomKey } from "../../core/api.js";
import { asProblem } from "../../core/problems.js";
import { redraw } from "../../core/redraw.js";
import { addPhoto } from "./photo-cards.js";
import { dropWaiting, readWaiting, storeWaiting } from "./waiting-photos.js";

/** @import { Problem } from "../../core/api.js" */
/** @import { OwnDeck } from "../../core/storage.js" */
/** @import { PhotoCard } from "./photo-cards.js" */
/** @import { WaitingPhoto } from "./waiting-photos.js" */
/** @typedef {Omit<WaitingPhoto, "id">} NewPhoto */

/** @type {Map<string, Upload>} */
const uploads = new Map();

/**
 * A deck's one upload. It takes up what an earlier visit left, and goes on when its screen closes.
 * @param {OwnDeck} deck
 */
export function uploadTo(deck) {
  const upload = uploads.get(deck.id) ?? new Upload(deck);
  uploads.set(deck.id, upload);
  return upload;
}

export class Upload {
  /** @type {WaitingPhoto[]} */
  waiting = [];
  done = 0;
  /** @type {{ source: string, problem: Problem }[]} */
  refused = [];
  /** @type {Problem | null} Why the waiting photos are held back. */
  stoppedBy = null;
  /** @type {(card: PhotoCard) => void} */
  added = () => {};
  #deck;
  #sending = false;
  #restored;

  /** @param {OwnDeck} deck */
  constructor(deck) {
    this.#deck = deck;
    this.#restored = readWaiting(deck.id).then((photos) => {
      this.waiting.push(...photos);
      this.send();
    });
  }

  /** @param {NewPhoto[]} photos */
  async add(photos) {
    const batch = `${Date.now()}-${randomKey()}`;
    const queued = photos.map((photo, index) => ({
      ...photo,
      id: `${batch}-${`${index}`.padStart(5, "0")}`,
    }));
    await this.#restored;
    await storeWaiting(this.#deck.id, queued);
    if (!this.waiting.length) [this.done, this.refused] = [0, []];
    this.waiting.push(...queued);
    this.send();
  }

  /** Also tries again after a stop. */
  async send() {
    if (this.#sending) return;
    [this.#sending, this.stoppedBy] = [true, null];
    while (this.waiting.length && !this.stoppedBy) {
      redraw();
      await this.#sendOne(this.waiting[0]);
    }
    this.#sending = false;
    redraw();
  }

  /** After a stop. */
  giveUp() {
    [this.waiting, this.stoppedBy] = [[], null];
    dropWaiting(this.#deck.id);
    redraw();
  }

  /** @param {WaitingPhoto} photo */
  async #sendOne({ id, source, image, words }) {
    try {
      const card = await addPhoto(this.#deck, image, words, id);
      this.added(card);
    } catch (error) {
      const problem = asProblem(error);
      // Only these can be about the photo itself. Anything else would refuse the next one too.
      if (![413, 422, 500].includes(problem.status)) {
        this.stoppedBy = problem;
        return;
      }
      this.refused.push({ source, problem });
    }
    await dropWaiting(this.#deck.id, id);
    this.waiting.shift();
    this.done += 1;
  }
}
