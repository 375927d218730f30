import { locale } from "../../core/language.js";

/** @import { Cell } from "../../decks/own-decks.js" */
/** @import { Counted } from "../../text/words.js" */
/** @typedef {(fault: { card: string, value: string, expected: string }) => string} FaultWords */

const en = {
  pitch: "The numbers that your class is working on.",
  create: "New deck of numbers",
  defaultName: "My numbers",
  upload: "Upload a spreadsheet",
  uploadAdvice: "CSV, Excel or OpenDocument, with one family a row.",
  orType: "Or type the families",
  typeAdvice: "8 or 10 cards of the same value, with ; between them. Two players need at least 18 cards.",
  example: "1/2 ; 0.5 ; 50% ; 2/4 ; 5/10 ; 1/4 + 1/4 ; 1 - 1/2 ; 4 x 1/8",
  family: /** @type {Counted} */ (number) => `Family ${number}`,
  row: /** @type {Counted} */ (number) => `Row ${number}`,
  addFamily: "Add a family",
  save: "Check and save",
  edit: "Change the cards",
  unreadable: /** @type {FaultWords} */ ({ card }) => `“${card}” cannot be read as a number.`,
  /** @type {Record<string, FaultWords>} */
  faults: {
    wrong_card: ({ card, value, expected }) =>
      card === value
        ? `“${card}” does not belong: its family is worth ${expected}.`
        : `“${card}” is worth ${value}, but its family is worth ${expected}.`,
    family_size: ({ value }) => `a family has 8 or 10 cards, not ${value}.`,
    split_decimal: ({ card }) => `a comma cut a card in two after “${card}”. Put decimals in quotes.`,
    same_value: ({ value }) => `another family is already worth ${value}.`,
    shared_interval: ({ card, value }) => `“${card}” also contains ${value}, the value of another family.`,
    no_value: () => "a family needs at least one number, not only intervals.",
    card_is_date: ({ card }) =>
      `the spreadsheet turned a card into the date “${card}”. Format the cells as text.`,
    division_by_zero: ({ card }) => `“${card}” divides by zero.`,
    ambiguous_card: ({ card }) => `“${card}” can be read in two ways.`,
  },
  cancel: "Drop the changes",
  inWords: "A card may be in words: three quarters.",
  passedOver: (/** @type {Cell[]} */ cells) =>
    `Not taken as cards: ${cells.map(({ text, is_sheet }) => `${is_sheet ? "the sheet " : ""}“${text}”`).join(", ")}.`,
};

/** @type {typeof en} */
const fr = {
  pitch: "Les nombres que ta classe travaille.",
  create: "Nouveau paquet de nombres",
  defaultName: "Mes nombres",
  upload: "Importer un tableau",
  uploadAdvice: "CSV, Excel ou OpenDocument, avec une famille par ligne.",
  orType: "Ou écris les familles",
  typeAdvice:
    "8 ou 10 cartes de même valeur, séparées par un point-virgule. À deux, il faut au moins 18 cartes.",
  example: "1/2 ; 0,5 ; 50 % ; 2/4 ; 5/10 ; 1/4 + 1/4 ; 1 - 1/2 ; 4 x 1/8",
  family: (number) => `Famille ${number}`,
  row: (number) => `Ligne ${number}`,
  addFamily: "Ajouter une famille",
  save: "Vérifier et enregistrer",
  edit: "Modifier les cartes",
  unreadable: ({ card }) => `« ${card} » ne se lit pas comme un nombre.`,
  faults: {
    wrong_card: ({ card, value, expected }) =>
      card === value
        ? `« ${card} » est un intrus : sa famille vaut ${expected}.`
        : `« ${card} » vaut ${value}, mais sa famille vaut ${expected}.`,
    family_size: ({ value }) => `une famille a 8 ou 10 cartes, pas ${value}.`,
    split_decimal: ({ card }) =>
      `une virgule a coupé une carte en deux après « ${card} ». Mets les décimaux entre guillemets.`,
    same_value: ({ value }) => `une autre famille vaut déjà ${value}.`,
    shared_interval: ({ card, value }) =>
      `« ${card} » contient aussi ${value}, la valeur d’une autre famille.`,
    no_value: () => "il faut au moins un nombre dans une famille, pas seulement des encadrements.",
    card_is_date: ({ card }) =>
      `le tableur a changé une carte en date (« ${card} »). Mets les cellules au format texte.`,
    division_by_zero: ({ card }) => `« ${card} » divise par zéro.`,
    ambiguous_card: ({ card }) => `« ${card} » peut se lire de deux façons.`,
  },
  cancel: "Abandonner les changements",
  inWords: "Une carte peut s’écrire en lettres : trois quarts.",
  passedOver: (cells) =>
    `Laissé de côté : ${cells.map(({ text, is_sheet }) => `${is_sheet ? "la feuille " : ""}« ${text} »`).join(", ")}.`,
};

export function editorText() {
  return { en, fr }[locale];
}
