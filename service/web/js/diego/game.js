import { linkTile } from "../widgets/page.js";
import { diegoBoard } from "./board.js";
import { newClassScreen } from "./classes/new-class.js";
import { pupilScreen } from "./classes/pupil.js";
import { teacherScreen } from "./classes/teacher.js";
import { classText } from "./classes/text.js";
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
  routes: [
    [/^#\/class$/, newClassScreen],
    [/^#\/class\/(\w+)(?:\/([\w-]+))?/, teacherScreen],
    [/^#\/pupil\/(\w+)\/([\w-]+)/, pupilScreen],
  ],
  homeTile: () => linkTile("#/class", "friends", classText().title, classText().pitch),
};
