import { problems } from "./fr-problems.js";

/** @type {(count: number, noun: string) => string} */
const some = (count, noun) => `${count} ${noun}${Math.abs(count) < 2 ? "" : "s"}`.replace("-", "−");

/** @type {typeof import("./en.js").en} */
export const fr = {
  problems,
  common: {
    product: "Empty Seat",
    otherLanguage: { tag: "en", name: "English" },
    home: "Accueil",
    back: "Retour",
    next: "Continuer",
    close: "Fermer",
    right: "Juste",
    wrong: "Faux",
    loading: "Un instant…",
  },
  levels: {
    easy: {
      name: "Facile",
      bots: "Niveau facile",
    },
    medium: {
      name: "Moyen",
      bots: "Niveau moyen",
    },
    hard: {
      name: "Difficile",
      bots: "Niveau difficile",
    },
  },
  home: {
    motto: "Prends une chaise. Les robots prennent les autres.",
    play: (game) => `Jouer à ${game}`,
    against: (bots, level) => `${some(bots, "robot")} · ${level}`,
    resume: (game) => `Reprendre ta partie de ${game}`,
    usualChoices: "Cette partie se joue donc avec les cartes et les options habituelles.",
    yourGames: "Tes parties",
    older: "Parties plus anciennes",
    unfinished: "Partie à finir",
    with: (names) => `avec ${names}`,
    newTable: "Amis et options",
    more: "Et aussi",
    cardsPitch: "Joue avec tes photos ou tes nombres",
    tryPitch: "Fais-lui deviner un dessin ou comparer deux cartes",
  },
  howTo: {
    title: "Comment jouer",
  },
  newTable: {
    title: "Nouvelle table",
    game: "Jeu",
    name: "Ton prénom",
    seats: "Places",
    level: "Robots",
    deck: "Paquet",
    ownDeck: "ton paquet",
    more: "Plus d’options",
    playBots: "Jouer contre les robots",
    invite: "Inviter des amis",
  },
  lobby: {
    invite: "Invite tes amis",
    how: "Ils scannent ce code, ou ils ouvrent le lien.",
    qrCode: "Code QR du lien d’invitation",
    link: "Lien d’invitation",
    copy: "Copier",
    copied: "Copié",
    onlyThisMachine:
      "Ce lien ne marche que sur cet ordinateur. Pour d’autres appareils, lance le serveur avec --lan.",
    atTheTable: "À la table",
    host: "lance la partie",
    empty: "Place libre",
    botFills: "un robot la prendra",
    seeded: "La personne qui a créé cette table a choisi la donne.",
    start: "Lancer la partie",
    waitFor: (name) => `${name} va lancer la partie`,
  },
  join: {
    title: "Une invitation",
    invited: (names, count, game) =>
      `${names} ${count > 1 ? "t’attendent" : "t’attend"} pour jouer à ${game}.`,
    sit: "Prendre une place",
    closed: "Trop tard : la partie a commencé, ou toutes les places sont prises.",
  },
  table: {
    you: "Toi",
    seat: (number) => `Joueur ${number}`,
    points: (points) => some(points, "pt"),
    away: "hors ligne",
    standIn: "un robot remplace",
    timeLeft: "Temps restant",
    pause: "Pause",
    paused: "La partie est en pause",
    resume: "Reprendre",
    reconnecting: "Connexion perdue. On réessaie…",
    noSeat: "Ce navigateur n’a pas de place à cette table. Demande le lien d’invitation.",
    youWin: "Tu as gagné !",
    youShare: "Tu gagnes à égalité !",
    wins: (name) => `${name} a gagné !`,
    theyShare: (names) => `${names} gagnent à égalité !`,
    winner: "Victoire",
    rematch: "Rejouer",
    rematchAsked: "Quelqu’un veut rejouer !",
  },
  cards: {
    title: "Tes propres cartes",
    deckName: "Nom du paquet",
    play: "Jouer avec ce paquet",
    pdf: "Cartes à découper (PDF)",
    printBuiltIn: "Imprimer un paquet fourni (PDF)",
    otherDevice: "L’utiliser sur un autre appareil",
    keyHint: "Sa clé. Quiconque l’a peut jouer avec le paquet, ou le modifier.",
    haveKey: "Tu as la clé d’un paquet ?",
    open: "Ouvrir le paquet",
    delete: "Supprimer ce paquet",
    confirmDelete: (name) => `Supprimer « ${name} » pour de bon ?`,
    about: (place, fault) => `${place} : ${fault}`,
    dekalko: {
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
      unnamed: (count) => `Encore ${some(count, "photo")} à nommer.`,
    },
    diego: {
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
    },
  },
  tryIt: {
    title: "Teste le robot",
  },
  apiKey: {
    title: "Ce serveur est privé",
    why: "Demande sa clé à la personne qui s’en occupe. Ce navigateur la retiendra.",
    wrong: "Cette clé n’a pas marché.",
    key: "Clé",
  },
};
