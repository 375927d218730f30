import { h } from "../core/dom.js";
import { gameNamed, games } from "../core/games.js";
import { text } from "../core/language.js";
import { Task } from "../core/task.js";
import { botChoice } from "../table/bot-choice.js";
import { preferencesFor } from "../table/preferences.js";
import { openTable } from "../table/seats.js";
import { tableFields } from "../table/table-fields.js";
import { choice, nameField } from "../widgets/fields.js";
import { icon } from "../widgets/icons.js";
import { page } from "../widgets/page.js";

/** @import { Game } from "../core/games.js" */
/** @import { Screen } from "../core/types.js" */

/**
 * @param {Game} game
 * @returns {Screen}
 */
export function newTableScreen(game) {
  const opening = new Task();
  const eachBot = botChoice();

  /** @param {string} id */
  function chooseGame(id) {
    game = gameNamed(id);
    history.replaceState(null, "", `#/new/${id}`);
  }

  function draw() {
    const words = text.newTable;
    const preferences = preferencesFor(game);
    /** @param {boolean} solo */
    const opens = (solo) => ({
      "aria-busy": opening.busy,
      onclick: () => opening.run(() => openTable(game, preferences, solo)),
    });
    return page(
      { title: words.title },
      h(
        "section.panel.narrow",
        null,
        choice(
          words.game,
          [...games].map(([id, other]) => [id, other.text().name]),
          game.id,
          chooseGame,
        ),
        nameField(),
        tableFields(game, eachBot.draw(game)),
        h(
          "div.actions",
          null,
          h("button.button.primary", opens(true), icon("play"), words.playBots),
          h("button.button", opens(false), icon("friends"), words.invite),
        ),
      ),
    );
  }

  return { draw };
}
