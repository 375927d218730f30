import { h } from "../core/dom.js";
import { dekalkoBoard, isWorthReplaying } from "./board.js";
import { decks } from "./deck-editor/index.js";
import { options } from "./options.js";
import { dekalkoText } from "./text/index.js";
import { guesserPanel } from "./try-it.js";

/** @type {import("../core/games.js").Game} */
export const dekalko = {
  id: "dekalko",
  text: dekalkoText,
  options,
  board: dekalkoBoard,
  isWorthReplaying,
  lobbyNote: ({ state }) => state.keeps_tracings && h("p.hint", null, dekalkoText().keepsTracings),
  decks,
  tryIt: guesserPanel,
};
