import { h } from "../core/dom.js";
import { text } from "../core/language.js";
import { recall } from "../core/storage.js";
import { Task } from "../core/task.js";
import { openTable } from "../table/seats.js";
import { BUILT_IN_DECKS, wish, wishesFor } from "../table/wishes.js";
import { chip, choice, nameField, toggle } from "../widgets/fields.js";
import { icon } from "../widgets/icons.js";
import { page } from "../widgets/page.js";

/** @import { GameName, Screen } from "../core/types.js" */
/** @import { Wishes } from "../table/wishes.js" */

const GAMES = /** @type {const} */ (["dekalko", "diego"]);
const LEVELS = /** @type {const} */ (["easy", "medium", "hard"]);
const SEATS = { dekalko: [3, 4, 5, 6], diego: [2, 3, 4] };
const FAMILIES = [4, 6, 8, 10];
const CHALLENGE_SECONDS = [8, 15, 30, 60];

/**
 * @param {GameName} game
 * @returns {Screen}
 */
export function newTableScreen(game) {
  const opening = new Task();

  /** @param {GameName} chosen */
  function chooseGame(chosen) {
    game = chosen;
    history.replaceState(null, "", `#/new/${game}`);
  }

  function draw() {
    const words = text.newTable;
    const wishes = wishesFor(game);
    /** @type {[string, string, string?][]} */
    const decks = BUILT_IN_DECKS[game].map((deck) => [deck, text.decks[deck]]);
    for (const deck of recall("decks"))
      if (deck.game === game) decks.push([deck.id, deck.name, words.ownDeck]);
    /** @param {boolean} solo */
    const opens = (solo) => ({
      "aria-busy": opening.busy,
      onclick: () => opening.run(() => openTable(game, solo)),
    });
    return page(
      { title: words.title },
      h(
        "section.panel.narrow",
        null,
        choice(
          words.game,
          GAMES.map((name) => [name, text.games[name].name]),
          game,
          chooseGame,
        ),
        nameField(),
        choice(
          words.seats,
          SEATS[game].map((count) => [count, `${count}`]),
          wishes.seats,
          (seats) => wish(game, { seats }),
        ),
        choice(
          words.level,
          LEVELS.map((level) => [level, text.levels[level].name]),
          wishes.level,
          (level) => wish(game, { level }),
        ),
        h("p.hint", null, text.levels[wishes.level][game]),
        choice(words.deck, decks, wishes.deck, (deck) => wish(game, { deck })),
        wishes.deck === "generated" && schoolLevels(wishes),
        h(
          "details",
          null,
          h("summary", null, words.more),
          h("div.stack", null, game === "diego" ? diegoOptions(wishes) : dekalkoOptions(wishes)),
        ),
        h(
          "div.actions",
          null,
          h("button.button.primary", opens(true), icon("play"), words.playBots),
          h("button.button", opens(false), icon("friends"), words.invite),
        ),
      ),
    );
  }

  return { draw };
}

/** @param {Wishes} wishes */
function schoolLevels(wishes) {
  return choice(
    text.newTable.schoolLevel,
    text.newTable.schoolLevels.map(([name, hint], index) => [index + 1, name, hint]),
    wishes.schoolLevel,
    (schoolLevel) => wish("diego", { schoolLevel }),
  );
}

/** @param {Wishes} wishes */
function dekalkoOptions(wishes) {
  return [
    toggle(text.newTable.deckMemory, wishes.deckMemory, (deckMemory) => wish("dekalko", { deckMemory })),
    toggle(text.newTable.rubOut, wishes.rubOut, (rubOut) => wish("dekalko", { rubOut })),
  ];
}

/** @param {Wishes} wishes */
function diegoOptions(wishes) {
  const words = text.newTable;
  const generated = wishes.deck === "generated";
  return [
    choice(
      words.challenge,
      CHALLENGE_SECONDS.map((seconds) => [seconds, `${seconds} s`]),
      wishes.challengeSeconds,
      (challengeSeconds) => wish("diego", { challengeSeconds }),
    ),
    generated &&
      choice(
        words.families,
        FAMILIES.map((count) => [count, `${count}`]),
        wishes.families,
        (families) => wish("diego", { families }),
      ),
    generated && kindsOfCard(wishes.kinds),
    toggle(words.handPairs, wishes.handPairs, (handPairs) => wish("diego", { handPairs })),
  ];
}

/** @param {string[]} chosen */
function kindsOfCard(chosen) {
  const chips = Object.entries(text.kinds).map(([kind, name]) => {
    /** @param {boolean} wanted */
    const changed = (wanted) =>
      wish("diego", { kinds: wanted ? [...chosen, kind] : chosen.filter((other) => other !== kind) });
    return chip({ type: "checkbox", ".checked": chosen.includes(kind) }, changed, name);
  });
  return h("fieldset", null, h("legend", null, text.newTable.kinds), h("div.chips", null, chips));
}
