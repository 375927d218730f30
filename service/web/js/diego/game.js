import { diegoBoard } from "./board.js";
import { decks } from "./deck-editor/index.js";
import { options } from "./options.js";
import { diegoText } from "./text/index.js";
import { judgesPanel } from "./try-it.js";

/** @type {import("../core/games.js").Game} */
export const diego = {
  id: "diego",
  text: diegoText,
  options,
  board: diegoBoard,
  decks,
  tryIt: judgesPanel,
};
