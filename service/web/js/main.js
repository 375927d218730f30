/** The page: one screen at a time, chosen by the address's fragment. */

import "./core/polyfills.js";
import { serverEvents } from "./core/api.js";
import { measureContainers } from "./core/container-units.js";
import { h, patch } from "./core/dom.js";
import { games, register } from "./core/games.js";
import { locale, text } from "./core/language.js";
import { dismiss, notice } from "./core/problems.js";
import { drawWith, redraw } from "./core/redraw.js";
import { deckListScreen } from "./decks/deck-list.js";
import { dekalko } from "./dekalko/game.js";
import { diego } from "./diego/game.js";
import { apiKeyScreen } from "./screens/api-key.js";
import { homeScreen } from "./screens/home.js";
import { howToScreen } from "./screens/how-to.js";
import { joinScreen } from "./screens/join.js";
import { newTableScreen } from "./screens/new-table.js";
import { tableScreen } from "./screens/table.js";
import { tryItScreen } from "./screens/try-it.js";
import { watchScreen } from "./screens/watch.js";
import { icon } from "./widgets/icons.js";

/** @import { Game, Route } from "./core/games.js" */
/** @import { Screen } from "./core/types.js" */

register(dekalko);
register(diego);

/** @type {Route[]} */
const ROUTES = [
  [/^#\/new\/([\w-]+)$/, ofGame(newTableScreen)],
  [/^#\/how-to\/([\w-]+)$/, ofGame(howToScreen)],
  [/^#\/table\/([\w-]+)$/, tableScreen],
  [/^#\/join\/([\w-]+)\/([\w-]+)/, joinScreen],
  [/^#\/watch\/([\w-]+)\/([\w-]+)/, watchScreen],
  [/^#\/cards$/, deckListScreen],
  [/^#\/cards\/([\w-]+)(?:\/([\w-]+))?$/, ofGame((game, deckId) => game.decks?.editor(deckId))],
  [/^#\/try$/, tryItScreen],
];

/**
 * A route whose first part names a game. Any other name leads home.
 * @param {(game: Game, part?: string) => Screen | undefined} open
 * @returns {(id: string, part?: string) => Screen}
 */
function ofGame(open) {
  return (id, part) => {
    const game = games.get(id);
    return (game && open(game, part)) ?? homeScreen();
  };
}

const root = /** @type {HTMLElement} */ (document.getElementById("app"));

/** @type {Screen | undefined} */
let screen;
let visits = 0;

/** @param {() => Screen} open */
function show(open) {
  screen?.close?.();
  screen = open();
  visits += 1;
  scrollTo(0, 0);
  redraw();
}

function followAddress() {
  const routes = [...ROUTES, ...[...games.values()].flatMap((game) => game.routes ?? [])];
  const [pattern, open] = routes.find(([route]) => route.test(location.hash)) ?? [/^/, homeScreen];
  show(() => open(...(pattern.exec(location.hash)?.slice(1) ?? [])));
}

function drawNotice() {
  if (!notice) return null;
  const close = h("button.round", { "aria-label": text.common.close, onclick: dismiss }, icon("wrong"));
  return h("p.notice", null, icon("warning"), h("span", null, notice()), close);
}

/** When the focused control goes away, the keyboard lands on the next thing to do. */
function rescueFocus() {
  const focused = document.activeElement;
  if (focused && focused !== document.body && !focused.matches(":disabled, h1")) return;
  const next = root.querySelector("[data-focus]:enabled") ?? root.querySelector("h1");
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

drawWith(() => {
  document.documentElement.lang = locale;
  patch(
    root,
    h("div.screen", { key: visits }, screen?.draw()),
    h("div.notices", { role: "alert" }, drawNotice()),
  );
  const heading = root.querySelector("h1")?.textContent;
  document.title =
    heading && heading !== text.common.product ? `${heading} · ${text.common.product}` : text.common.product;
  measureContainers();
  rescueFocus();
});

addEventListener("hashchange", followAddress);
serverEvents.addEventListener("key-needed", () => show(() => apiKeyScreen(followAddress)));
followAddress();
