/** What the teacher's page shows of the pupils' games. */

import { h } from "../../core/dom.js";
import { listed } from "../../core/language.js";
import { pairOfCards } from "../card.js";
import { adviceOn, topicTitle } from "../topics.js";
import { classText } from "./text.js";

/** @import { Content } from "../../core/dom.js" */

/**
 * @typedef {object} Pupil
 * @property {string} name
 * @property {{ status: "playing" | "away" | "finished", result: Result | null }[]} games
 * @property {string[]} misconceptions
 */
/** @typedef {{ score: number, right_calls: number, mistakes: unknown[] }} Result */
/** @typedef {{ name: string, pupils: string[], mastered_by: string[], example: string[] }} Misconception */

/** @param {Pupil[]} pupils */
export function pupilsPanel(pupils) {
  const words = classText();
  const finished = pupils.filter(({ games }) => games.some(({ result }) => result)).length;
  return h(
    "section.panel",
    null,
    h("h2", null, words.pupils),
    h(
      "p.lead",
      { role: "status" },
      pupils.length ? words.finished(finished, pupils.length) : words.nobodyYet,
    ),
    pupils.length > 0 && h("ul.pupils", null, pupils.map(pupilLine)),
  );
}

/** @param {Pupil} pupil */
function pupilLine({ name, games, misconceptions }) {
  const words = classText();
  const { status } = games[games.length - 1];
  const result = games.flatMap((game) => game.result ?? []).pop();
  return h(
    "li",
    { key: name, class: status },
    h("strong", null, name),
    h("span.status", null, words.status[status], games.length > 1 && ` · ${words.game(games.length)}`),
    result && h("small", null, words.result(result.score, result.right_calls, result.mistakes.length)),
    misconceptions.map((topic) => h("small.shown", null, topicTitle(topic))),
  );
}

/**
 * @param {Misconception[]} misconceptions
 * @param {Content} offer
 */
export function misconceptionsPanel(misconceptions, offer) {
  const words = classText();
  const lines = misconceptions.map(({ name, pupils, mastered_by, example }) =>
    h(
      "li",
      { key: name, "data-topic": name },
      h("h3", null, topicTitle(name)),
      pairOfCards(example, "≠"),
      h("p.hint", null, adviceOn(name)),
      pupils.length > 0 && h("p", null, h("b", null, words.shownBy(pupils.length)), " ", listed(pupils)),
      mastered_by.length > 0 && h("p", null, h("b", null, words.masteredBy), " ", listed(mastered_by)),
    ),
  );
  return h(
    "section.panel",
    null,
    h("h2", null, words.misconceptions),
    lines.length ? h("ul.misconceptions", null, lines) : h("p.hint", null, words.noMisconception),
    offer,
  );
}
