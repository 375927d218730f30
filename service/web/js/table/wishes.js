/** The preferences by a game's id, as the deck screens ask for them. */

import { gameNamed } from "../core/games.js";
import { prefer, preferencesFor } from "./preferences.js";

export const BUILT_IN_DECKS = /** @type {const} */ ({
  dekalko: ["photos", "illustrations"],
  diego: ["generated", "sheet"],
});

/** @param {string} game */
export const wishesFor = (game) => preferencesFor(gameNamed(game));

/** @type {(game: string, change: { deck: string }) => void} */
export const wish = (game, change) => prefer(gameNamed(game), change);
