import { locale } from "../../core/language.js";
import { base64Of, createDeck } from "../../decks/own-decks.js";
import { familyDeckScreen } from "./screen.js";
import { editorText } from "./text.js";

/** @type {import("../../core/games.js").Decks} */
export const decks = {
  text: editorText,
  editor: familyDeckScreen,
  openFile: async (file) => createDeck({ game: "diego", locale, file: await base64Of(file) }),
  printQuery(deckId, { schoolLevel }) {
    if (deckId !== "generated") return undefined;
    return { seed: `${Math.floor(Math.random() * 10_000)}`, school_level: `${schoolLevel}` };
  },
};
