import { problems } from "./en-problems.js";

/** @import { Counted, FaultWords, Named, OutOf, Paired } from "./words.js" */

/** @type {(count: number, noun: string) => string} */
const some = (count, noun) => `${count} ${noun}${Math.abs(count) === 1 ? "" : "s"}`.replace("-", "−");

export const en = {
  problems,
  common: {
    product: "Empty Seat",
    otherLanguage: { tag: "fr", name: "Français" },
    home: "Home",
    back: "Back",
    next: "Next",
    close: "Close",
    right: "Right",
    wrong: "Wrong",
    loading: "One moment…",
  },
  levels: {
    easy: {
      name: "Easy",
      bots: "Easy bots",
    },
    medium: {
      name: "Medium",
      bots: "Medium bots",
    },
    hard: {
      name: "Hard",
      bots: "Hard bots",
    },
  },
  home: {
    motto: "Pull up a chair. The bots take the rest.",
    play: /** @type {Named} */ (game) => `Play ${game}`,
    against: /** @type {(bots: number, level: string) => string} */ (bots, level) =>
      `${some(bots, "bot")} · ${level}`,
    resume: /** @type {Named} */ (game) => `Back to your game of ${game}`,
    usualChoices: "This game has the usual cards and options instead.",
    yourGames: "Your games",
    older: "Older games",
    unfinished: "Not finished",
    with: /** @type {Named} */ (names) => `with ${names}`,
    newTable: "Friends & options",
    more: "More to do",
    cardsPitch: "Play with your photos, or your numbers",
    tryPitch: "Draw for the bot, or test it on two cards",
  },
  howTo: {
    title: "How to play",
  },
  newTable: {
    title: "New table",
    game: "Game",
    name: "Your name",
    seats: "Seats",
    level: "Bots",
    deck: "Deck",
    ownDeck: "your deck",
    more: "More options",
    playBots: "Play against the bots",
    invite: "Invite friends",
  },
  lobby: {
    invite: "Invite your friends",
    how: "They scan this code, or open the link.",
    qrCode: "QR code of the invite link",
    link: "Invite link",
    copy: "Copy",
    copied: "Copied",
    onlyThisMachine: "This link only works on this computer. For other devices, start the server with --lan.",
    atTheTable: "At the table",
    host: "host",
    empty: "Empty seat",
    botFills: "a bot will take it",
    seeded: "The maker of this table chose the deal.",
    start: "Start the game",
    waitFor: /** @type {Named} */ (name) => `Waiting for ${name} to start`,
  },
  join: {
    title: "You are invited",
    invited: /** @type {(names: string, count: number, game: string) => string} */ (names, count, game) =>
      `${names} ${count > 1 ? "are" : "is"} waiting for you to play ${game}.`,
    sit: "Take a seat",
    closed: "Too late: this game has started, or every seat is taken.",
  },
  table: {
    you: "You",
    seat: /** @type {Counted} */ (number) => `Player ${number}`,
    points: /** @type {Counted} */ (points) => some(points, "pt"),
    away: "away",
    standIn: "a bot stands in",
    timeLeft: "Time left",
    pause: "Pause",
    paused: "The game is paused",
    resume: "Carry on",
    reconnecting: "Connection lost. Trying again…",
    noSeat: "This browser has no seat at this table. Ask for the invite link.",
    youWin: "You win!",
    youShare: "You share the win!",
    wins: /** @type {Named} */ (name) => `${name} wins!`,
    theyShare: /** @type {Named} */ (names) => `${names} share the win!`,
    winner: "Winner",
    rematch: "Play again",
    rematchAsked: "A friend wants to play again!",
  },
  cards: {
    title: "Your own cards",
    deckName: "Name of the deck",
    play: "Play with this deck",
    pdf: "Cards to cut out (PDF)",
    printBuiltIn: "Print a built-in deck (PDF)",
    otherDevice: "Use it on another device",
    keyHint: "Its key. Whoever has it can play with the deck, or change it.",
    haveKey: "Have the key to a deck?",
    open: "Open the deck",
    delete: "Delete this deck",
    confirmDelete: /** @type {Named} */ (name) => `Delete “${name}” for good?`,
    about: /** @type {Paired} */ (place, fault) => `${place}: ${fault}`,
    dekalko: {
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
      unnamed: /** @type {Counted} */ (count) => `${some(count, "photo")} still to name.`,
    },
    diego: {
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
        shared_interval: ({ card, value }) =>
          `“${card}” also contains ${value}, the value of another family.`,
        no_value: () => "a family needs at least one number, not only intervals.",
        card_is_date: ({ card }) =>
          `the spreadsheet turned a card into the date “${card}”. Format the cells as text.`,
        division_by_zero: ({ card }) => `“${card}” divides by zero.`,
        ambiguous_card: ({ card }) => `“${card}” can be read in two ways.`,
      },
    },
  },
  tryIt: {
    title: "Try the bots",
  },
  apiKey: {
    title: "This server is private",
    why: "Ask whoever runs it for its key. This browser will remember it.",
    wrong: "That key did not work.",
    key: "Key",
  },
};
