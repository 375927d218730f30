import { pause, request } from "../core/api.js";
import { asProblem } from "../core/problems.js";
import { eventsOf } from "./events.js";

/** @import { Problem } from "../core/api.js" */

const PRESENCE_MILLISECONDS = 3000;
const LONGEST_SILENCE_MILLISECONDS = 40_000;
const RETRY_MILLISECONDS = 1000;

/**
 * @typedef {object} Listener
 * @property {() => void} opening A stream is being asked for.
 * @property {(table: any) => void} heard
 * @property {() => void} lost The link is down, and is being tried again.
 * @property {(problem: Problem) => void} refused The seat is gone for good.
 */

/** A seat's event stream, opened again whenever it breaks, and the "still here" that goes with it. */
export class Connection {
  #path;
  #token;
  #listener;
  #stream = new AbortController();
  #heardAt = performance.now();
  #open = true;
  #timer;

  /**
   * @param {string} path
   * @param {string} token
   * @param {Listener} listener
   */
  constructor(path, token, listener) {
    this.#path = path;
    this.#token = token;
    this.#listener = listener;
    this.#timer = setInterval(() => this.#sayStillHere(), PRESENCE_MILLISECONDS);
    this.#follow();
  }

  close() {
    this.#open = false;
    this.#stream.abort();
    clearInterval(this.#timer);
  }

  /** Close, and spare the others the wait for this seat's silence to be noticed. */
  leave() {
    if (!this.#open) return;
    this.close();
    request("DELETE", `${this.#path}/presence`, { token: this.#token, keepalive: true }).catch(asProblem);
  }

  async #follow() {
    while (this.#open) {
      try {
        await this.#listen();
      } catch (error) {
        const problem = asProblem(error);
        if (this.#open && !problem.isPassing && problem.status < 500) {
          this.close();
          this.#listener.refused(problem);
        }
      }
      if (this.#open) this.#listener.lost();
      await pause(RETRY_MILLISECONDS);
    }
  }

  async #listen() {
    this.#stream = new AbortController();
    this.#heardAt = performance.now();
    this.#listener.opening();
    const options = { token: this.#token, signal: this.#stream.signal };
    for await (const data of eventsOf(await request("GET", `${this.#path}/events?heartbeat=true`, options))) {
      this.#heardAt = performance.now();
      if (data && this.#open) this.#listener.heard(JSON.parse(data));
    }
  }

  /** A dead network leaves a stream looking open, so any doubt about it opens a new one. */
  async #sayStillHere() {
    const stream = this.#stream;
    if (performance.now() - this.#heardAt > LONGEST_SILENCE_MILLISECONDS) stream.abort();
    const signal = AbortSignal.timeout(3 * PRESENCE_MILLISECONDS);
    await request("POST", `${this.#path}/presence`, { token: this.#token, signal }).catch(() =>
      stream.abort(),
    );
  }
}
