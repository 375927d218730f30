/** One drawing on show: its redraw, the guesses, the drawer's last word, and the photo. */

import { h } from "../core/dom.js";
import { percent, text } from "../core/language.js";
import { face, shownName } from "../table/players.js";
import { icon } from "../widgets/icons.js";
import { waiting } from "../widgets/page.js";
import { timeRing } from "../widgets/time-ring.js";
import { timed } from "../widgets/timed.js";
import { verdict, warning } from "../widgets/verdict.js";
import { answerForm } from "./answer-form.js";
import { frameAroundInk } from "./frame.js";
import { ink, labelOf, PHOTO_POINTS, readyButton, scene, waitingForBots } from "./pieces.js";
import { firstPart, fromLayout } from "./strokes.js";
import { dekalkoText } from "./text/index.js";

/** @import { Content } from "../core/dom.js" */
/** @import { Screen } from "../core/types.js" */
/** @import { Answer, DekalkoView, Reveal, Showing } from "./types.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Photo } from "./photos.js" */
/** @import { Words } from "./words.js" */

const THOUGHTS_SHOWN = 2;

/**
 * @param {Table<DekalkoView>} table
 * @param {Showing} first The drawing, as it was when it came on show.
 * @param {{ revealedPhoto: () => Photo | null, words: Words }} sources
 * @returns {Screen}
 */
export function guessingScene(table, first, { revealedPhoto, words: tableWords }) {
  const strokes = fromLayout(first.strokes);
  const inkFrame = frameAroundInk(strokes);
  const form = answerForm(table, () => tableWords.offered);

  /** @param {Reveal | undefined} reveal */
  function sheet(reveal) {
    const photo = reveal && revealedPhoto();
    const drawnSoFar = () => {
      const { phase, since, deadline } = table.view;
      const share = phase === "redraw" ? table.clock.shareOf(since, deadline ?? since) : 1;
      return ink(firstPart(strokes, share), photo?.frame ?? inkFrame, first.added);
    };
    return h(
      "div.paper",
      null,
      photo && h("img.revealed", { src: photo.url, alt: labelOf(reveal.labels) }),
      timed(
        { class: "redraw", role: "img", "aria-label": dekalkoText().drawingOf(table.who(first.drawer)) },
        30,
        drawnSoFar,
      ),
      !strokes.length && !photo && h("p.blank", null, dekalkoText().blank),
    );
  }

  /** @param {Showing} showing */
  function guessing(showing) {
    const { view, seat, clock } = table;
    const words = dekalkoText();
    const isDrawer = showing.drawer === seat;
    const { typing_until } = view;
    const close = view.answered ? null : view.close_answer;
    const typing = typing_until !== null && typing_until > clock.now;
    const span = typing
      ? { since: typing_until - view.options.typing_seconds, deadline: typing_until }
      : view;
    const hint =
      view.phase === "redraw"
        ? words.watch
        : close
          ? words.secondTry
          : typing
            ? words.finishWord
            : isDrawer
              ? words.keepQuiet
              : !table.isWatching && words.oneAnswer;
    return [
      prompt(
        isDrawer ? words.drawingOf(null) : words.whatIsIt(table.nameOf(showing.drawer)),
        hint,
        view.phase !== "redraw" && timeRing(clock, span),
      ),
      additions(showing),
      close && h("p.close", { role: "alert" }, icon("target"), h("span", null, words.close(close.text))),
      answers(table, showing.wrong_answers),
      !table.isWatching &&
        h(
          "div.controls",
          null,
          isDrawer || view.answered ? waitingForBots(table, ownAnswer(table, showing)) : form.draw(),
        ),
    ];
  }

  function draw() {
    const { phase, reveals } = table.view;
    const shown = table.view.showing ?? first;
    const showing = { ...shown, wrong_answers: translated(shown.wrong_answers, tableWords) };
    const reveal = phase === "reveal" ? reveals.at(-1) : undefined;
    const panel = reveal
      ? revealed(table, { ...reveal, answers: translated(reveal.answers, tableWords) }, tableWords)
      : phase === "accepting"
        ? accepting(table, showing)
        : guessing(showing);
    return scene(`drawing ${first.drawer}`, sheet(reveal), ...panel);
  }

  return { draw };
}

/**
 * @param {Content} headline
 * @param {Content} hint
 * @param {Content} ring
 */
function prompt(headline, hint, ring) {
  return h(
    "div.prompt",
    null,
    h("div", { role: "status" }, h("h2", null, headline), h("p.hint", null, hint)),
    ring,
  );
}

/**
 * Bots speak the table's language, which may not be this player's.
 * @param {Answer[]} given
 * @param {Words} words
 */
function translated(given, words) {
  return given.map((answer) => (answer.by_bot ? { ...answer, text: words.translated(answer.text) } : answer));
}

/** @param {Showing} showing */
function additions({ added, rubbed_out }) {
  return added.length > 0 ? warning(dekalkoText().added) : rubbed_out > 0 && warning(dekalkoText().rubbedOut);
}

