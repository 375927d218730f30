import { familiesScreen } from "../cards/families.js";
import { diegoBoard } from "./board.js";
import { options } from "./options.js";
import { diegoText } from "./text/index.js";
import { judgesPanel } from "./try-it.js";

/** @type {import("../core/games.js").Game} */
export const diego = {
  id: "diego",
  text: diegoText,
  options,
  board: diegoBoard,
  deckEditor: familiesScreen,
  tryIt: judgesPanel,
};
