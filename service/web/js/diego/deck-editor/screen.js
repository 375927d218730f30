/** A Diego deck of one's own: type its families or upload them, then play with it. */

import { h } from "../../core/dom.js";
import { text } from "../../core/language.js";
import { redraw } from "../../core/redraw.js";
import { deckActions } from "../../decks/deck-actions.js";
import { draftOf } from "../../decks/drafts.js";
import { OpenedDeck } from "../../decks/opened-deck.js";
import { ownDeck, passedOver } from "../../decks/own-decks.js";
import { icon } from "../../widgets/icons.js";
import { deadEnd, page } from "../../widgets/page.js";
import { shownCard } from "../card.js";
import { familyEditor } from "./family-editor.js";
import { editorText } from "./text.js";

/** @import { Screen } from "../../core/types.js" */
/** @import { Deck } from "../../decks/own-decks.js" */

/**
 * @param {string} [id] None for a new deck.
 * @returns {Screen}
 */
export function familyDeckScreen(id) {
  const own = ownDeck(id);
  const deck = own && new OpenedDeck(own, () => draftOf("families", own.id) && edit());
  let closed = false;
  /** @type {Screen | null} */
  let editor = id
    ? null
    : familyEditor(undefined, (made) => closed || location.replace(`#/cards/diego/${made?.id}`));

  function edit() {
    if (!deck) return;
    editor = familyEditor(deck, (changed) => {
      deck.content = changed ?? deck.content;
      editor = null;
      scrollTo(0, 0);
      redraw();
    });
    redraw();
  }

  /**
   * @param {OpenedDeck} opened
   * @param {Deck} content
   */
  function madeDeck(opened, { families }) {
    const rows = families.map((cards, index) =>
      h(
        "li",
        null,
        h("h2", null, editorText().family(index + 1)),
        h(
          "div.family",
          null,
          cards.map((card) => shownCard(card)),
        ),
      ),
    );
    const leftOut = passedOver.get(opened.own.id) ?? [];
    const more = h("button.button", { onclick: edit }, icon("pen"), editorText().edit);
    return h(
      "section.panel",
      null,
      opened.nameField(),
      leftOut.length > 0 && h("p.hint.passed-over", null, editorText().passedOver(leftOut)),
      h("ol.families", null, rows),
      deckActions(opened, { playable: true, whole: true, more }),
    );
  }

  function content() {
    if (editor) return editor.draw();
    return deck ? deck.draw((loaded) => madeDeck(deck, loaded)) : deadEnd(text.problems.unknown_deck);
  }

  return {
    draw: () =>
      page({ title: deck?.title.name ?? editorText().create, back: "#/cards", look: "modest" }, content()),
    close: () => (closed = true),
  };
}
