import { h } from "../core/dom.js";
import { chip, choice, toggle } from "../widgets/fields.js";
import { diegoText } from "./text/index.js";

const FAMILIES = [4, 6, 8, 10];
const CHALLENGE_SECONDS = [8, 15, 30, 60];
/** Alone with bots, nobody is kept waiting, so only the counters are timed. */
const SOLO_PACE = { turn_seconds: 3600 };

const DEFAULTS = {
  seats: 2,
  schoolLevel: 1,
  families: 8,
  kinds: /** @type {string[]} */ ([]),
  challengeSeconds: 15,
  handPairs: true,
};

/** @type {import("../core/games.js").Options<typeof DEFAULTS>} */
export const options = {
  seats: [2, 3, 4],
  defaults: DEFAULTS,

  fields(preferences, change) {
    const words = diegoText().options;
    const generated = preferences.deck === "generated";
    return {
      main:
        generated &&
        choice(
          words.schoolLevel,
          words.schoolLevels.map(([name, hint], index) => [index + 1, name, hint]),
          preferences.schoolLevel,
          (schoolLevel) => change({ schoolLevel }),
        ),
      more: [
        choice(
          words.challenge,
          CHALLENGE_SECONDS.map((seconds) => [seconds, `${seconds} s`]),
          preferences.challengeSeconds,
          (challengeSeconds) => change({ challengeSeconds }),
        ),
        generated &&
          choice(
            words.families,
            FAMILIES.map((count) => [count, `${count}`]),
            preferences.families,
            (families) => change({ families }),
          ),
        generated && kindsOfCard(preferences.kinds, (kinds) => change({ kinds })),
        toggle(words.handPairs, preferences.handPairs, (handPairs) => change({ handPairs })),
      ],
    };
  },

  request: ({ schoolLevel, families, kinds, challengeSeconds, handPairs }, solo) => ({
    school_level: schoolLevel,
    families,
    kinds: kinds.length ? kinds : null,
    options: { ...(solo && SOLO_PACE), challenge_seconds: challengeSeconds, hand_pairs: handPairs },
  }),
};

/**
 * @param {string[]} chosen
 * @param {(kinds: string[]) => void} choose
 */
function kindsOfCard(chosen, choose) {
  const words = diegoText();
  const chips = Object.entries(words.kinds).map(([kind, name]) =>
    chip(
      { type: "checkbox", ".checked": chosen.includes(kind) },
      (wanted) => choose(wanted ? [...chosen, kind] : chosen.filter((other) => other !== kind)),
      name,
    ),
  );
  return h("fieldset", null, h("legend", null, words.options.kinds), h("div.chips", null, chips));
}
