/** The kind of table that this player likes, kept from one game to the next. */

import { recall, remember } from "../core/storage.js";

/** @import { GameName, Level } from "../core/types.js" */

const COMMON = {
  level: /** @type {Level} */ ("easy"),
  deckMemory: true,
  rubOut: false,
  schoolLevel: 1,
  families: 8,
  kinds: /** @type {string[]} */ ([]),
  challengeSeconds: 15,
  handPairs: true,
};

const DEFAULTS = {
  dekalko: { ...COMMON, seats: 4, deck: "photos" },
  diego: { ...COMMON, seats: 2, deck: "generated" },
};

export const BUILT_IN_DECKS = /** @type {const} */ ({
  dekalko: ["photos", "illustrations"],
  diego: ["generated", "sheet"],
});

/** Alone with bots, nobody is kept waiting, so only the races are timed. */
const UNHURRIED = {
  dekalko: { ready_seconds: 600, reveal_seconds: 12, score_seconds: 600 },
  diego: { turn_seconds: 3600 },
};

/** @typedef {typeof DEFAULTS.diego} Wishes */

/**
 * @param {GameName} game
 * @returns {Wishes}
 */
export function wishesFor(game) {
  const wishes = { ...DEFAULTS[game], ...recall("wishes")[game] };
  const decks = [...BUILT_IN_DECKS[game], ...recall("decks").map(({ id }) => id)];
  return decks.includes(wishes.deck) ? wishes : { ...wishes, deck: DEFAULTS[game].deck };
}

/**
 * @param {GameName} game
 * @param {Partial<Wishes>} change
 */
export function wish(game, change) {
  remember("wishes", { ...recall("wishes"), [game]: { ...wishesFor(game), ...change } });
}

/**
 * @param {GameName} game
 * @param {boolean} solo
 */
export function tableRequest(game, solo) {
  const wishes = wishesFor(game);
  const { seats, level, deck } = wishes;
  const common = {
    game,
    seats,
    level,
    deck,
    deck_token: recall("decks").find(({ id }) => id === deck)?.token,
  };
  const pace = solo ? UNHURRIED[game] : {};
  if (game === "dekalko") {
    const options = { ...pace, added_strokes: wishes.rubOut ? "rub_out" : "warn" };
    return { ...common, deck_memory: wishes.deckMemory, options };
  }
  return {
    ...common,
    school_level: wishes.schoolLevel,
    families: wishes.families,
    kinds: wishes.kinds.length ? wishes.kinds : null,
    options: { ...pace, challenge_seconds: wishes.challengeSeconds, hand_pairs: wishes.handPairs },
  };
}
