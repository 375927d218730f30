import { h } from "../core/dom.js";
import { gameNamed } from "../core/games.js";
import { locale, text } from "../core/language.js";
import { prefer } from "../table/preferences.js";
import { textField } from "../widgets/fields.js";
import { icon } from "../widgets/icons.js";
import { deleteDeck, downloadFile, downloadPdf, justMade, keyOf } from "./own-decks.js";

/** @import { Content } from "../core/dom.js" */
/** @import { OpenedDeck } from "./opened-deck.js" */
/** @import { Named } from "./typed-names.js" */

/**
 * Keep a deck, play with it, print it, or delete it.
 * @param {OpenedDeck} deck
 * @param {{ playable: boolean, whole: boolean, cards?: Named[], more?: Content }} state
 *   `whole`: it has cards, and none is on its way.
 */
export function deckActions(deck, { playable, whole, cards = [], more }) {
  const words = text.decks;
  const { own, task } = deck;
  /** @param {() => unknown} action */
  const withNamesSaved = (action) => () =>
    task.run(async () => (await deck.names.saveAll([deck.title, ...cards])) && action());
  const play = withNamesSaved(() => {
    prefer(gameNamed(own.game), { deck: own.id });
    location.hash = `#/new/${own.game}`;
  });
  const print = withNamesSaved(() => downloadPdf({ ...own, name: deck.title.name }));
  const download = withNamesSaved(() => downloadFile({ ...own, name: deck.title.name }));
  const remove = async () => {
    if (!confirm(words.confirmDelete(deck.title.name))) return;
    await deleteDeck(own);
    location.hash = "#/cards";
  };
  const until = new Date(deck.content?.expires_at ?? 0).toLocaleDateString(readersRegion(), {
    dateStyle: "long",
  });
  return [
    h(
      "div.actions",
      null,
      h("button.button.primary", { onclick: play, disabled: !playable }, icon("play"), words.play),
      h(
        "button.button",
        { onclick: print, disabled: !playable, "aria-busy": task.busy },
        icon("print"),
        words.pdf,
      ),
      more,
    ),
    h(
      "div.keeping",
      { class: justMade.has(own.id) && "offered" },
      h("h2", null, text.decks.keep),
      h("p", null, text.decks.keepAdvice),
      h(
        "button.button",
        { onclick: download, disabled: !whole, "aria-busy": task.busy },
        icon("copy"),
        text.decks.download,
      ),
      h(
        "details",
        { open: justMade.has(own.id) },
        h("summary", null, words.otherDevice),
        textField(words.keyHint, { readonly: true, ".value": keyOf(own) }),
      ),
      h("p.hint", null, text.decks.keptUntil(until)),
    ),
    h("p", null, h("button.quiet", { onclick: () => task.run(remove) }, icon("bin"), words.delete)),
  ];
}

function readersRegion() {
  return navigator.languages.find((tag) => tag.startsWith(locale)) ?? locale;
}
