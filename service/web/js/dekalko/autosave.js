import { oneAtATime } from "../core/task.js";
import { toLayout } from "./strokes.js";

/** @import { DekalkoView } from "./types.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Pad } from "./pad.js" */

/** A line that is never lifted must still be there when the time runs out. */
const MID_LINE_MILLISECONDS = 1500;

/** @param {Table<DekalkoView>} table */
export function mayTrace({ view, seat }) {
  return view.phase === "tracing" && view.covers[seat] === null;
}

/**
 * Keeps the server's copy of a tracing up to date, by sending only what it lacks.
 * @param {Table<DekalkoView>} table
 * @param {() => Pad} pad
 * @returns {(settled: boolean) => void} To call at each change.
 */
export function autosave(table, pad) {
  const { round } = table.view;
  let savedAt = performance.now();
  const save = oneAtATime(async () => {
    if (!mayTrace(table) || table.isDeciding || table.view.round !== round) return;
    const saved = table.view.strokes.map((stroke) => JSON.stringify(stroke));
    const strokes = toLayout(pad().ink);
    const firstChange = strokes.findIndex((stroke, index) => JSON.stringify(stroke) !== saved[index]);
    if (firstChange < 0 && strokes.length === saved.length) return;
    const keep = firstChange < 0 ? strokes.length : firstChange;
    await table.send({ type: "draw", keep, strokes: strokes.slice(keep) });
  });
  return (settled) => {
    if (!settled && performance.now() - savedAt < MID_LINE_MILLISECONDS) return;
    savedAt = performance.now();
    save();
  };
}
