import { h } from "../core/dom.js";
import { Reloadable } from "../core/reloadable.js";
import { bound, form } from "../widgets/fields.js";
import { icon } from "../widgets/icons.js";
import { completions } from "./completion.js";
import { dekalkoText } from "./text/index.js";

/** @import { Screen } from "../core/types.js" */
/** @import { DekalkoView } from "./types.js" */
/** @import { Table } from "../table/table.js" */

const MAX_ANSWER_LENGTH = 80;

/**
 * The one answer to one drawing. The first keystroke is sent at once, so that slow typing does not
 * lose the race. Letters typed during the redraw are kept, and count from the opening of guessing.
 * @param {Table<DekalkoView>} table
 * @param {() => string[]} words To complete from.
 * @returns {Screen}
 */
export function answerForm(table, words) {
  const { round, showing } = table.view;
  const typed = new Reloadable("answer", `${table.path} ${round} ${showing?.drawer}`, "");
  let announced = false;

  function announce() {
    if (announced || !typed.value.trim() || table.view.phase !== "guessing") return;
    announced = true;
    if (table.view.typing_until === null) table.send({ type: "typing" });
  }

  /** @param {string} answer */
  function give(answer) {
    if (answer.trim() && table.view.phase === "guessing") table.decide({ type: "guess", text: answer });
  }

  function draw() {
    announce();
    const closed = table.view.phase !== "guessing";
    const offered = completions(typed.value, words());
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
    return form(
      "form.answer",
      () => give(typed.value),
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
        offered.map((word) =>
          h("button.offer", { key: word, type: "button", disabled: closed, onclick: () => give(word) }, word),
        ),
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
