/** The first part of a round on a shared screen. Photos and tracings are secret, so it shows the covers. */

import { h } from "../core/dom.js";
import { timeRing } from "../widgets/time-ring.js";
import { countdown, coverPile, scene } from "./pieces.js";
import { dekalkoText } from "./text/index.js";

/** @import { Screen } from "../core/types.js" */
/** @import { Table } from "../table/table.js" */
/** @import { DekalkoView } from "./types.js" */

/**
 * @param {Table<DekalkoView>} table
 * @returns {Screen}
 */
export function watchedRace(table) {
  function draw() {
    const { view, clock } = table;
    const [headline, hint] = dekalkoText().watching[view.phase === "ready" ? "ready" : "tracing"];
    const counting = view.phase === "countdown";
    return scene(
      "race",
      h("div.paper.race-on-show", null, counting ? countdown(table) : coverPile(view.covers_left)),
      h(
        "div.prompt",
        null,
        h("div", { role: "status" }, h("h2", null, headline), h("p.hint", null, hint)),
        !counting && timeRing(clock, view),
      ),
    );
  }

  return { draw };
}
