/** A deck of one's own photos: upload them, name them, play with them. */

import { h } from "../../core/dom.js";
import { locale, text } from "../../core/language.js";
import { explain } from "../../core/problems.js";
import { Task } from "../../core/task.js";
import { deckActions } from "../../decks/deck-actions.js";
import { OpenedDeck } from "../../decks/opened-deck.js";
import { createDeck, ownDeck } from "../../decks/own-decks.js";
import { MAX_NAME_LENGTH } from "../../decks/typed-names.js";
import { bound, filePicker, textField } from "../../widgets/fields.js";
import { icon } from "../../widgets/icons.js";
import { deadEnd, page, waiting } from "../../widgets/page.js";
import { warning } from "../../widgets/verdict.js";
import { Photos } from "../photos.js";
import { PhotoTile } from "./photo-tile.js";
import { editorText } from "./text.js";
import { Tracings } from "./tracings.js";
import { uploadTo } from "./upload.js";

/** @import { OwnDeck } from "../../core/storage.js" */
/** @import { Screen } from "../../core/types.js" */
/** @import { PhotoCard } from "./photo-cards.js" */
/** @import { Upload } from "./upload.js" */

const MAX_FILE_NAME = 255;

/**
 * @param {string} [id] None for a new deck, which is made with its first photo.
 * @returns {Screen}
 */
export function photoDeckScreen(id) {
  const adding = new Task();
  const photos = new Photos();
  const known = ownDeck(id);
  /** @type {PhotoTile[]} */
  let tiles = [];
  /** @type {Tracings | undefined} */
  let tracings;
  let deck = known && open(known);
  let name = "";
  let closed = false;

  /** @param {OwnDeck} own */
  function open(own) {
    const traced = (tracings = new Tracings(own));
    /** @type {(cards: PhotoCard[]) => PhotoTile[]} An upload may be going on while the deck loads. */
    const newTiles = (cards) =>
      cards
        .filter((card) => !tiles.some((tile) => tile.card.id === card.id))
        .map((card) => new PhotoTile(opened, traced, card));
    const opened = new OpenedDeck(own, ({ cards }) => (tiles = [...newTiles(cards), ...tiles]));
    uploadTo(own).added = (card) => {
      tiles.push(...newTiles([card]));
      traced.refresh();
    };
    traced.refresh();
    return opened;
  }

  /** @param {File[]} files */
  async function add(files) {
    deck ??= open(await createDeck({ game: "dekalko", name: name.trim() || editorText().defaultName }));
    if (!closed) history.replaceState(null, "", `#/cards/dekalko/${deck.own.id}`);
    const chosen = files.map((file) => ({
      source: file.name,
      image: file,
      words: { file_name: file.name.slice(-MAX_FILE_NAME), locale },
    }));
    await uploadTo(deck.own).add(chosen);
  }

  /** @param {Upload} [upload] */
  function dropZone(upload) {
    const words = editorText();
    const picker = { multiple: true, accept: "image/*,.heic,.heif" };
    const state = () => {
      if (upload?.stoppedBy) return stopped(upload, explain(upload.stoppedBy));
      if (upload?.waiting.length)
        return waiting(words.uploading(upload.done + 1, upload.done + upload.waiting.length));
      return adding.busy ? waiting() : filePicker(words.add, picker, (files) => adding.run(() => add(files)));
    };
    return h("div.drop.centred", null, state(), h("p.hint", null, words.advice));
  }

  function newDeck() {
    const input = {
      ...bound(name, (value) => (name = value)),
      maxlength: MAX_NAME_LENGTH,
      placeholder: editorText().defaultName,
    };
    return h("section.panel", null, textField(text.decks.deckName, input), dropZone());
  }

  /** @param {OpenedDeck} opened */
  function madeDeck(opened) {
    const upload = uploadTo(opened.own);
    const cards = tiles.filter((tile) => !tile.removed).map((tile) => tile.named);
    const unnamed = cards.filter((card) => !opened.names.shown(card).trim()).length;
    const whole = cards.length > 0 && !upload.waiting.length && !adding.busy;
    return h(
      "section.panel",
      null,
      opened.nameField(),
      dropZone(upload),
      h(
        "div.faults",
        { role: "alert" },
        upload.refused.map(({ source, problem }) => warning(text.decks.about(source, explain(problem)))),
      ),
      h(
        "ul.photo-cards",
        null,
        tiles.map((tile, index) => tile.draw(index + 1, photos)),
      ),
      // Under the photos, so that none moves from under a finger when it comes or goes.
      tracings?.progress(),
      unnamed > 0 && warning(editorText().unnamed(unnamed)),
      deckActions(opened, { playable: whole && unnamed < cards.length, whole, cards }),
      tiles.map((tile) => tile.editor?.draw(photos)),
    );
  }

  function content() {
    const opened = deck;
    if (opened) return opened.draw(() => madeDeck(opened));
    return id ? deadEnd(text.problems.unknown_deck) : newDeck();
  }

  return {
    draw: () =>
      page({ title: deck?.title.name ?? editorText().create, back: "#/cards", look: "modest" }, content()),
    close() {
      closed = true;
      photos.close();
      tracings?.close();
    },
  };
}

/**
 * @param {Upload} upload
 * @param {string} cause
 */
function stopped(upload, cause) {
  const words = editorText();
  return h(
    "div.stopped",
    { role: "alert" },
    warning(`${words.notSent(upload.waiting.length)} ${cause}`),
    h("button.button", { onclick: () => upload.send() }, icon("again"), text.decks.tryAgain),
    h("button.quiet", { onclick: () => upload.giveUp() }, icon("wrong"), words.leaveOut),
  );
}
