import { h } from "../core/dom.js";
import { text } from "../core/language.js";
import { Task } from "../core/task.js";
import { playAtOnce } from "../table/seats.js";
import { icon } from "../widgets/icons.js";
import { page } from "../widgets/page.js";

/** @import { Game } from "../core/games.js" */
/** @import { Screen } from "../core/types.js" */

/** @param {Game} game */
export function howToPlay(game) {
  const { steps, scoring } = game.text().howTo;
  return h(
    "div.how-to",
    { class: game.id },
    h(
      "ol",
      null,
      steps.map(([title, words], index) =>
        h(
          "li",
          null,
          h("img", { src: `pictures/${game.id}-${index + 1}.svg`, alt: "", width: 240, height: 160 }),
          h("p", null, h("strong", null, `${index + 1}. ${title}`), words),
        ),
      ),
    ),
    h(
      "ul.scoring",
      null,
      scoring.map(([points, words]) => h("li", null, h("b", null, points), h("span", null, words))),
    ),
  );
}

/**
 * @param {Game} game
 * @returns {Screen}
 */
export function howToScreen(game) {
  const opening = new Task();
  const play = () => opening.run(() => playAtOnce(game));
  const draw = () =>
    page(
      { title: text.howTo.title, subtitle: game.text().name },
      h(
        "section.panel",
        null,
        howToPlay(game),
        h(
          "div.actions",
          null,
          h("button.button.primary.big", { onclick: play }, icon("play"), text.home.play(game.text().name)),
        ),
      ),
    );
  return { draw };
}
