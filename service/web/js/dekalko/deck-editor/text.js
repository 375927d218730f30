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
  unnamed: /** @type {Counted} */ (count) => `${count} photo${count === 1 ? "" : "s"} still to name.`,
  removed: "Removed",
  putBack: "Put it back",
  notSent: /** @type {Counted} */ (count) =>
    `${count} ${count === 1 ? "photo is" : "photos are"} still to send.`,
  leaveOut: "Stop sending",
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
  unnamed: (count) => `Encore ${count} photo${count < 2 ? "" : "s"} à nommer.`,
  removed: "Retirée",
  putBack: "La remettre",
  notSent: (count) => `Encore ${count} photo${count < 2 ? "" : "s"} à envoyer.`,
  leaveOut: "Arrêter l’envoi",
};

export function editorText() {
  return { en, fr }[locale];
}
