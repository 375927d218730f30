/** A game of Dekalko: the players along the top, and under them the scene that the phase calls for. */

import { json } from "../core/api.js";
import { h } from "../core/dom.js";
import { signed, text } from "../core/language.js";
import { asProblem } from "../core/problems.js";
import { player } from "../table/players.js";
import { prefer } from "../table/preferences.js";
import { markSeen } from "../table/seats.js";
import { icon } from "../widgets/icons.js";
import { guessingScene } from "./guessing.js";
import { Photos } from "./photos.js";
import { cover, PHOTO_POINTS } from "./pieces.js";
import { scoreSheet } from "./score-sheet.js";
import { dekalkoText } from "./text/index.js";
import { tracingScene } from "./tracing.js";
import { watchedRace } from "./watched-race.js";
import { Words } from "./words.js";

/** @import { Screen } from "../core/types.js" */
/** @import { DekalkoView, Reveal } from "./types.js" */
/** @import { Board } from "../core/games.js" */
/** @import { Table } from "../table/table.js" */

/**
 * @param {Table<DekalkoView>} table
 * @returns {Board}
 */
export function dekalkoBoard(table) {
  const photos = new Photos();
  const words = new Words(table);
  /** @type {{ name: string, scene: Screen } | undefined} */
  let current;
  let revealsNoted = 0;
  let inPlay = false;

  /** @type {(round: number, seat: number) => ReturnType<Photos["get"]>} */
  const photoOf = (round, seat) => photos.get(`${table.path}/photos/${round}?seat=${seat}`, table.token);

  /** A scene lasts as long as its tracing or its drawing, and keeps what the player has put into it. */
  function scene() {
    const { round, showing } = table.view;
    const name = showing ? `${round} ${showing.drawer}` : `${round}`;
    if (current?.name !== name) {
      const scene = showing
        ? guessingScene(table, showing, { revealedPhoto: () => photoOf(round, showing.drawer), words })
        : table.isWatching
          ? watchedRace(table)
          : tracingScene(table, () => photoOf(round, table.seat));
      current = { name, scene };
    }
    return current.scene;
  }

  function draw() {
    const { phase, reveals, step } = table.view;
    if (reveals.length > revealsNoted) markSeen(reveals.map(({ card }) => card));
    revealsNoted = reveals.length;
    words.prepare();
    // An old game that is opened again must not set the level back.
    if (inPlay && phase === "over") keepSkill(table).catch(asProblem);
    inPlay = phase !== "over";
    const content =
      phase === "scores" || phase === "over" ? scoreSheet(table, photoOf) : [players(table), scene().draw()];
    return h("div.dekalko-table", { "data-phase": phase, "data-step": step }, content);
  }

  return {
    draw,
    subtitle: () => table.view && dekalkoText().round(table.view.round, table.view.rounds),
    close: () => photos.close(),
  };
}

/**
 * A replay shows each drawing before any answer, then its photo, and the score sheets.
 * @param {DekalkoView} view
 */
export function isWorthReplaying({ phase, showing }) {
  if (phase !== "guessing" || !showing) return phase === "reveal" || phase === "scores";
  return ![showing.typing, showing.gave_up, showing.wrong_answers].some((seats) => seats.length);
}

/** @param {Table<DekalkoView>} table Finished. The next one that this player opens goes on from its level. */
async function keepSkill(table) {
  if (table.state.choices.level !== "adaptive" || !table.isSolo) return;
  prefer(table.game, await json("GET", `${table.path}/skill`, { token: table.token }));
}

/**
 * @param {Reveal} reveal
 * @param {number} seat
 */
function pointsFrom({ winner, drawer, cover: value }, seat) {
  if (winner === seat) return PHOTO_POINTS;
  return winner !== null && drawer === seat ? value : 0;
}

/** @param {Table<DekalkoView>} table */
function players(table) {
  const { view } = table;
  // The view's scores wait for the end of the round; a player wants to see a point as it is won.
  const revealed = view.reveals.filter(({ round }) => round === view.round);
  const seats = view.scores.map((before, seat) => {
    const taken = view.covers[seat];
    const gains = revealed.map((reveal) => pointsFrom(reveal, seat));
    const points = gains.reduce((sum, gain) => sum + gain, before);
    const gain = (view.phase === "reveal" && gains.at(-1)) || 0;
    return h(
      "li",
      { class: view.showing?.drawer === seat && "drawer", "data-seat": seat },
      player(table, seat, text.table.points(points)),
      h(
        "span.badges",
        null,
        view.phase === "ready" && view.ready.includes(seat) && icon("right", dekalkoText().isReady),
        view.phase === "tracing" && taken === null && icon("pen", dekalkoText().isTracing),
        view.showing?.typing.includes(seat) && icon("dots", dekalkoText().isTyping),
        view.showing?.gave_up.includes(seat) && icon("skip", dekalkoText().gaveUp),
        gain > 0 && h("b.gain", null, signed(gain)),
        taken !== null && cover(taken),
      ),
    );
  });
  return h("ul.players", { "aria-label": text.lobby.atTheTable, class: seats.length > 4 && "many" }, seats);
}
