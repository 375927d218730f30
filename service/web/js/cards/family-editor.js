import { h } from "../core/dom.js";
import { locale, text } from "../core/language.js";
import { asProblem, report } from "../core/problems.js";
import { redraw } from "../core/redraw.js";
import { Task } from "../core/task.js";
import { bound, filePicker, form, textField } from "../widgets/fields.js";
import { icon } from "../widgets/icons.js";
import { warning } from "../widgets/verdict.js";
import { base64Of, createDeck, deleteDeck } from "./own-decks.js";

/** @import { OwnDeck } from "../core/storage.js" */
/** @import { Screen } from "../core/types.js" */
/** @typedef {{ code: string, row: number, card?: string, value?: string, expected?: string }} Fault */

const FIRST_ROWS = 4;
const MOST_ROWS = 30;
const MAX_NAME_LENGTH = 60;
/** A semicolon or a tab, unless it is the one inside an interval such as `]1;2[`. */
const CARD = /\s*[[\]][^;\t]*;[^;\t[\]]*[[\]]|[^;\t]+/g;

/**
 * One line a family. A wrong card is pointed out under its line, by its value.
 * @param {string[][]} families To start from.
 * @param {OwnDeck} [replaced] The deck that this one takes the place of.
 * @returns {Screen}
 */
export function familyEditor(families, replaced) {
  const saving = new Task();
  const rows = families.length ? families.map((cards) => cards.join(" ; ")) : Array(FIRST_ROWS).fill("");
  let name = replaced?.name ?? "";
  /** @type {{ inFile: boolean, faults: Fault[] }} */
  let refusal = { inFile: false, faults: [] };

  /** @param {File} [file] */
  function save(file) {
    const work = async () => {
      const typed = rows.map(
        (row) => row.match(CARD)?.map((/** @type {string} */ card) => card.trim()) ?? [],
      );
      const cards = file ? { file: await base64Of(file) } : { families: typed };
      const fallback =
        file?.name.replace(/\.\w+$/, "").slice(0, MAX_NAME_LENGTH) || text.cards.diego.defaultName;
      const { id } = await createDeck({ game: "diego", name: name.trim() || fallback, locale, ...cards });
      if (replaced) await deleteDeck(replaced).catch(report);
      location.replace(`#/cards/diego/${id}`);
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
    rows.splice(index, lines.length, ...lines);
    redraw();
  }

  /**
   * @param {string} row
   * @param {number} index
   */
  function familyRow(row, index) {
    const faults = refusal.inFile ? [] : refusal.faults.filter((fault) => fault.row === index + 1);
    const input = {
      ...bound(row, (value) => (rows[index] = value)),
      placeholder: index === 0 && text.cards.diego.example,
      spellcheck: "false",
      autocapitalize: "none",
      "aria-invalid": faults.length > 0,
      onpaste: (/** @type {ClipboardEvent} */ event) => pasteRows(event, index),
    };
    return h("li", null, textField(text.cards.diego.family(index + 1), input), faultList(faults));
  }

  function draw() {
    const words = text.cards.diego;
    const addRow = () => {
      rows.push("");
      redraw();
    };
    return form(
      "form.panel",
      save,
      textField(text.cards.deckName, {
        ...bound(name, (value) => (name = value)),
        maxlength: MAX_NAME_LENGTH,
        placeholder: words.defaultName,
      }),
      h(
        "div.drop.centred",
        null,
        filePicker(words.upload, { accept: ".csv,.tsv,.txt,.xlsx,.xls,.ods" }, ([file]) => save(file)),
        h("p.hint", null, words.uploadAdvice),
      ),
      faultList(refusal.inFile ? refusal.faults : []),
      h("div", null, h("h2", null, words.orType), h("p.hint", null, words.typeAdvice)),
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
  const { faults, unreadable, row: place } = text.cards.diego;
  return text.cards.about(place(row), (faults[code] ?? unreadable)({ card, value, expected }));
}
