/** A table from its lobby to its last score, around whichever game is played there. */

import { h } from "../core/dom.js";
import { text } from "../core/language.js";
import { explain } from "../core/problems.js";
import { redraw } from "../core/redraw.js";
import { lobby } from "../table/lobby.js";
import { heldSeat } from "../table/seats.js";
import { Table } from "../table/table.js";
import { dialog } from "../widgets/dialog.js";
import { icon } from "../widgets/icons.js";
import { deadEnd, page, waiting } from "../widgets/page.js";
import { howToPlay } from "./how-to.js";

/** @import { Screen } from "../core/types.js" */

/**
 * @param {string} id
 * @returns {Screen}
 */
export function tableScreen(id) {
  const held = heldSeat(id);
  if (!held) return { draw: () => page({ title: text.common.product }, deadEnd(text.table.noSeat)) };

  /** @type {Table<any>} */
  const table = new Table(held);
  const board = table.game.board(table);
  const waitingRoom = lobby(table);
  const stopWatching = followTheDevice(table);
  let showsRules = false;
  table.connect();

  /** @param {boolean} shown */
  function showRules(shown) {
    showsRules = shown;
    redraw();
  }

  function content() {
    if (table.refusal) return deadEnd(explain(table.refusal));
    if (!table.known) return waiting();
    if (table.state.status === "waiting") return waitingRoom.draw();
    return table.state.status === "paused" ? pausedPanel(table) : board.draw();
  }

  function actions() {
    if (!table.known || table.state.status === "paused") return null;
    // Alone, the rules are read on the pause screen, where no clock runs.
    const mayPause = table.isSolo && table.state.status === "playing";
    /** @type {(label: string, onclick: () => void) => object} */
    const named = (label, onclick) => ({ "aria-label": label, title: label, onclick });
    return [
      h(
        "button.round",
        named(text.howTo.title, () => (mayPause ? table.order("pause") : showRules(true))),
        icon("help"),
      ),
      mayPause &&
        h(
          "button.round",
          named(text.table.pause, () => table.order("pause")),
          icon("pause"),
        ),
    ];
  }

  function draw() {
    const { game } = table;
    const inPlay = !table.refusal && table.known && ["playing", "deserted"].includes(table.state.status);
    return [
      page(
        {
          title: game.text().name,
          subtitle: table.known && board.subtitle(),
          actions: actions(),
          look: inPlay ? `in-play ${game.id}` : game.id,
        },
        h(
          "div.offline",
          { role: "status" },
          !table.connected && !table.refusal && h("p", null, text.table.reconnecting),
        ),
        content(),
      ),
      showsRules && dialog(text.howTo.title, () => showRules(false), howToPlay(game)),
    ];
  }

  function close() {
    stopWatching();
    table.close();
    board.close?.();
    waitingRoom.close?.();
  }

  return { draw, close };
}

/** @param {Table<any>} table */
function pausedPanel(table) {
  const resume = () => table.order("resume");
  return h(
    "section.panel.paused",
    null,
    h(
      "div.centred",
      null,
      h("h2", null, text.table.paused),
      h(
        "button.button.primary.big",
        { onclick: resume, "data-focus": true },
        icon("play"),
        text.table.resume,
      ),
    ),
    howToPlay(table.game),
  );
}

/**
 * Come back as soon as the device wakes or finds the network. A solo game waits while it is out of sight.
 * @param {Table<any>} table
 * @returns {() => void} Stops it.
 */
function followTheDevice(table) {
  const watching = new AbortController();
  const options = { signal: watching.signal };
  const comeBack = () => document.hidden || table.connect();
  const goAway = () => table.known && table.isSolo && table.leave();
  document.addEventListener("visibilitychange", () => (document.hidden ? goAway() : comeBack()), options);
  addEventListener("online", comeBack, options);
  addEventListener("pageshow", (event) => event.persisted && comeBack(), options);
  addEventListener("pagehide", () => table.leave(), options);
  return () => watching.abort();
}
