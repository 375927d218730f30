/** The part of the form for a new table that gives each seat a level, or one of the server's own bots. */

import { json } from "../core/api.js";
import { h } from "../core/dom.js";
import { text } from "../core/language.js";
import { asProblem } from "../core/problems.js";
import { redraw } from "../core/redraw.js";
import { botName } from "./players.js";
import { levelsOf, prefer, preferencesFor } from "./preferences.js";

/** @import { Game } from "../core/games.js" */

export function botChoice() {
  /** @type {Record<string, string[] | undefined>} By game. */
  let ownBots = {};
  json("GET", "server").then(({ bots }) => {
    ownBots = bots;
    redraw();
  }, asProblem);
  /** @type {boolean | undefined} */
  let opensAtFirst;

  /**
   * @param {Game} game
   * @param {number} seat
   */
  function field(game, seat) {
    const { bots, level, seats } = preferencesFor(game);
    const chosen = bots[seat] ?? level;
    // A saved bot that the server no longer has stays in sight, so that its refusal makes sense.
    const offered = new Set([...levelsOf(game), ...(ownBots[game.id] ?? []), chosen]);
    /** @param {{ target: HTMLSelectElement }} event */
    const onchange = ({ target: { value } }) => {
      const changed = Array.from({ length: seats }, (_, other) => (other === seat ? value : bots[other]));
      prefer(game, { bots: changed.map((bot) => (bot && bot !== level ? bot : null)) });
      redraw();
    };
    const options = [...offered].map((bot) => h("option", { key: bot, value: bot }, botName(bot)));
    return h(
      "label.field",
      null,
      h("span", null, text.newTable.seat(seat + 1)),
      h("select", { ".value": chosen, onchange }, options),
    );
  }

  /** @param {Game} game */
  function draw(game) {
    const { seats, bots } = preferencesFor(game);
    opensAtFirst ??= bots.some(Boolean);
    const fields = Array.from({ length: seats - 1 }, (_, index) => field(game, index + 1));
    return h(
      "details.each-bot",
      { open: opensAtFirst },
      h("summary", null, text.newTable.eachBot),
      h("div.seat-fields", null, fields),
    );
  }

  return { draw };
}
