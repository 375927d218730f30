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
import { ink, labelOf, PHOTO_POINTS, readyButton, scene } from "./pieces.js";
import { firstPart, fromLayout } from "./strokes.js";
import { dekalkoText } from "./text/index.js";

/** @import { Content } from "../core/dom.js" */
/** @import { Screen } from "../core/types.js" */
/** @import { Answer, DekalkoView, Reveal, Showing } from "./types.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Photo } from "./photos.js" */

const THOUGHTS_SHOWN = 2;

/**
 * @param {Table<DekalkoView>} table
 * @param {Showing} first The drawing, as it was when it came on show.
 * @param {{ revealedPhoto: () => Photo | null, words: () => string[] }} sources
 * @returns {Screen}
 */
export function guessingScene(table, first, { revealedPhoto, words }) {
  const strokes = fromLayout(first.strokes);
  const inkFrame = frameAroundInk(strokes);
  const form = answerForm(table, words);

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
    const typing = typing_until !== null && typing_until > clock.now;
    const span = typing
      ? { since: typing_until - view.options.typing_seconds, deadline: typing_until }
      : view;
    const hint =
      view.phase === "redraw"
        ? words.watch
        : typing
          ? words.finishWord
          : isDrawer
            ? words.keepQuiet
            : words.oneAnswer;
    return [
      prompt(
        isDrawer ? words.drawingOf(null) : words.whatIsIt(table.nameOf(showing.drawer)),
        hint,
        view.phase !== "redraw" && timeRing(clock, span),
      ),
      additions(showing),
      answers(table, showing.wrong_answers),
      h("div.controls", null, isDrawer || view.answered ? waiting(ownAnswer(table, showing)) : form.draw()),
    ];
  }

  function draw() {
    const { phase, reveals } = table.view;
    const showing = table.view.showing ?? first;
    const reveal = phase === "reveal" ? reveals.at(-1) : undefined;
    const panel = reveal
      ? revealed(table, reveal)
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
 * @param {Table<DekalkoView>} table
 * @param {Reveal} reveal
 */
function revealed(table, reveal) {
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
        ?.map(({ label, probability }) => `${label} ${percent(probability)}`)
        .join(" · ");
      return said(
        table,
        seat,
        answer && judged(answer),
        thinking && h("small.thought", null, words.thought, " ", h("bdi", null, thinking)),
      );
    });
  return [
    prompt(h("bdi.label.solution", null, labelOf(reveal.labels)), outcome, timeRing(table.clock, table.view)),
    h("ul.answers.with-thoughts", { tabindex: 0, "aria-label": words.answers }, lines),
    h("div.controls", null, readyButton(table, text.common.next, "next")),
  ];
}
