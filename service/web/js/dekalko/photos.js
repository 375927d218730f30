import { objectUrl, persistently, reachable } from "../core/api.js";
import { report } from "../core/problems.js";
import { redraw } from "../core/redraw.js";
import { frameAroundPhoto } from "./frame.js";

/** @import { Frame } from "./frame.js" */
/** @typedef {{ url: string, frame: Frame }} Photo */

/** Photos that need a token, each fetched once, when a screen first asks for it. */
export class Photos {
  /** @type {Map<string, Photo | null>} */
  #loaded = new Map();
  #closed = false;

  /**
   * @param {string} path
   * @param {string} token
   * @returns {Photo | null} Null until it has come, which draws the page again.
   */
  get(path, token) {
    if (!this.#loaded.has(path)) {
      this.#loaded.set(path, null);
      this.#load(path, token).catch((error) => this.#closed || report(error));
    }
    return this.#loaded.get(path) ?? null;
  }

  close() {
    this.#closed = true;
    for (const photo of this.#loaded.values()) if (photo) URL.revokeObjectURL(photo.url);
  }

  /**
   * @param {string} path
   * @param {string} token
   */
  async #load(path, token) {
    const image = new Image();
    image.src = await persistently(
      () => objectUrl("GET", path, { token }),
      () => !this.#closed,
    );
    await reachable(() => image.decode());
    this.#loaded.set(path, { url: image.src, frame: frameAroundPhoto(image) });
    redraw();
  }
}
