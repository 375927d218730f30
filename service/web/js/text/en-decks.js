/** @import { Cell } from "../cards/own-decks.js" */
/** @import { Counted, Named } from "./words.js" */

/** Keeping a deck, and what goes wrong on its page. */
export const deckScreens = {
  keep: "Keep this deck",
  keepAdvice: "This browser may forget the deck. Download its file, or note its key, to get it back.",
  download: "Download the deck",
  keptUntil: /** @type {Named} */ (date) => `The server keeps it until ${date}. Each use puts that off.`,
  openFile: "Open a downloaded deck",
  notLoaded: "The deck could not be loaded.",
  tryAgain: "Try again",
  notSaved: "Not saved.",
  saveName: "Save the name",
  removed: "Removed",
  putBack: "Put it back",
  notSent: /** @type {Counted} */ (count) =>
    `${count} ${count === 1 ? "photo is" : "photos are"} still to send.`,
  leaveOut: "Stop sending",
  cancel: "Drop the changes",
  inWords: "A card may be in words: three quarters.",
  passedOver: (/** @type {Cell[]} */ cells) =>
    `Not taken as cards: ${cells.map(({ text, is_sheet }) => `${is_sheet ? "the sheet " : ""}“${text}”`).join(", ")}.`,
};

export const deckProblems = {
  bad_deck: "This file is damaged, or is not a deck.",
  newer_format: "A newer Empty Seat made this deck.",
  not_a_diego_deck: "This file is a deck of photos. Open it from the list of your decks.",
};
