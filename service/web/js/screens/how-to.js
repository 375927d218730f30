import { h } from "../core/dom.js";
import { text } from "../core/language.js";
import { Task } from "../core/task.js";
import { openTable } from "../table/seats.js";
import { icon } from "../widgets/icons.js";
import { page } from "../widgets/page.js";

/** @import { GameName, Screen } from "../core/types.js" */

/** @param {GameName} game */
export function howToPlay(game) {
  const { steps, scoring } = text.howTo[game];
  return h(
    "div.how-to",
    { class: game },
    h(
      "ol",
      null,
      steps.map(([title, words], index) =>
        h(
          "li",
          null,
          h("img", { src: `pictures/${game}-${index + 1}.svg`, alt: "", width: 240, height: 160 }),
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
 * @param {GameName} game
 * @returns {Screen}
 */
export function howToScreen(game) {
  const opening = new Task();
  const play = () => opening.run(() => openTable(game, true));
  const draw = () =>
    page(
      { title: text.howTo.title, subtitle: text.games[game].name },
      h(
        "section.panel",
        null,
        howToPlay(game),
        h(
          "div.actions",
          null,
          h(
            "button.button.primary.big",
            { onclick: play },
            icon("play"),
            text.home.play(text.games[game].name),
          ),
        ),
      ),
    );
  return { draw };
}
