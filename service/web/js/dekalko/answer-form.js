import { h } from "../core/dom.js";
import { Reloadable } from "../core/reloadable.js";
import { bound, form } from "../widgets/fields.js";
import { icon } from "../widgets/icons.js";
import { completions, finished } from "./completion.js";
import { dekalkoText } from "./text/index.js";

/** @import { Screen } from "../core/types.js" */
/** @import { DekalkoView } from "./types.js" */
/** @import { Table } from "../table/table.js" */

const MAX_ANSWER_LENGTH = 80;
/** Table seconds between two keystrokes that are sent. The server takes one every half second at most. */
const KEYSTROKE_SECONDS = 1;

/**
 * The answer to one drawing. Keystrokes are sent as they come, so that slow typing does not
 * lose the race. Letters typed during the redraw are kept, and count from the opening of guessing.
 * @param {Table<DekalkoView>} table
 * @param {() => string[]} words To complete from.
 * @returns {Screen}
 */
export function answerForm(table, words) {
  const { round, showing } = table.view;
  const typed = new Reloadable("answer", `${table.path} ${round} ${showing?.drawer}`, "");
  let announced = "";
  let announcing = false;
  let secondTry = table.view.close_answer !== null;

  async function announce() {
    const { phase, typing_until, deadline, options } = table.view;
    const { now } = table.clock;
    if (announcing || typed.value === announced || !typed.value.trim() || phase !== "guessing") return;
    announced = typed.value;
    const isRecent = typing_until !== null && now < typing_until - options.typing_seconds + KEYSTROKE_SECONDS;
    if (isRecent || table.isDeciding || now > (deadline ?? 0)) return;
    announcing = true;
    await table.send({ type: "typing" });
    announcing = false;
  }

  /** @param {string} answer */
  function give(answer) {
    const isNew = answer.trim() && answer.trim() !== table.view.close_answer?.text;
    if (isNew && table.view.phase === "guessing") table.decide({ type: "guess", text: answer });
  }

  function draw() {
    if (table.view.close_answer && !secondTry) [secondTry, typed.value] = [true, ""];
    announce();
    const closed = table.view.phase !== "guessing";
    const offered = completions(typed.value, words());
    const meant = finished(typed.value, offered);
    const input = {
      ...bound(typed.value, (value) => (typed.value = value)),
      type: "text",
      maxlength: MAX_ANSWER_LENGTH,
      placeholder: dekalkoText().answerHere,
      autocapitalize: "none",
      enterkeyhint: "send",
      "aria-label": dekalkoText().yourAnswer,
      "data-focus": true,
    };
    const giveUp = () => table.decide({ type: "give_up" });
    /** @param {string} word */
    const offer = (word) =>
      h(
        "button.offer",
        {
          key: word,
          type: "button",
          class: word === meant && "meant",
          disabled: closed,
          onclick: () => give(word),
        },
        word,
      );
    return form(
      "form.answer",
      () => give(meant),
      h(
        "div.answer-line",
        null,
        h("input", input),
        h(
          "button.button.primary",
          { disabled: closed, "aria-label": dekalkoText().send, "data-move": "guess" },
          icon("next"),
        ),
      ),
      h(
        "div.offers",
        null,
        offered.map(offer),
        !offered.length &&
          h(
            "button.quiet",
            { type: "button", disabled: closed, "data-move": "give_up", onclick: giveUp },
            dekalkoText().giveUp,
          ),
      ),
    );
  }

  return { draw };
}
