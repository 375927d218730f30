/** A Diego deck of one's own: type its families or upload them, then play with it. */

import { h } from "../core/dom.js";
import { text } from "../core/language.js";
import { redraw } from "../core/redraw.js";
import { Task } from "../core/task.js";
import { shownCard } from "../diego/card.js";
import { icon } from "../widgets/icons.js";
import { deadEnd, page, waiting } from "../widgets/page.js";
import { deckActions } from "./deck-actions.js";
import { familyEditor } from "./family-editor.js";
import { ownDeck, readDeck } from "./own-decks.js";

/** @import { Screen } from "../core/types.js" */

/**
 * @param {string} [id] None for a new deck.
 * @returns {Screen}
 */
export function familiesScreen(id) {
  const [loading, task] = [new Task(), new Task()];
  const deck = ownDeck(id);
  /** @type {string[][]} */
  let families = [];
  let editor = id ? null : familyEditor([]);

  if (deck) loading.run(async () => ({ families } = await readDeck(deck)));

  function edit() {
    editor = familyEditor(families, deck);
    redraw();
  }

  function content() {
    if (editor) return editor.draw();
    if (!deck || !ownDeck(id)) return deadEnd(text.problems.unknown_deck);
    if (loading.busy) return waiting();
    const rows = families.map((cards, index) =>
      h(
        "li",
        null,
        h("h2", null, text.cards.diego.family(index + 1)),
        h(
          "div.family",
          null,
          cards.map((card) => shownCard(card)),
        ),
      ),
    );
    return h(
      "section.panel",
      null,
      h("ol.families", null, rows),
      deckActions(
        deck,
        task,
        true,
        h("button.button", { onclick: edit }, icon("pen"), text.cards.diego.edit),
      ),
    );
  }

  return {
    draw: () =>
      page({ title: deck?.name ?? text.cards.diego.create, back: "#/cards", look: "modest" }, content()),
  };
}
