import { locale } from "../../core/language.js";

/** @import { Counted, Named, OutOf } from "../../text/words.js" */
/** @typedef {(score: number, right: number, wrong: number) => string} Summed */

const en = {
  title: "Diego for a class",
  pitch: "One link for every tablet, and the results as they come in.",
  howItWorks: "Each pupil who opens your link plays their own game against bots, with these settings.",
  className: "Name of the class",
  make: "Make the link",
  yourClasses: "Your classes",
  unnamed: "Your class",
  seeResults: "The link and the results",
  isPractice: "Practice",
  pupilsLink: "The pupils’ link",
  showOnBoard: "Show on the board",
  scan: "Scan to play",
  download: "Download the results",
  ownLink: "Your own link",
  ownLinkHint: "It opens this page on another device. Whoever has it can read and delete the results.",
  keptUntil: /** @type {Named} */ (date) => `Kept until ${date}. Each move of a pupil puts that off.`,
  delete: "Delete the class",
  confirmDelete: "Delete this class, with its link, its names and its games?",
  pupils: "Pupils",
  nobodyYet: "Nobody has opened the link yet.",
  finished: /** @type {OutOf} */ (count, all) => `Finished: ${count} of ${all}`,
  status: { playing: "Playing", away: "Stopped", finished: "Finished" },
  game: /** @type {Counted} */ (number) => `game ${number}`,
  result: /** @type {Summed} */ (score, right, wrong) => `${score} pt · ${right} right · ${wrong} wrong`,
  misconceptions: "The class’s misconceptions",
  noMisconception: "None so far. They show here as pupils finish.",
  shownBy: /** @type {Counted} */ (count) => (count === 1 ? "1 pupil:" : `${count} pupils:`),
  masteredBy: "Mastered since:",
  practise: "A link to practise these",
  firstName: "Your first name",
  play: "Play",
  goOnAs: /** @type {Named} */ (name) => `Back to ${name}’s game`,
};

/** @type {typeof en} */
const fr = {
  title: "Diego en classe",
  pitch: "Un seul lien pour toutes les tablettes, et les résultats en direct.",
  howItWorks: "Chaque élève qui ouvre votre lien joue sa propre partie contre des robots, avec ces réglages.",
  className: "Nom de la classe",
  make: "Créer le lien",
  yourClasses: "Vos classes",
  unnamed: "Votre classe",
  seeResults: "Le lien et les résultats",
  isPractice: "Entraînement",
  pupilsLink: "Le lien des élèves",
  showOnBoard: "Afficher au tableau",
  scan: "Scanne pour jouer",
  download: "Télécharger les résultats",
  ownLink: "Votre lien personnel",
  ownLinkHint:
    "Il ouvre cette page sur un autre appareil. Quiconque l’a peut lire et supprimer les résultats.",
  keptUntil: (date) => `Gardée jusqu’au ${date}. Chaque coup d’un élève repousse cette date.`,
  delete: "Supprimer la classe",
  confirmDelete: "Supprimer cette classe, avec son lien, ses prénoms et ses parties\u202f?",
  pupils: "Élèves",
  nobodyYet: "Personne n’a encore ouvert le lien.",
  finished: (count, all) => `Ont fini\u00a0: ${count} sur ${all}`,
  status: { playing: "Joue", away: "À l’arrêt", finished: "A fini" },
  game: (number) => `partie ${number}`,
  result: (score, right, wrong) =>
    `${score} pt · ${right} juste${right > 1 ? "s" : ""} · ${wrong} erreur${wrong > 1 ? "s" : ""}`,
  misconceptions: "Les erreurs types de la classe",
  noMisconception: "Aucune pour l’instant. Elles s’affichent ici quand les élèves finissent.",
  shownBy: (count) => `${count} élève${count > 1 ? "s" : ""}\u00a0:`,
  masteredBy: "Acquis depuis\u00a0:",
  practise: "Un lien pour les retravailler",
  firstName: "Ton prénom",
  play: "Jouer",
  goOnAs: (name) => `Reprendre la partie\u00a0: ${name}`,
};

export function classText() {
  return { en, fr }[locale];
}
