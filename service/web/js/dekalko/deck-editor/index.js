import { openDeckFile } from "./deck-file.js";
import { photoDeckScreen } from "./screen.js";
import { editorText } from "./text.js";
import { dropWaiting } from "./waiting-photos.js";

/** @type {import("../../core/games.js").Decks} */
export const decks = {
  text: editorText,
  editor: photoDeckScreen,
  openFile: openDeckFile,
  forget: dropWaiting,
};
