/** The list of one's own decks, and the ways to get another. */

import { Problem } from "../core/api.js";
import { h } from "../core/dom.js";
import { games } from "../core/games.js";
import { text } from "../core/language.js";
import { Task } from "../core/task.js";
import { ownDecks, preferencesFor } from "../table/preferences.js";
import { bound, filePicker, form, textField } from "../widgets/fields.js";
import { icon } from "../widgets/icons.js";
import { page } from "../widgets/page.js";
import { adoptDeck, downloadPdf } from "./own-decks.js";

/** @import { Game } from "../core/games.js" */
/** @import { Screen } from "../core/types.js" */

/** @returns {Screen} */
export function deckListScreen() {
  const task = new Task();
  let key = "";

  /** @param {() => Promise<{ game: string, id: string }>} getDeck */
  function open(getDeck) {
    task.run(async () => {
      const { game, id } = await getDeck();
      location.hash = `#/cards/${game}/${id}`;
    });
  }

  /** @param {Game} game */
  function shelf(game) {
    const words = text.decks;
    if (!game.decks) return null;
    const { pitch, create } = game.decks.text();
    /** @type {(id: string, name: string) => unknown} */
    const printBuiltIn = (id, name) =>
      task.run(() => downloadPdf({ id, name }, game.decks?.printQuery?.(id, preferencesFor(game))));
    return h(
      "section.panel",
      null,
      h("img.banner", { class: game.id, src: `pictures/${game.id}.svg`, alt: "", width: 400, height: 240 }),
      h("div", null, h("h2", null, game.text().name), h("p.hint", null, pitch)),
      ownDecks(game).map(({ id, name }) =>
        h(
          "a.extra",
          { href: `#/cards/${game.id}/${id}` },
          h("span", null, h("strong", null, name)),
          icon("next"),
        ),
      ),
      h("a.button.primary", { href: `#/cards/${game.id}` }, icon("plus"), create),
      h(
        "details",
        null,
        h("summary", null, words.printBuiltIn),
        Object.entries(game.text().decks).map(([id, name]) =>
          h(
            "p",
            null,
            h(
              "button.quiet",
              { onclick: () => printBuiltIn(id, name), "aria-busy": task.busy },
              icon("print"),
              name,
            ),
          ),
        ),
      ),
    );
  }

  const draw = () =>
    page(
      { title: text.decks.title, look: "modest" },
      h("div.shelves", null, [...games.values()].map(shelf)),
      form(
        "form.panel.deck-key",
        () => open(() => adoptDeck(key)),
        textField(text.decks.haveKey, {
          ...bound(key, (value) => (key = value)),
          required: true,
          autocapitalize: "none",
          spellcheck: "false",
        }),
        h("button.button", null, text.decks.open),
        // No `accept`: iOS would grey out a file whose suffix it does not know.
        filePicker(text.decks.openFile, {}, ([file]) => open(() => openDeckFile(file))),
      ),
    );

  return { draw };
}

/** @param {File} file */
async function openDeckFile(file) {
  for (const game of games.values()) {
    const deck = await game.decks?.openFile(file);
    if (deck) return deck;
  }
  throw new Problem("bad_deck", 422);
}
