/** The list of one's own decks, and the ways to get another. */

import { h } from "../core/dom.js";
import { gameNamed } from "../core/games.js";
import { text } from "../core/language.js";
import { recall } from "../core/storage.js";
import { Task } from "../core/task.js";
import { preferencesFor } from "../table/preferences.js";
import { bound, filePicker, form, textField } from "../widgets/fields.js";
import { icon } from "../widgets/icons.js";
import { page } from "../widgets/page.js";
import { openDeckFile } from "./deck-file.js";
import { adoptDeck, downloadPdf } from "./own-decks.js";

/** @import { GameName, Screen } from "../core/types.js" */

/** @returns {Screen} */
export function decksScreen() {
  const task = new Task();
  let key = "";

  /** @param {() => Promise<{ game: string, id: string }>} getDeck */
  function open(getDeck) {
    task.run(async () => {
      const { game, id } = await getDeck();
      location.hash = `#/cards/${game}/${id}`;
    });
  }

  /**
   * @param {string} id
   * @param {string} name
   */
  function printBuiltIn(id, name) {
    const options = {
      seed: `${Math.floor(Math.random() * 10_000)}`,
      school_level: `${preferencesFor(gameNamed("diego")).schoolLevel}`,
    };
    return task.run(() => downloadPdf({ id, name }, id === "generated" ? options : {}));
  }

  /** @param {GameName} game */
  function shelf(game) {
    const words = text.cards;
    const decks = recall("decks").filter((deck) => deck.game === game);
    return h(
      "section.panel",
      null,
      h("img.banner", { class: game, src: `pictures/${game}.svg`, alt: "", width: 400, height: 240 }),
      h("div", null, h("h2", null, gameNamed(game).text().name), h("p.hint", null, words[game].pitch)),
      decks.map(({ id, name }) =>
        h(
          "a.extra",
          { href: `#/cards/${game}/${id}` },
          h("span", null, h("strong", null, name)),
          icon("next"),
        ),
      ),
      h("a.button.primary", { href: `#/cards/${game}` }, icon("plus"), words[game].create),
      h(
        "details",
        null,
        h("summary", null, words.printBuiltIn),
        Object.entries(gameNamed(game).text().decks).map(([id, name]) =>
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
      { title: text.cards.title, look: "modest" },
      h("div.shelves", null, shelf("dekalko"), shelf("diego")),
      form(
        "form.panel.deck-key",
        () => open(() => adoptDeck(key)),
        textField(text.cards.haveKey, {
          ...bound(key, (value) => (key = value)),
          required: true,
          autocapitalize: "none",
          spellcheck: "false",
        }),
        h("button.button", null, text.cards.open),
        // No `accept`: iOS would grey out a file whose suffix it does not know.
        filePicker(text.deckScreens.openFile, {}, ([file]) => open(() => openDeckFile(file))),
      ),
    );

  return { draw };
}
