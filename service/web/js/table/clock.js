/** Table time, carried forward from the server's last word. The device's own date plays no part. */
export class Clock {
  #then = 0;
  #heardAt = 0;
  #speed = 1;
  #running = false;

  /**
   * @param {number} now
   * @param {number} speed
   * @param {boolean} running
   */
  set(now, speed, running) {
    this.#then = now;
    this.#heardAt = performance.now();
    this.#speed = speed;
    this.#running = running;
  }

  get now() {
    return this.#then + (this.#running ? ((performance.now() - this.#heardAt) / 1000) * this.#speed : 0);
  }

  /** @param {number} time */
  secondsUntil(time) {
    return Math.max(0, time - this.now) / this.#speed;
  }

  /**
   * How much of a span has gone by, from 0 to 1.
   * @param {number} since
   * @param {number} until
   */
  shareOf(since, until) {
    return until > since ? Math.min(1, Math.max(0, (this.now - since) / (until - since))) : 1;
  }
}
