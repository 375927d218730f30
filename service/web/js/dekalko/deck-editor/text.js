import { locale } from "../../core/language.js";

/** @import { Counted, OutOf } from "../../text/words.js" */

const en = {
  pitch: "Your pets, your toys, your holidays.",
  create: "New deck of photos",
  defaultName: "My photos",
  add: "Add photos",
  advice:
    "One clear subject on a plain background works best. Location data is removed. A small deck is topped up with built-in photos.",
  uploading: /** @type {OutOf} */ (number, count) => `Photo ${number} of ${count}…`,
  whatIsIt: "What is it?",
  nameOf: /** @type {Counted} */ (number) => `Name of photo ${number}`,
  remove: /** @type {Counted} */ (number) => `Remove photo ${number}`,
  unnamed: /** @type {Counted} */ (count) =>
    `${count} photo${count === 1 ? "" : "s"} still to name. A photo with no name is never dealt.`,
  removed: "Removed",
  putBack: "Put it back",
  notSent: /** @type {Counted} */ (count) =>
    `${count} ${count === 1 ? "photo is" : "photos are"} still to send.`,
  leaveOut: "Stop sending",
  learning: /** @type {OutOf} */ (done, count) =>
    `The bots are learning to trace your photos: ${done} of ${count}.`,
  playMeanwhile: "You can leave this page, or play: they will go on.",
  unlikely: "Hard to guess.",
  improve: "Improve",
  improveNumber: /** @type {Counted} */ (number) => `Improve photo ${number}`,
  botsTracing: "What the bots will draw",
  tapHint: "Not the right thing? Tap it on the photo. Tap again for another outline.",
  looking: "The bots are looking…",
  byHand: "Trace it myself",
  byHandHint: "Trace it once, and the bots will draw it your way.",
  keepTracing: "Keep my tracing",
  cancel: "Cancel",
  afresh: "Let the bots choose",
  otherAnswers: "Other right answers, with commas between them",
  saveAnswers: "Save",
  saved: "Saved.",
  tooManyAnswers: /** @type {Counted} */ (count) => `A photo can have ${count} other answers at most.`,
};

/** @type {typeof en} */
const fr = {
  pitch: "Tes animaux, tes jouets, tes vacances.",
  create: "Nouveau paquet de photos",
  defaultName: "Mes photos",
  add: "Ajouter des photos",
  advice:
    "Le mieux : un seul sujet bien net, sur un fond uni. Le lieu de prise de vue est effacé. Un petit paquet est complété par des photos du jeu.",
  uploading: (number, count) => `Photo ${number} sur ${count}…`,
  whatIsIt: "C’est quoi ?",
  nameOf: (number) => `Nom de la photo ${number}`,
  remove: (number) => `Retirer la photo ${number}`,
  unnamed: (count) =>
    `Encore ${count} photo${count < 2 ? "" : "s"} à nommer. Une photo sans nom n’est jamais distribuée.`,
  removed: "Retirée",
  putBack: "La remettre",
  notSent: (count) => `Encore ${count} photo${count < 2 ? "" : "s"} à envoyer.`,
  leaveOut: "Arrêter l’envoi",
  learning: (done, count) => `Les robots apprennent à décalquer tes photos : ${done} sur ${count}.`,
  playMeanwhile: "Tu peux quitter cette page ou jouer : ils continuent.",
  unlikely: "Difficile à deviner.",
  improve: "Améliorer",
  improveNumber: (number) => `Améliorer la photo ${number}`,
  botsTracing: "Ce que les robots dessineront",
  tapHint: "Ce n’est pas le bon sujet ? Touche-le sur la photo. Touche encore pour un autre contour.",
  looking: "Les robots regardent…",
  byHand: "Décalquer moi-même",
  byHandHint: "Décalque-la une fois, et les robots la dessineront comme toi.",
  keepTracing: "Garder mon dessin",
  cancel: "Annuler",
  afresh: "Laisser choisir les robots",
  otherAnswers: "Autres bonnes réponses, séparées par des virgules",
  saveAnswers: "Enregistrer",
  saved: "Enregistré.",
  tooManyAnswers: (count) => `Une photo a au plus ${count} autres réponses.`,
};

export function editorText() {
  return { en, fr }[locale];
}
