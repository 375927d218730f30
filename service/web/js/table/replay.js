/** A finished game, step by step, on the game's own board. */

import { json } from "../core/api.js";
import { h } from "../core/dom.js";
import { text } from "../core/language.js";
import { redraw } from "../core/redraw.js";
import { oneAtATime } from "../core/task.js";
import { icon } from "../widgets/icons.js";
import { waiting } from "../widgets/page.js";
import { Table } from "./table.js";

/** @import { Board } from "../core/games.js" */
/** @import { TableView } from "../core/types.js" */

/**
 * The table as a spectator saw it at one step. Its time stands still.
 * @extends {Table<any>}
 */
class PastTable extends Table {
  isPast = true;
  /** @type {TableView<any>} */
  #state;

  /** @param {Table<any>} finished */
  constructor({ state, token, game }) {
    super({ id: state.id, token, game: game.id });
    this.#state = { ...state, seat: -1, spectator: true, view: null };
  }

  get state() {
    return this.#state;
  }

  /** @param {any} view */
  show(view) {
    this.#state = { ...this.#state, view };
    this.clock.set(view.deadline ?? 0, 1, false);
  }
}

/**
 * @param {Table<any>} table Finished.
 * @returns {Board}
 */
export function replay(table) {
  const past = new PastTable(table);
  const board = table.game.board(past);
  let steps = 1;
  let wanted = 0;
  let way = 1;

  const load = oneAtATime(async () => {
    for (let asked = wanted; asked === wanted; asked = wanted += way) {
      const answer = await json("GET", `${table.path}/replay?step=${asked}`, { token: table.token });
      steps = answer.steps;
      if (asked !== wanted) return;
      if (asked === steps - 1 || (table.game.isWorthReplaying?.(answer.view) ?? true)) {
        past.show(answer.view);
        return redraw();
      }
      if (asked === 0) way = 1;
    }
  });

  /** @param {number} step */
  function goTo(step) {
    if (step < 0 || step >= steps) return;
    [way, wanted] = [step < wanted ? -1 : 1, step];
    load();
  }

  function controls() {
    const words = text.replay;
    /** @type {(label: string, by: number) => object} Never disabled, which would drop the keyboard's focus. */
    const stepper = (label, by) => ({
      "aria-label": label,
      title: label,
      "aria-disabled": wanted + by < 0 || wanted + by >= steps,
      onclick: () => goTo(wanted + by),
    });
    const slider = {
      type: "range",
      max: steps - 1,
      ".value": `${wanted}`,
      "aria-label": words.position,
      oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) => goTo(target.valueAsNumber),
    };
    return h(
      "nav.replay-bar",
      { "aria-label": words.title },
      h("button.round", stepper(words.earlier, -1), icon("back")),
      h("input", slider),
      h("button.round", { ...stepper(words.later, 1), "data-focus": true }, icon("next")),
    );
  }

  load();
  return {
    draw: () => [controls(), past.view ? h("div.past", null, board.draw()) : waiting()],
    subtitle: () => [text.replay.title, past.view && board.subtitle()].filter(Boolean).join(" · "),
    close: () => board.close?.(),
  };
}
