/** A deck of one's own photos: upload them, name them, play with them. */

import { json, request } from "../core/api.js";
import { h } from "../core/dom.js";
import { locale, text } from "../core/language.js";
import { asProblem, explain, report } from "../core/problems.js";
import { redraw } from "../core/redraw.js";
import { Task } from "../core/task.js";
import { Photos } from "../dekalko/photos.js";
import { labelOf } from "../dekalko/pieces.js";
import { bound, filePicker, textField } from "../widgets/fields.js";
import { icon } from "../widgets/icons.js";
import { deadEnd, page, waiting } from "../widgets/page.js";
import { warning } from "../widgets/verdict.js";
import { deckActions } from "./deck-actions.js";
import { base64Of, createDeck, ownDeck, readDeck } from "./own-decks.js";

/** @import { Problem } from "../core/api.js" */
/** @import { OwnDeck } from "../core/storage.js" */
/** @import { Screen } from "../core/types.js" */
/** @import { PhotoCard } from "./own-decks.js" */

const MAX_NAME_LENGTH = 60;
/** A photo goes up before it is named, since only the server can show a HEIC file. */
const UNNAMED = /^photo \d+$/i;
const CAMERA_NAME = /\d{3}|^(img|image|photo|dsc|pxl|scan|screenshot|capture|untitled)\b|^\P{L}*$/iu;

/**
 * @param {string} [id] None for a new deck, which is made with its first photo.
 * @returns {Screen}
 */
export function photosScreen(id) {
  const [loading, uploading, task] = [new Task(), new Task(), new Task()];
  const photos = new Photos();
  let deck = ownDeck(id);
  let name = "";
  let closed = false;
  let progress = { done: 0, total: 0 };
  /** @type {PhotoCard[]} */
  let cards = [];
  /** @type {Map<string, string>} Names being typed, by card. */
  const typed = new Map();
  /** @type {{ file: string, problem: Problem }[]} */
  let refused = [];

  const known = deck;
  if (known) loading.run(async () => ({ cards } = await readDeck(known)));

  /** @param {File[]} files */
  async function upload(files) {
    refused = [];
    progress = { done: 0, total: files.length };
    deck ??= await createDeck({ game: "dekalko", name: name.trim() || text.cards.dekalko.defaultName });
    if (!closed) history.replaceState(null, "", `#/cards/dekalko/${deck.id}`);
    for (const file of files) {
      try {
        const body = {
          image: await base64Of(file),
          label: nameFrom(file) || `photo ${cards.length + 1}`,
          locale,
        };
        cards.push(await json("POST", `decks/${deck.id}/cards`, { token: deck.token, body }));
      } catch (error) {
        refused.push({ file: file.name, problem: asProblem(error) });
      }
      progress.done += 1;
      redraw();
    }
  }

  /**
   * @param {OwnDeck} own
   * @param {PhotoCard} card
   * @param {number} index
   */
  function photoCard({ id: deckId, token }, card, index) {
    const path = `decks/${deckId}/cards/${card.id}`;
    const photo = photos.get(`${path}/photo`, token);
    const rename = async () => {
      const label = typed.get(card.id)?.trim();
      if (label) card.labels = (await json("PUT", path, { token, body: { label, locale } })).labels;
      if (label === typed.get(card.id)?.trim()) typed.delete(card.id);
    };
    const remove = async () => {
      await request("DELETE", path, { token });
      cards = cards.filter((other) => other !== card);
    };
    const input = {
      ...bound(shownName(card), (value) => typed.set(card.id, value)),
      type: "text",
      maxlength: MAX_NAME_LENGTH,
      placeholder: text.cards.dekalko.whatIsIt,
      autocapitalize: "none",
      "aria-label": text.cards.dekalko.nameOf(index + 1),
      onchange: () => rename().then(redraw, report),
    };
    return h(
      "li",
      { key: card.id },
      h("div.paper", null, photo && h("img", { src: photo.url, alt: "" })),
      h("input", input),
      h(
        "button.round",
        { "aria-label": text.cards.dekalko.remove(index + 1), onclick: () => remove().then(redraw, report) },
        icon("bin"),
      ),
    );
  }

  /** @param {PhotoCard} card */
  function shownName(card) {
    return typed.get(card.id) ?? labelOf(card.labels).replace(UNNAMED, "");
  }

  function content() {
    const words = text.cards.dekalko;
    const own = deck;
    if (id && !ownDeck(id)) return deadEnd(text.problems.unknown_deck);
    if (loading.busy) return waiting();
    const unnamed = cards.filter((card) => !shownName(card).trim()).length;
    const picker = { multiple: true, accept: "image/*,.heic,.heif" };
    return h(
      "section.panel",
      null,
      !own &&
        textField(text.cards.deckName, {
          ...bound(name, (value) => (name = value)),
          maxlength: MAX_NAME_LENGTH,
          placeholder: words.defaultName,
        }),
      h(
        "div.drop.centred",
        null,
        uploading.busy
          ? waiting(words.uploading(Math.min(progress.done + 1, progress.total), progress.total))
          : filePicker(words.add, picker, (files) => uploading.run(() => upload(files))),
        h("p.hint", null, words.advice),
      ),
      h(
        "div.faults",
        { role: "alert" },
        refused.map(({ file, problem }) => warning(text.cards.about(file, explain(problem)))),
      ),
      own &&
        h(
          "ul.photo-cards",
          null,
          cards.map((card, index) => photoCard(own, card, index)),
        ),
      unnamed > 0 && warning(words.unnamed(unnamed)),
      own && deckActions(own, task, cards.length > 0 && !unnamed && !uploading.busy),
    );
  }

  return {
    draw: () =>
      page({ title: deck?.name ?? text.cards.dekalko.create, back: "#/cards", look: "modest" }, content()),
    close() {
      closed = true;
      photos.close();
    },
  };
}

/**
 * `red_panda.jpg` names itself; `IMG_2041.jpg` does not.
 * @param {File} file
 */
function nameFrom(file) {
  const stem = file.name
    .replace(/\.\w+$/, "")
    .replaceAll("_", " ")
    .trim();
  return CAMERA_NAME.test(stem) ? "" : stem.replace(/[ -]*\(?\d+\)?$/, "").slice(0, MAX_NAME_LENGTH);
}
