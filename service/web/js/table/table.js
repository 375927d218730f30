import { json, persistently, randomKey, request } from "../core/api.js";
import { gameNamed } from "../core/games.js";
import { text } from "../core/language.js";
import { asProblem, report } from "../core/problems.js";
import { redraw } from "../core/redraw.js";
import { Task } from "../core/task.js";
import { Clock } from "./clock.js";
import { Connection } from "./connection.js";
import { isTaken } from "./players.js";
import { forgetSeat, heldSeat, playAgain, updateSeat } from "./seats.js";

/** @import { Problem } from "../core/api.js" */
/** @import { HeldSeat } from "../core/storage.js" */
/** @import { Move, TableView } from "../core/types.js" */

/**
 * A table as one seat or a spectator sees it, kept up to date.
 * @template {{ step: number }} View
 */
export class Table {
  clock = new Clock();
  /** Starting, pausing and rematching. */
  task = new Task();
  connected = true;
  closed = false;
  /** A step of a replay, and no live table. */
  isPast = false;
  showsReplay = false;
  /** @type {Problem | null} Why this seat is gone for good. */
  refusal = null;
  /** @type {TableView<View> | null} */
  #state = null;
  /** @type {Connection | null} */
  #connection = null;
  /** @type {Promise<unknown>} Moves leave in the order in which they were made. */
  #outbox = Promise.resolve();
  /** @type {Set<number>} The steps whose deciding move is on its way. */
  #deciding = new Set();
  #held;

  /** @param {Pick<HeldSeat, "id" | "token" | "game">} held */
  constructor(held) {
    this.#held = held;
    this.path = `tables/${held.id}`;
    this.token = held.token;
    this.game = gameNamed(held.game);
  }

  get known() {
    return this.#state !== null;
  }

  get state() {
    if (!this.#state) throw new Error("The table has not been heard from yet.");
    return this.#state;
  }

  get view() {
    return this.state.view;
  }

  get seat() {
    return this.state.seat;
  }

  get isWatching() {
    return this.state.spectator;
  }

  get isHost() {
    return this.seat === this.state.host;
  }

  /** May start, pause and resume the game. */
  get mayLead() {
    return this.isHost || (!this.isWatching && this.state.seats[this.state.host].away);
  }

  get isSolo() {
    const { status, seats } = this.state;
    return !this.isWatching && status !== "waiting" && seats.filter(isTaken).length === 1;
  }

  /** Of the server's own. */
  get hasBots() {
    return this.state.seats.some(({ kind, program }) => kind === "bot" && !program);
  }

  get isDeciding() {
    return this.#deciding.has(this.view.step);
  }

  /** @param {number} seat */
  nameOf(seat) {
    return this.state.seats[seat].name || text.table.seat(seat + 1);
  }

  /**
   * A name for a sentence; null stands for "you".
   * @param {number} seat
   */
  who(seat) {
    return seat === this.seat ? null : this.nameOf(seat);
  }

  connect() {
    this.#connection?.close();
    let knownAtOpening = this.#state;
    this.#connection = new Connection(this.path, this.token, {
      opening: () => (knownAtOpening = this.#state),
      heard: (state) => {
        this.connected = true;
        this.#take(state, knownAtOpening);
      },
      lost: () => {
        this.connected = false;
        redraw();
      },
      refused: (problem) => {
        this.refusal = problem;
        if (problem.code !== "api_key_required" && this.#isHeld) forgetSeat(this.#held.id);
        redraw();
      },
    });
  }

  leave() {
    if (this.#isHeld) this.#connection?.leave();
    else this.#connection?.close();
  }

  close() {
    this.closed = true;
    this.leave();
  }

  /**
   * Send a move until it is answered: its key makes it count once. A move that comes after play has
   * moved on is dropped without a word, since the screen already shows what came first.
   * @param {Move} move
   * @returns {Promise<boolean>} Whether it was played.
   */
  send(move) {
    const headers = { "Idempotency-Key": randomKey() };
    const options = { headers, body: { ...move, step: this.view.step } };
    const post = () => this.#post("moves", options);
    const played = this.#outbox.then(async () => {
      try {
        await persistently(post, () => !this.closed);
        return true;
      } catch (error) {
        if (!["too_late", "game_over"].includes(asProblem(error).code)) report(error);
        return false;
      }
    });
    this.#outbox = played;
    return played;
  }

  /**
   * Send the move that ends this seat's part in the present step. A double tap sends one.
   * @param {Move} move
   */
  async decide(move) {
    if (this.isDeciding) return;
    const { step } = this.view;
    this.#deciding.add(step);
    redraw();
    await this.send(move);
    this.#deciding.delete(step);
    redraw();
  }

  /** @param {"start" | "pause" | "resume"} order */
  order(order) {
    return this.task.run(() => this.#post(order));
  }

  /** Have the bots play the rest of this step at once. */
  skip() {
    return this.task.run(() => this.#post("skip", { body: { step: this.view.step } }));
  }

  /** @param {number} seat Someone else's. */
  free(seat) {
    return this.task.run(() => request("DELETE", `${this.path}/seats/${seat}`, { token: this.token }));
  }

  giveUp() {
    return this.#leaveForGood(`${this.path}/seats/${this.seat}`);
  }

  closeForAll() {
    return this.#leaveForGood(this.path);
  }

  /** @param {boolean} shown */
  showReplay(shown) {
    this.showsReplay = shown;
    scrollTo(0, 0);
    redraw();
  }

  /** @param {object} [choices] The game's own fields of the request. */
  rematch(choices) {
    return this.task.run(() => playAgain({ token: this.token, table: this.state }, choices));
  }

  /** One browser may hold a seat at a table, and watch that table in another window. */
  get #isHeld() {
    return heldSeat(this.#held.id)?.token === this.token;
  }

  /** @param {string} path What to delete. */
  #leaveForGood(path) {
    return this.task.run(async () => {
      await request("DELETE", path, { token: this.token });
      this.#connection?.close();
      forgetSeat(this.#held.id);
      location.replace("#/");
    });
  }

  /**
   * @param {string} route
   * @param {import("../core/api.js").Options} [options]
   */
  async #post(route, options) {
    const known = this.#state;
    this.#take(await json("POST", `${this.path}/${route}`, { ...options, token: this.token }), known);
  }

  /**
   * Versions settle only a race between two answers. An answer to what was asked after the last news is
   * the later one whatever its version, which goes back when the server is restored from a backup.
   * @param {TableView<View>} state
   * @param {TableView<View> | null} knownWhenAsked
   */
  #take(state, knownWhenAsked) {
    const known = this.#state;
    const overtaken = known && known !== knownWhenAsked && state.version < known.version;
    if (this.closed || overtaken) return redraw();
    if (state.status !== known?.status && this.#isHeld) {
      const others = state.seats.filter(({ seat, kind }) => seat !== state.seat && kind !== "empty");
      updateSeat(state.id, { over: state.status === "over", others: others.map(({ name }) => name) });
    }
    this.#state = state;
    this.clock.set(state.now, state.choices.speed, state.status === "playing");
    redraw();
  }
}
