import { h } from "../core/dom.js";
import { text } from "../core/language.js";
import { choice } from "../widgets/fields.js";
import { levelsOf, ownDecks, prefer, preferencesFor } from "./preferences.js";

/** @import { Content } from "../core/dom.js" */
/** @import { Game } from "../core/games.js" */

/**
 * The form's fields that say what kind of table to open.
 * @param {Game} game
 * @param {Content} [eachBot]
 */
export function tableFields(game, eachBot) {
  const words = text.newTable;
  const preferences = preferencesFor(game);
  const own = game.options.fields(preferences, (change) => prefer(game, change));
  /** @type {[string, string, string?][]} */
  const decks = Object.entries(game.text().decks);
  for (const deck of ownDecks(game)) decks.push([deck.id, deck.name, words.ownDeck]);
  return [
    choice(
      words.seats,
      game.options.seats.map((count) => [count, `${count}`]),
      preferences.seats,
      (seats) => prefer(game, { seats }),
    ),
    choice(
      words.level,
      levelsOf(game).map((level) => [level, text.levels[level].name]),
      preferences.level,
      (level) => prefer(game, { level, bots: [] }),
    ),
    h("p.hint", null, game.text().levels[preferences.level]),
    eachBot,
    choice(words.deck, decks, preferences.deck, (deck) => prefer(game, { deck })),
    own.main,
    own.more && h("details", null, h("summary", null, words.more), h("div.stack", null, own.more)),
  ];
}
