import { report } from "./problems.js";
import { redraw } from "./redraw.js";

/** Work behind a button. A second tap while it runs does nothing. */
export class Task {
  busy = false;

  /**
   * @param {() => Promise<unknown>} work
   * @param {(error: unknown) => void} [failed]
   */
  async run(work, failed = report) {
    if (this.busy) return;
    this.busy = true;
    redraw();
    try {
      await work();
    } catch (error) {
      failed(error);
    } finally {
      this.busy = false;
      redraw();
    }
  }
}

/**
 * Runs `work` now, or once more after the run in progress: however fast the changes come, the server
 * has one request at a time, and the last change is never left out.
 * @param {() => Promise<unknown>} work
 */
export function oneAtATime(work) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await work().catch(report);
    }
    running = false;
  };
}
