import { h } from "../core/dom.js";
import { games } from "../core/games.js";
import { text } from "../core/language.js";
import { page } from "../widgets/page.js";

/** @import { Screen } from "../core/types.js" */

/** @returns {Screen} */
export function tryItScreen() {
  const panels = [...games.values()].flatMap((game) => game.tryIt?.() ?? []);
  return {
    draw: () => page({ title: text.tryIt.title }, h("div.try-it", null, ...panels.map(({ draw }) => draw()))),
    close: () => panels.forEach(({ close }) => close?.()),
  };
}
