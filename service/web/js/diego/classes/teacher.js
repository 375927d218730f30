import { json, pause, request } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { download } from "../../core/download.js";
import { locale, text } from "../../core/language.js";
import { asProblem, explain } from "../../core/problems.js";
import { redraw } from "../../core/redraw.js";
import { Task } from "../../core/task.js";
import { dialog } from "../../widgets/dialog.js";
import { icon } from "../../widgets/icons.js";
import { deadEnd, page, waiting } from "../../widgets/page.js";
import { shareLink } from "../../widgets/share-link.js";
import { warning } from "../../widgets/verdict.js";
import { loadTitles } from "../topics.js";
import { MOST_WEAK_POINTS } from "../weak-points.js";
import { forgetClass, keepClass, makeClass, ownClasses } from "./own-classes.js";
import { misconceptionsPanel, pupilsPanel } from "./results.js";
import { classText } from "./text.js";

/** @import { Problem } from "../../core/api.js" */
/** @import { Misconception, Pupil } from "./results.js" */

/**
 * @typedef {object} Report
 * @property {string} name
 * @property {string} invite
 * @property {Record<string, any>} choices
 * @property {string} expires_at
 * @property {Pupil[]} pupils
 * @property {Misconception[]} misconceptions
 */

const POLL_MILLISECONDS = 2000;

/**
 * @param {string} id
 * @param {string} [linked] The token, where the teacher's own link was opened.
 * @returns {import("../../core/types.js").Screen}
 */
export function teacherScreen(id, linked) {
  const token = linked ?? ownClasses().find((own) => own.id === id)?.token;
  const task = new Task();
  /** @type {Report | undefined} */
  let report;
  /** @type {Problem | undefined} */
  let problem;
  let isOnBoard = false;
  let closed = false;
  const pupilsLink = shareLink(() => `#/pupil/${id}/${report?.invite}`);
  const ownLink = shareLink(() => `#/class/${id}/${token}`);

  /** @param {string} token */
  async function follow(token) {
    while (!closed && (problem?.isPassing ?? true)) {
      try {
        const latest = await json("GET", `classes/${id}`, { token });
        if (closed) return;
        if (!report) {
          keepClass({ id, token, name: latest.name });
          // The address bar may be on the board.
          history.replaceState(null, "", `#/class/${id}`);
        }
        [report, problem] = [latest, undefined];
        loadTitles();
      } catch (error) {
        problem = asProblem(error);
        if (problem.code === "unknown_class") forgetClass(id);
      }
      redraw();
      await pause(POLL_MILLISECONDS);
    }
  }
  if (token) follow(token);

  async function remove() {
    if (!confirm(classText().confirmDelete)) return;
    await request("DELETE", `classes/${id}`, { token });
    forgetClass(id);
    location.hash = "#/class";
  }

  /** @param {Report} report */
  function practiceButton({ name, choices, misconceptions }) {
    const open = misconceptions.filter(({ pupils }) => pupils.length).slice(0, MOST_WEAK_POINTS);
    const practice = open.map((misconception) => ({ topic: misconception.name }));
    const body = { ...choices, name, deck: "generated", kinds: null, practice };
    const onclick = () => task.run(() => makeClass(body));
    return open.length > 0 && h("button.button.sunny", { onclick }, icon("target"), classText().practise);
  }

  /** @param {boolean} shown */
  function showOnBoard(shown) {
    isOnBoard = shown;
    redraw();
  }

  /** @param {Report} report */
  function linkPanel({ name, expires_at }) {
    const words = classText();
    const save = () => download(`classes/${id}/csv?locale=${locale}`, token, `${name || "Diego"}.csv`);
    return h(
      "section.panel",
      null,
      h("h2", null, words.pupilsLink),
      pupilsLink.draw(words.pupilsLink),
      h("button.button.primary", { onclick: () => showOnBoard(true) }, icon("screen"), words.showOnBoard),
      h("button.button", { onclick: () => task.run(save) }, icon("copy"), words.download),
      h(
        "details.own-link",
        null,
        h("summary", null, words.ownLink),
        h("div.stack", null, h("p.hint", null, words.ownLinkHint), ownLink.draw(words.ownLink)),
      ),
      h(
        "p.hint",
        null,
        words.keptUntil(new Date(expires_at).toLocaleDateString(locale, { dateStyle: "long" })),
      ),
      h("button.quiet", { onclick: () => task.run(remove) }, icon("bin"), words.delete),
    );
  }

  function content() {
    const words = classText();
    if (!token) return deadEnd(text.problems.wrong_class_token);
    if (problem && !problem.isPassing) return deadEnd(explain(problem));
    if (!report) return waiting();
    // Nothing else is drawn behind it: the whole class is looking.
    if (isOnBoard)
      return dialog(
        words.scan,
        () => showOnBoard(false),
        h("div.on-board", null, pupilsLink.draw(words.scan)),
      );
    return [
      problem && warning(explain(problem)),
      h(
        "div.class-page",
        null,
        linkPanel(report),
        h(
          "div.stack",
          null,
          pupilsPanel(report.pupils),
          misconceptionsPanel(report.misconceptions, practiceButton(report)),
        ),
      ),
    ];
  }

  function draw() {
    const words = classText();
    const subtitle = report?.choices.practice.length > 0 && words.isPractice;
    return page({ title: report?.name || words.unnamed, subtitle, back: "#/class" }, content());
  }

  function close() {
    closed = true;
    pupilsLink.close();
    ownLink.close();
  }

  return { draw, close };
}
