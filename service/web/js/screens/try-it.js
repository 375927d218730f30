import { h } from "../core/dom.js";
import { text } from "../core/language.js";
import { guesserPanel } from "../try-it/guesser.js";
import { judgesPanel } from "../try-it/judges.js";
import { page } from "../widgets/page.js";

/** @import { Screen } from "../core/types.js" */

/** @returns {Screen} */
export function tryItScreen() {
  const guesser = guesserPanel();
  const judges = judgesPanel();
  return {
    draw: () => page({ title: text.tryIt.title }, h("div.try-it", null, guesser.draw(), judges.draw())),
    close: judges.close,
  };
}
