/** A table on a shared screen. It shows only what every seat may see, and follows the table's rematches. */

import { json, persistently } from "../core/api.js";
import { text } from "../core/language.js";
import { asProblem, explain } from "../core/problems.js";
import { Task } from "../core/task.js";
import { Table } from "../table/table.js";
import { deadEnd, page, waiting } from "../widgets/page.js";
import { screenOf } from "./table.js";

/** @import { Problem } from "../core/api.js" */
/** @import { Screen, Seating } from "../core/types.js" */

/**
 * @param {string} id
 * @param {string} invite
 * @returns {Screen}
 */
export function watchScreen(id, invite) {
  const task = new Task();
  /** @type {{ table: Table<any>, screen: Screen } | undefined} */
  let watched;
  /** @type {Problem | undefined} */
  let problem;
  let closed = false;

  /** @type {(path: string, token: string) => Promise<Seating>} */
  const post = (path, token) =>
    persistently(
      () => json("POST", path, { token }),
      () => !closed,
    );

  /** @param {() => Promise<Seating>} enter */
  function watch(enter) {
    const work = async () => {
      let { token, table: state } = await enter();
      while (state.rematch) ({ token, table: state } = await post(`tables/${state.id}/rematch`, token));
      if (closed) return;
      watched?.screen.close?.();
      const table = new Table({ id: state.id, token, game: state.choices.game });
      watched = { table, screen: screenOf(table, state.id === id ? invite : undefined) };
    };
    task.run(work, (error) => (problem = asProblem(error)));
  }

  function draw() {
    if (problem || !watched) {
      return page({ title: text.common.product }, problem ? deadEnd(explain(problem)) : waiting());
    }
    const { table, screen } = watched;
    if (table.known && table.state.rematch && !table.showsReplay) {
      watch(() => post(`${table.path}/rematch`, table.token));
    }
    return screen.draw();
  }

  function close() {
    closed = true;
    watched?.screen.close?.();
  }

  watch(() => post(`tables/${id}/spectators`, invite));
  return { draw, close };
}
