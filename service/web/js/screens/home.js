import { h } from "../core/dom.js";
import { text } from "../core/language.js";
import { Task } from "../core/task.js";
import { openTable, unfinishedSeat } from "../table/seats.js";
import { wishesFor } from "../table/wishes.js";
import { icon } from "../widgets/icons.js";
import { languageSwitch } from "../widgets/page.js";

/** @import { GameName, Screen } from "../core/types.js" */
/** @import { IconName } from "../widgets/icons.js" */

/** @returns {Screen} */
export function homeScreen() {
  const opening = new Task();

  /** @param {GameName} game */
  function gameBox(game) {
    const { name, pitch } = text.games[game];
    const { seats, level } = wishesFor(game);
    const play = () => opening.run(() => openTable(game, true));
    return h(
      "section.game-box",
      { class: game, "aria-label": name },
      h("img", { src: `pictures/${game}.svg`, alt: "", width: 400, height: 240, onclick: play }),
      h("div.pitch", null, h("h2", null, name), h("p", null, pitch)),
      h(
        "button.button.primary.big",
        { onclick: play, "aria-busy": opening.busy },
        icon("play"),
        h(
          "span",
          null,
          text.home.play(name),
          h("small", null, text.home.against(seats - 1, text.levels[level].name)),
        ),
      ),
      h(
        "div.links",
        null,
        h("a", { href: `#/new/${game}` }, icon("friends"), text.home.newTable),
        h("a", { href: `#/how-to/${game}` }, icon("help"), text.howTo.title),
      ),
    );
  }

  function draw() {
    const unfinished = unfinishedSeat();
    return h(
      "div.page.home",
      null,
      h(
        "header.bar",
        null,
        h("img.emblem", { src: "pictures/logo.svg", alt: "" }),
        h("div.heading", null, h("h1", { tabindex: -1 }, text.common.product), h("p", null, text.home.motto)),
        languageSwitch(),
      ),
      h(
        "main",
        null,
        unfinished &&
          h(
            "a.button.resume",
            { href: `#/table/${unfinished.id}` },
            icon("again"),
            text.home.resume(text.games[unfinished.game].name),
          ),
        h("div.game-boxes", null, gameBox("dekalko"), gameBox("diego")),
        h(
          "nav.extras",
          { "aria-label": text.home.more },
          extra("#/cards", "photo", text.cards.title, text.home.cardsPitch),
          extra("#/try", "spark", text.tryIt.title, text.home.tryPitch),
        ),
      ),
    );
  }

  return { draw };
}

/**
 * @param {string} href
 * @param {IconName} picture
 * @param {string} title
 * @param {string} pitch
 */
function extra(href, picture, title, pitch) {
  return h(
    "a.extra",
    { href },
    icon(picture),
    h("span", null, h("strong", null, title), h("small", null, pitch)),
    icon("next"),
  );
}
