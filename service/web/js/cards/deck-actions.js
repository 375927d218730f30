import { h } from "../core/dom.js";
import { text } from "../core/language.js";
import { wish } from "../table/wishes.js";
import { textField } from "../widgets/fields.js";
import { icon } from "../widgets/icons.js";
import { deleteDeck, downloadPdf, keyOf } from "./own-decks.js";

/** @import { Content } from "../core/dom.js" */
/** @import { OwnDeck } from "../core/storage.js" */
/** @import { Task } from "../core/task.js" */

/**
 * Play with a deck, print it, carry it to another device, or delete it.
 * @param {OwnDeck} deck
 * @param {Task} task
 * @param {boolean} ready The deck can be played as it stands.
 * @param {Content} [more]
 */
export function deckActions(deck, task, ready, more) {
  const words = text.cards;
  const play = () => {
    wish(deck.game, { deck: deck.id });
    location.hash = `#/new/${deck.game}`;
  };
  const remove = async () => {
    if (!confirm(words.confirmDelete(deck.name))) return;
    await deleteDeck(deck);
    location.hash = "#/cards";
  };
  return [
    h(
      "div.actions",
      null,
      h("button.button.primary", { onclick: play, disabled: !ready }, icon("play"), words.play),
      h(
        "button.button",
        { onclick: () => task.run(() => downloadPdf(deck)), disabled: !ready, "aria-busy": task.busy },
        icon("print"),
        words.pdf,
      ),
      more,
    ),
    h(
      "details",
      null,
      h("summary", null, words.otherDevice),
      textField(words.keyHint, { readonly: true, ".value": keyOf(deck) }),
    ),
    h("p", null, h("button.quiet", { onclick: () => task.run(remove) }, icon("bin"), words.delete)),
  ];
}
