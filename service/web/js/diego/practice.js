/** The control sheet's word on what a pupil has mastered, and the way to practise the rest. */

import { json } from "../core/api.js";
import { h } from "../core/dom.js";
import { locale } from "../core/language.js";
import { sitDown } from "../table/seats.js";
import { icon } from "../widgets/icons.js";
import { diegoText } from "./text/index.js";
import { topicTitle } from "./topics.js";
import { keepReview, weakPointsOf } from "./weak-points.js";

/** @import { DiegoView, Review, WeakPoint } from "./types.js" */
/** @import { Table } from "../table/table.js" */

/**
 * @param {Table<DiegoView>} table
 * @param {Review} review
 */
export function practicePanel(table, review) {
  const words = diegoText().control;
  const { name } = table.state.seats[table.seat];
  keepReview(table.state.id, name, review);
  const weakPoints = weakPointsOf(name);
  if (!review.mastered.length && !weakPoints.length) return null;
  return h(
    "section.practice",
    null,
    review.mastered.length > 0 && [
      h("h3", null, icon("crown"), words.mastered),
      h(
        "ul.topics.mastered",
        { key: "mastered" },
        review.mastered.map((topic) =>
          h("li.topic", { "data-topic": topic }, icon("right"), topicTitle(topic)),
        ),
      ),
    ],
    weakPoints.length > 0 && [
      h("h3", null, icon("target"), words.toPractise),
      h(
        "ul.topics.to-practise",
        null,
        weakPoints.map(({ topic, streak }) =>
          h(
            "li.topic",
            { "data-topic": topic },
            topicTitle(topic),
            streak > 0 && h("small", null, words.oneMore),
          ),
        ),
      ),
      h("p.hint", null, words.howToMaster),
      h(
        "button.button.sunny",
        { onclick: () => practise(table, weakPoints), "aria-busy": table.task.busy },
        icon("target"),
        words.practise,
      ),
    ],
  );
}

/**
 * Practice is one pupil's own. Friends are not brought along, and a game already begun is not rejoined.
 * @param {Table<DiegoView>} table
 * @param {WeakPoint[]} practice
 */
function practise(table, practice) {
  if (table.isSolo && !table.state.rematch) return table.rematch({ practice });
  const { level, school_level, options } = /** @type {Record<string, any>} */ (table.state.choices);
  const { name } = table.state.seats[table.seat];
  const body = { game: table.game.id, name, locale, level, school_level, options, practice, start: true };
  return table.task.run(async () => sitDown(await json("POST", "tables", { body })));
}
