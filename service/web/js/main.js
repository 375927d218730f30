/** The page: one screen at a time, chosen by the address's fragment. */

import { decksScreen } from "./cards/decks.js";
import { familiesScreen } from "./cards/families.js";
import { photosScreen } from "./cards/photos.js";
import { serverEvents } from "./core/api.js";
import { h, patch } from "./core/dom.js";
import { locale, text } from "./core/language.js";
import { dismiss, explain, notice } from "./core/problems.js";
import { drawWith, redraw } from "./core/redraw.js";
import { apiKeyScreen } from "./screens/api-key.js";
import { homeScreen } from "./screens/home.js";
import { howToScreen } from "./screens/how-to.js";
import { joinScreen } from "./screens/join.js";
import { newTableScreen } from "./screens/new-table.js";
import { tableScreen } from "./screens/table.js";
import { tryItScreen } from "./screens/try-it.js";
import { icon } from "./widgets/icons.js";

/** @import { Screen } from "./core/types.js" */

/** @type {[RegExp, (...parts: any[]) => Screen][]} */
const ROUTES = [
  [/^#\/new\/(dekalko|diego)$/, newTableScreen],
  [/^#\/how-to\/(dekalko|diego)$/, howToScreen],
  [/^#\/table\/([\w-]+)$/, tableScreen],
  [/^#\/join\/([\w-]+)\/([\w-]+)/, joinScreen],
  [/^#\/cards$/, decksScreen],
  [/^#\/cards\/dekalko(?:\/([\w-]+))?$/, photosScreen],
  [/^#\/cards\/diego(?:\/([\w-]+))?$/, familiesScreen],
  [/^#\/try$/, tryItScreen],
];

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
  const [pattern, open] = ROUTES.find(([route]) => route.test(location.hash)) ?? [/^/, homeScreen];
  show(() => open(...(pattern.exec(location.hash)?.slice(1) ?? [])));
}

function drawNotice() {
  if (!notice) return null;
  const close = h("button.round", { "aria-label": text.common.close, onclick: dismiss }, icon("wrong"));
  return h("p.notice", null, icon("warning"), h("span", null, explain(notice)), close);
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
  rescueFocus();
});

addEventListener("hashchange", followAddress);
serverEvents.addEventListener("key-needed", () => show(() => apiKeyScreen(followAddress)));
followAddress();
