import { json } from "../core/api.js";
import { h } from "../core/dom.js";
import { locale } from "../core/language.js";
import { asProblem, explain } from "../core/problems.js";
import { redraw } from "../core/redraw.js";
import { Reloadable } from "../core/reloadable.js";
import { oneAtATime } from "../core/task.js";
import { bound, textField } from "../widgets/fields.js";
import { verdict, warning } from "../widgets/verdict.js";
import { pairOfCards } from "./card.js";
import { diegoText } from "./text/index.js";
import { typesetSteps } from "./typeset.js";
import { valuePicture } from "./value-picture.js";

/** @import { Problem } from "../core/api.js" */
/** @import { Screen } from "../core/types.js" */

/** @typedef {{ same_family: boolean, a: string, b: string, probability?: number }} Verdict */

/**
 * @typedef {object} Judgement
 * @property {boolean} same_family
 * @property {"exact" | "learned"} decided_by
 * @property {Verdict | null} exact
 * @property {Verdict | null} learned
 * @property {{ reason: string, steps: string[], advice: string | null }} explanation
 * @property {{ note: string }[]} ambiguous
 * @property {boolean} doubted
 * @property {{ note: string }[]} doubts
 */

const TYPING_PAUSE_MILLISECONDS = 300;
const MAX_CARD_LENGTH = 100;

/**
 * Type two cards, and see what the exact referee and the learned checker each make of them.
 * @returns {Screen}
 */
export function judgesPanel() {
  const typed = new Reloadable("cards", "", diegoText().tryIt.examples[0]);
  /** @type {{ cards: string[], judgement: Judgement } | { problem: Problem } | null} */
  let result = null;
  let askedIn = "";
  let timer = 0;

  const ask = oneAtATime(async () => {
    const [a, b] = typed.value.map((card) => card.trim());
    try {
      result =
        a && b
          ? { cards: [a, b], judgement: await json("POST", "diego/check", { body: { a, b, locale } }) }
          : null;
    } catch (error) {
      result = { problem: asProblem(error) };
    }
    redraw();
  });

  /** @param {number} index */
  function cardField(index) {
    const typing = bound(typed.value[index], (value) => {
      typed.value = typed.value.map((card, n) => (n === index ? value : card));
      clearTimeout(timer);
      timer = setTimeout(ask, TYPING_PAUSE_MILLISECONDS);
    });
    return textField(diegoText().tryIt.cards[index], {
      ...typing,
      maxlength: MAX_CARD_LENGTH,
      autocapitalize: "none",
      spellcheck: "false",
    });
  }

  /** @param {string[]} example */
  function exampleButton(example) {
    const onclick = () => {
      typed.value = example;
      ask();
    };
    return h("button.offer", { onclick }, example.join(" · "));
  }

  function draw() {
    const words = diegoText().tryIt;
    if (askedIn !== locale) ask();
    askedIn = locale;
    return h(
      "section.panel.try-judges",
      null,
      h("div", null, h("h2", null, words.compare), h("p.hint", null, words.compareHint)),
      h("div.two", null, cardField(0), cardField(1)),
      h(
        "div.offers",
        { role: "group", "aria-label": words.tryThese },
        words.examples.slice(1).map(exampleButton),
      ),
      h(
        "div.stack",
        { "aria-live": "polite" },
        result &&
          ("problem" in result ? warning(explain(result.problem)) : judged(result.cards, result.judgement)),
      ),
    );
  }

  return { draw, close: () => clearTimeout(timer) };
}

/**
 * @param {string[]} cards
 * @param {Judgement} judgement
 */
function judged(cards, judgement) {
  const { explanation, same_family, decided_by } = judgement;
  const values = [judgement[decided_by]?.a ?? "", judgement[decided_by]?.b ?? ""];
  const intervals = values.map((value) =>
    value.includes("…") ? value.split(/\s*[<≤]\s*…\s*[<≤]\s*/) : null,
  );
  return [
    h("div.two", null, judgeBox("exact", judgement), judgeBox("learned", judgement)),
    ...[...judgement.ambiguous, ...judgement.doubts].map(({ note }) => warning(note)),
    h(
      "div.check",
      null,
      pairOfCards(cards, same_family ? "=" : "≠"),
      h("p.reason", null, explanation.reason, " ", explanation.advice),
      typesetSteps(explanation.steps),
      valuePicture({ cards, families: values, intervals }),
    ),
  ];
}

/**
 * @param {"exact" | "learned"} judge
 * @param {Judgement} judgement
 */
function judgeBox(judge, judgement) {
  const words = diegoText().tryIt;
  const said = judgement[judge];
  const { probability } = said ?? {};
  const confidence =
    probability === undefined ? null : Math.min(0.999, Math.max(probability, 1 - probability));
  return h(
    "div.judge",
    { "data-judge": judge },
    h("h3", null, words.judges[judge]),
    said
      ? verdict(said.same_family, said.same_family ? words.same : words.different)
      : h("span", null, words.cannotRead),
    confidence &&
      h(
        "small",
        null,
        words.sure(confidence.toLocaleString(locale, { style: "percent", maximumFractionDigits: 1 })),
      ),
    judgement.decided_by === judge && h("small", null, judgement.doubted ? words.doubts : words.decides),
  );
}
