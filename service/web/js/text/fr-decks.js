/** @type {typeof import("./en-decks.js").deckScreens} */
export const deckScreens = {
  keep: "Garder ce paquet",
  keepAdvice:
    "Ce navigateur peut oublier le paquet. Télécharge son fichier, ou note sa clé, pour le retrouver.",
  download: "Télécharger le paquet",
  keptUntil: (date) => `Le serveur le garde jusqu’au ${date}. Chaque utilisation repousse cette date.`,
  openFile: "Ouvrir un paquet téléchargé",
  notLoaded: "Le paquet n’a pas pu être chargé.",
  tryAgain: "Réessayer",
  notSaved: "Pas enregistré.",
  saveName: "Enregistrer le nom",
  removed: "Retirée",
  putBack: "La remettre",
  notSent: (count) => `Encore ${count} photo${count < 2 ? "" : "s"} à envoyer.`,
  leaveOut: "Arrêter l’envoi",
  cancel: "Abandonner les changements",
  inWords: "Une carte peut s’écrire en lettres : trois quarts.",
  passedOver: (cells) =>
    `Laissé de côté : ${cells.map(({ text, is_sheet }) => `${is_sheet ? "la feuille " : ""}« ${text} »`).join(", ")}.`,
};

/** @type {typeof import("./en-decks.js").deckProblems} */
export const deckProblems = {
  bad_deck: "Ce fichier est abîmé, ou n’est pas un paquet.",
  newer_format: "Ce paquet vient d’une version plus récente d’Empty Seat.",
  not_a_diego_deck: "Ce fichier est un paquet de photos. Ouvre-le depuis la liste de tes paquets.",
};
