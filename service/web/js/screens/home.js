import { h } from "../core/dom.js";
import { gameNamed, games } from "../core/games.js";
import { listed, locale, text } from "../core/language.js";
import { Task } from "../core/task.js";
import { botName } from "../table/players.js";
import { preferencesFor } from "../table/preferences.js";
import { heldSeats, playAtOnce } from "../table/seats.js";
import { icon } from "../widgets/icons.js";
import { languageSwitch, linkTile } from "../widgets/page.js";

/** @import { Game } from "../core/games.js" */
/** @import { HeldSeat } from "../core/storage.js" */
/** @import { Screen } from "../core/types.js" */

const GAMES_IN_SIGHT = 4;

/** @returns {Screen} */
export function homeScreen() {
  const opening = new Task();

  /** @param {Game} game */
  function gameBox(game) {
    const { name, pitch } = game.text();
    const { seats, level, bots } = preferencesFor(game);
    const names = new Set(Array.from({ length: seats - 1 }, (_, index) => botName(bots[index + 1] ?? level)));
    const play = () => opening.run(() => playAtOnce(game));
    return h(
      "section.game-box",
      { class: game.id, "aria-label": name },
      h("img", { src: `pictures/${game.id}.svg`, alt: "", width: 400, height: 240, onclick: play }),
      h("div.pitch", null, h("h2", null, name), h("p", null, pitch)),
      h(
        "button.button.primary.big",
        { onclick: play, "aria-busy": opening.busy },
        icon("play"),
        h(
          "span",
          null,
          text.home.play(name),
          h("small", null, text.home.against(seats - 1, [...names].join(", "))),
        ),
      ),
      h(
        "div.links",
        null,
        h("a", { href: `#/new/${game.id}` }, icon("friends"), text.home.newTable),
        h("a", { href: `#/how-to/${game.id}` }, icon("help"), text.howTo.title),
      ),
    );
  }

  function draw() {
    const seats = heldSeats();
    const latest = [...games.keys()].flatMap((id) => seats.find(({ game }) => game === id) ?? []);
    const toResume = latest.filter(({ over }) => !over);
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
        toResume.length > 0 && h("div.resumes", null, toResume.map(resumeButton)),
        h("div.game-boxes", null, [...games.values()].map(gameBox)),
        h(
          "nav.extras",
          { "aria-label": text.home.more },
          linkTile("#/cards", "photo", text.decks.title, text.home.cardsPitch),
          linkTile("#/try", "spark", text.tryIt.title, text.home.tryPitch),
          [...games.values()].map((game) => game.homeTile?.()),
        ),
        earlierGames(seats.filter((seat) => !toResume.includes(seat))),
      ),
    );
  }

  return { draw };
}

/** @param {HeldSeat} seat */
function resumeButton({ id, game }) {
  const { name } = gameNamed(game).text();
  return h("a.button.resume", { href: `#/table/${id}` }, icon("again"), text.home.resume(name));
}

/** @param {HeldSeat[]} seats */
function earlierGames(seats) {
  if (!seats.length) return null;
  const links = seats.map(({ id, game, over, takenAt, others = [] }) => {
    const { name, result } = gameNamed(game).text();
    const when =
      takenAt && new Date(takenAt).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
    const details = [when, others.length && text.home.with(listed(others))].filter(Boolean);
    const title = `${name} · ${over ? result : text.home.unfinished}`;
    return linkTile(`#/table/${id}`, over ? "crown" : "again", title, details.join(" · "));
  });
  const older = links.splice(GAMES_IN_SIGHT);
  return h(
    "nav.earlier-games",
    { "aria-label": text.home.yourGames },
    h("h2", null, text.home.yourGames),
    h("div.extras", null, links),
    older.length > 0 && h("details", null, h("summary", null, text.home.older), h("div.extras", null, older)),
  );
}
