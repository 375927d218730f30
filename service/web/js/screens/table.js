/** A table from its lobby to its last score, around whichever game is played there. */

import { h } from "../core/dom.js";
import { text } from "../core/language.js";
import { explain } from "../core/problems.js";
import { redraw } from "../core/redraw.js";
import { lobby } from "../table/lobby.js";
import { replay } from "../table/replay.js";
import { seatList, tableActions } from "../table/seating.js";
import { heldSeat } from "../table/seats.js";
import { Table } from "../table/table.js";
import { dialog } from "../widgets/dialog.js";
import { icon } from "../widgets/icons.js";
import { deadEnd, page, waiting } from "../widgets/page.js";
import { howToPlay } from "./how-to.js";

/** @import { Content, Markup } from "../core/dom.js" */
/** @import { Board } from "../core/games.js" */
/** @import { Screen } from "../core/types.js" */
/** @import { IconName } from "../widgets/icons.js" */

/**
 * @param {string} id
 * @returns {Screen}
 */
export function tableScreen(id) {
  const held = heldSeat(id);
  if (!held) return { draw: () => page({ title: text.common.product }, deadEnd(text.table.noSeat)) };
  return screenOf(new Table(held));
}

/**
 * @param {Table<any>} table
 * @param {string} [watchersInvite]
 * @returns {Screen}
 */
export function screenOf(table, watchersInvite) {
  const board = table.game.board(table);
  const waitingRoom = lobby(table, watchersInvite);
  const actions = tableActions(table);
  const stopFollowing = followTheDevice(table);
  /** @type {Board | undefined} */
  let steps;
  /** @type {"rules" | "menu" | null} */
  let opened = null;
  table.connect();

  /** @param {typeof opened} name */
  function open(name) {
    opened = name;
    redraw();
  }

  function shownBoard() {
    return table.showsReplay ? (steps ??= replay(table)) : board;
  }

  function content() {
    if (table.refusal) return deadEnd(explain(table.refusal));
    if (!table.known) return waiting();
    if (table.state.status === "waiting") return waitingRoom.draw();
    return table.state.status === "paused" ? pausedPanel(table, actions.draw()) : shownBoard().draw();
  }

  function barButtons() {
    if (!table.known || table.refusal) return null;
    if (table.showsReplay) return roundButton(text.replay.close, "wrong", () => table.showReplay(false));
    const { status } = table.state;
    const pause = () => table.order("pause");
    // Alone, the rules are read on the pause screen, where no clock runs.
    if (table.isSolo && status === "playing") {
      return [roundButton(text.howTo.title, "help", pause), roundButton(text.table.pause, "pause", pause)];
    }
    return [
      status !== "paused" && roundButton(text.howTo.title, "help", () => open("rules")),
      !table.isWatching &&
        !["waiting", "paused"].includes(status) &&
        roundButton(text.seating.title, "friends", () => open("menu")),
    ];
  }

  function menu() {
    const pause = () => {
      open(null);
      table.order("pause");
    };
    return [
      table.mayLead &&
        table.state.status === "playing" &&
        h("button.button.primary", { onclick: pause }, icon("pause"), text.table.pause),
      seatList(table),
      actions.draw(),
    ];
  }

  function draw() {
    const { game } = table;
    const isOpen = !table.refusal && table.known;
    const inPlay = isOpen && (table.showsReplay || ["playing", "deserted"].includes(table.state.status));
    const look = [inPlay && "in-play", game.id, isOpen && table.isWatching && "watched"];
    return [
      page(
        {
          title: game.text().name,
          subtitle: isOpen && shownBoard().subtitle(),
          actions: barButtons(),
          look: look.filter(Boolean).join(" "),
        },
        h("div.offline", { role: "status" }, news(table)),
        content(),
      ),
      opened === "rules" && dialog(text.howTo.title, () => open(null), howToPlay(game)),
      opened === "menu" &&
        isOpen &&
        dialog(text.seating.title, () => open(null), h("div.table-menu.stack", null, menu())),
    ];
  }

  function close() {
    stopFollowing();
    table.close();
    for (const part of [board, steps, waitingRoom, actions]) part?.close?.();
  }

  return { draw, close };
}

/** @type {(label: string, picture: IconName, onclick: () => unknown) => Markup} */
const roundButton = (label, picture, onclick) =>
  h("button.round", { "aria-label": label, title: label, onclick }, icon(picture));

/** @param {Table<any>} table */
function news(table) {
  if (table.refusal) return null;
  if (!table.connected) return h("p", null, text.table.reconnecting);
  const isDeserted = table.known && table.isWatching && table.state.status === "deserted";
  return isDeserted && h("p", null, text.table.deserted);
}

/**
 * @param {Table<any>} table
 * @param {Content} actions
 */
function pausedPanel(table, actions) {
  const resume = { onclick: () => table.order("resume"), "data-focus": true };
  return h(
    "section.panel.paused",
    null,
    h(
      "div.centred",
      { role: "status" },
      h("h2", null, text.table.paused),
      table.mayLead
        ? h("button.button.primary.big", resume, icon("play"), text.table.resume)
        : waiting(text.table.waitToResume(table.nameOf(table.state.host))),
    ),
    howToPlay(table.game),
    h("div.narrow.stack", null, !table.isSolo && seatList(table), actions),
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