/**
 * @param {Table<DekalkoView>} table
 * @param {Showing} showing
 */
function ownAnswer({ view, seat }, { wrong_answers }) {
  const pending = view.answer !== null && !wrong_answers.some((answer) => answer.seat === seat);
  return pending ? dekalkoText().youSaid(view.answer ?? "") : dekalkoText().othersGuess;
}

/**
 * @param {Table<DekalkoView>} table
 * @param {number} seat
 * @param {...Content} content
 */
function said(table, seat, ...content) {
  return h("li", { key: seat }, face(table, seat), h("bdi.name", null, shownName(table, seat)), ...content);
}

/** @param {Answer} answer */
function judged({ right, text: words }) {
  return verdict(
    right,
    h("span.unseen", null, right ? text.common.right : text.common.wrong, " "),
    h("bdi", null, words),
  );
}

/**
 * @param {Table<DekalkoView>} table
 * @param {Answer[]} given
 */
function answers(table, given) {
  return h(
    "ul.answers",
    { "aria-live": "polite" },
    given.map((answer) => said(table, answer.seat, judged(answer))),
  );
}

/**
 * @param {Table<DekalkoView>} table
 * @param {Showing} showing
 */
function accepting(table, { drawer, wrong_answers }) {
  const words = dekalkoText();
  const ring = timeRing(table.clock, table.view);
  if (drawer !== table.seat) {
    return [
      prompt(words.nobodyYet, null, ring),
      answers(table, wrong_answers),
      h("div.controls", null, waiting(words.drawerDecides(table.nameOf(drawer)))),
    ];
  }
  /** @param {number | null} guesser */
  const accepts = (guesser) => ({
    onclick: () => table.decide({ type: "accept", guesser }),
    "aria-busy": table.isDeciding,
  });
  const offers = wrong_answers
    .filter(({ by_bot }) => !by_bot)
    .map(({ seat, text: answer }) =>
      h(
        "button.button.sunny",
        { ...accepts(seat), "data-move": "accept" },
        icon("right"),
        h("span", null, words.accept(table.nameOf(seat), answer)),
      ),
    );
  return [
    prompt(words.closeEnough, words.yourPhotoWas(labelOf(table.view.labels)), ring),
    h(
      "div.controls",
      null,
      offers,
      h("button.button", { ...accepts(null), "data-move": "refuse" }, icon("wrong"), words.acceptNone),
    ),
  ];
}

/**
 * Why a right answer did not win: the player's own, or else that of the first seat in a tie.
 * @param {Table<DekalkoView>} table
 * @param {Reveal} reveal
 */
function whyNotWon({ seat, view }, { winner, tied, answers: given }) {
  const words = dekalkoText();
  if (winner === null) return null;
  const wasRight = seat !== winner && given.some((answer) => answer.seat === seat && answer.right);
  if (wasRight && !tied.includes(seat)) return words.rightButLater;
  if (!tied.length) return null;
  return view.covers[wasRight ? seat : tied[0]] === view.covers[winner] ? words.tieBySeat : words.tieByCover;
}

/**
 * @param {Table<DekalkoView>} table
 * @param {Reveal} reveal
 * @param {Words} tableWords
 */
function revealed(table, reveal, tableWords) {
  const words = dekalkoText();
  const { winner, drawer } = reveal;
  const outcome =
    winner === null
      ? words.nobodyFound(table.who(drawer))
      : [
          reveal.accepted && `${words.accepted} `,
          h(
            "strong.found",
            { class: winner === table.seat && "own" },
            words.found(table.who(winner), PHOTO_POINTS),
          ),
          " ",
          words.keepsCover(table.who(drawer), reveal.cover),
        ];
  const why = whyNotWon(table, reveal);
  // The winner comes first, since a phone shows only the top of this list.
  const seats = new Set([winner, ...[...reveal.answers, ...reveal.thoughts].map(({ seat }) => seat)]);
  const lines = [...seats]
    .filter((seat) => seat !== null)
    .map((seat) => {
      const answer = reveal.answers.find((given) => given.seat === seat);
      const thoughts = reveal.thoughts
        .find((noted) => noted.seat === seat)
        ?.thoughts.slice(0, THOUGHTS_SHOWN);
      const thinking = thoughts
        ?.map(({ label, probability }) => `${tableWords.translated(label)} ${percent(probability)}`)
        .join(" · ");
      return said(
        table,
        seat,
        answer ? judged(answer) : h("small", null, words.gaveUp),
        thinking && h("small.thought", null, words.thought, " ", h("bdi", null, thinking)),
      );
    });
  return [
    prompt(h("bdi.label.solution", null, labelOf(reveal.labels)), outcome, timeRing(table.clock, table.view)),
    why && h("p.tie", { role: "status" }, why),
    h("ul.answers.with-thoughts", { tabindex: 0, "aria-label": words.answers }, lines),
    h("div.controls", null, readyButton(table, text.common.next, "next")),
  ];
}
