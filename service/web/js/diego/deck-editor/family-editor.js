import { h } from "../../core/dom.js";
import { locale, text } from "../../core/language.js";
import { asProblem, report } from "../../core/problems.js";
import { redraw } from "../../core/redraw.js";
import { Task } from "../../core/task.js";
import { draftOf, keepDraft } from "../../decks/drafts.js";
import { base64Of, changeDeck, createDeck } from "../../decks/own-decks.js";
import { MAX_NAME_LENGTH } from "../../decks/typed-names.js";
import { bound, filePicker, form, textField } from "../../widgets/fields.js";
import { icon } from "../../widgets/icons.js";
import { warning } from "../../widgets/verdict.js";
import { editorText } from "./text.js";

/** @import { Screen } from "../../core/types.js" */
/** @import { OpenedDeck } from "../../decks/opened-deck.js" */
/** @import { Deck } from "../../decks/own-decks.js" */
/** @typedef {{ code: string, row: number, card?: string, value?: string, expected?: string }} Fault */

const FIRST_ROWS = 4;
const MOST_ROWS = 30;
const DECK_FILE = /\.emptyseat$/i;
/** A semicolon or a tab, unless it is the one inside an interval such as `]1;2[`. */
const CARD = /\s*[[\]][^;\t[\]]*;[^;\t[\]]*[[\]]|[^;\t]+/g;

/**
 * One line a family. A wrong card is pointed out under its line, by its value.
 * @param {OpenedDeck | undefined} deck The one to change; none for a new one.
 * @param {(saved?: Deck) => void} done With nothing, if the changes were dropped.
 * @returns {Screen}
 */
export function familyEditor(deck, done) {
  const saving = new Task();
  const draftId = deck?.own.id ?? "new";
  /** @type {{ name: string, rows: string[] }} */
  const draft = draftOf("families", draftId) ?? {
    name: "",
    rows: deck?.content?.families.map((cards) => cards.join(" ; ")) ?? Array(FIRST_ROWS).fill(""),
  };
  const { rows } = draft;
  /** @type {{ inFile: boolean, faults: Fault[] }} */
  let refusal = { inFile: false, faults: [] };

  /** @param {() => unknown} change */
  function edit(change) {
    change();
    keepDraft("families", draftId, draft);
    redraw();
  }

  /** @param {Deck} [saved] */
  function finish(saved) {
    keepDraft("families", draftId);
    done(saved);
  }

  /** @param {File} [file] */
  function defaultName(file) {
    if (file && DECK_FILE.test(file.name)) return undefined; // it holds its own
    return file?.name.replace(/\.\w+$/, "").slice(0, MAX_NAME_LENGTH) || editorText().defaultName;
  }

  /** @param {File} [file] */
  function save(file) {
    const work = async () => {
      const typed = rows.map((row) => row.match(CARD)?.map((card) => card.trim()) ?? []);
      const cards = file ? { file: await base64Of(file) } : { families: typed };
      const name = draft.name.trim() || defaultName(file);
      // A deck that is changed keeps its own language, whatever the interface's.
      finish(
        await (deck ? changeDeck(deck.own, cards) : createDeck({ game: "diego", name, locale, ...cards })),
      );
    };
    saving.run(work, (error) => {
      refusal = { inFile: Boolean(file), faults: asProblem(error).members.faults ?? [] };
      if (!refusal.faults.length) report(error);
    });
  }

  /**
   * Rows copied from a spreadsheet fill this line and those below it.
   * @param {ClipboardEvent} event
   * @param {number} index
   */
  function pasteRows(event, index) {
    const pasted = event.clipboardData?.getData("text").trim() ?? "";
    if (!/[\t\n]/.test(pasted)) return;
    event.preventDefault();
    const lines = pasted.split(/\r?\n/).map((line) => line.replaceAll("\t", " ; "));
    edit(() => rows.splice(index, lines.length, ...lines));
  }

  /**
   * @param {string} row
   * @param {number} index
   */
  function familyRow(row, index) {
    const faults = refusal.inFile ? [] : refusal.faults.filter((fault) => fault.row === index + 1);
    const input = {
      ...bound(row, (value) => edit(() => (rows[index] = value))),
      placeholder: index === 0 && editorText().example,
      spellcheck: "false",
      autocapitalize: "none",
      "aria-invalid": faults.length > 0,
      onpaste: (/** @type {ClipboardEvent} */ event) => pasteRows(event, index),
    };
    return h("li", null, textField(editorText().family(index + 1), input), faultList(faults));
  }

  function draw() {
    const words = editorText();
    const addRow = () => edit(() => rows.push(""));
    return form(
      "form.panel",
      save,
      !deck &&
        textField(text.decks.deckName, {
          ...bound(draft.name, (value) => edit(() => (draft.name = value))),
          maxlength: MAX_NAME_LENGTH,
          placeholder: words.defaultName,
        }),
      h(
        "div.drop.centred",
        null,
        filePicker(words.upload, { accept: ".csv,.tsv,.txt,.xlsx,.xls,.ods,.emptyseat" }, ([file]) =>
          save(file),
        ),
        h("p.hint", null, words.uploadAdvice),
      ),
      faultList(refusal.inFile ? refusal.faults : []),
      h(
        "div",
        null,
        h("h2", null, words.orType),
        h("p.hint", null, `${words.typeAdvice} ${editorText().inWords}`),
      ),
      h("ol.stack", null, rows.map(familyRow)),
      h(
        "div.actions",
        null,
        h(
          "button.button",
          { type: "button", onclick: addRow, disabled: rows.length >= MOST_ROWS },
          icon("plus"),
          words.addFamily,
        ),
        h("button.button.primary", { "aria-busy": saving.busy }, icon("right"), words.save),
      ),
      deck &&
        h(
          "p",
          null,
          h("button.quiet", { type: "button", onclick: () => finish() }, icon("undo"), editorText().cancel),
        ),
    );
  }

  return { draw };
}

/** @param {Fault[]} faults */
function faultList(faults) {
  return h(
    "div.faults",
    { role: "alert" },
    faults.map((fault) => warning(describe(fault))),
  );
}

/** @param {Fault} fault */
function describe({ code, row, card = "", value = "", expected = "" }) {
  const { faults, unreadable, row: place } = editorText();
  return text.decks.about(place(row), (faults[code] ?? unreadable)({ card, value, expected }));
}
