import { toggle } from "../widgets/fields.js";
import { dekalkoText } from "./text/index.js";

/** Alone with bots, nobody is kept waiting, so only the races are timed. */
const SOLO_PACE = { ready_seconds: 600, reveal_seconds: 12, score_seconds: 600 };
/** Where the adaptive level starts for a new player: at easy. */
const FIRST_SKILL = 1 / 3;

/** @type {import("../core/games.js").Options<{ deckMemory: boolean, rubOut: boolean, skill: number }>} */
export const options = {
  seats: [3, 4, 5, 6],
  defaults: { seats: 4, deckMemory: true, rubOut: false, skill: FIRST_SKILL },

  fields(preferences, change) {
    const words = dekalkoText().options;
    return {
      more: [
        !(preferences.deck in dekalkoText().decks) &&
          toggle(words.deckMemory, preferences.deckMemory, (deckMemory) => change({ deckMemory })),
        toggle(words.rubOut, preferences.rubOut, (rubOut) => change({ rubOut })),
      ],
    };
  },

  request: ({ deckMemory, rubOut, skill }, solo) => ({
    skill: Math.min(1, Math.max(0, skill)),
    deck_memory: deckMemory,
    options: { ...(solo && SOLO_PACE), added_strokes: rubOut ? "rub_out" : "warn" },
  }),
};
