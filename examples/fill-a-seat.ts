// A front end that keeps its own game, and fills its empty seats through the stateless `move` routes.
//
//     npm ci && npm run build && npm start -- http://127.0.0.1:8000

import createClient from "openapi-fetch";
import type { components, paths } from "./build/api.js";

type Schemas = components["schemas"];

const api = createClient<paths>({
  baseUrl: process.argv[2] ?? "http://127.0.0.1:8000",
  headers: { "X-API-Key": process.env.EMPTYSEAT_API_KEY },
});

function answerOf<T>({ data, error }: { data?: T; error?: Schemas["Problem"] }): T {
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

/** Our side has two hands, some targets and no draw pile. Bots take turns until both pass. */
async function playDiego(): Promise<void> {
  const hands = [
    ["7/4", "6×1/15", "un demi"],
    ["2,5", "75 %", "1/10"],
  ];
  let targets = ["1,75", "2/5", "5/2", "3/4", "0,5", "0,3"];
  for (let seat = 0, passes = 0; passes < 2; seat = 1 - seat) {
    const view = { hands, targets, seat, active: seat, options: { hand_pairs: false } };
    const { move } = answerOf(await api.POST("/v1/diego/move", { body: { view, level: "hard" } }));
    if (move?.type === "diego") {
      console.log(`Seat ${seat}: DIEGO, ${move.card} with ${move.partner}`);
      hands[seat] = hands[seat].filter((card) => card !== move.card);
      targets = targets.filter((card) => card !== move.partner);
      passes = 0;
    } else {
      console.log(`Seat ${seat}: PASSE`);
      passes += 1;
    }
  }
}

/** One bot traces a photo, and another names the tracing. */
async function playDekalko(): Promise<void> {
  const path = { deck_id: "photos" };
  const deck = answerOf(await api.GET("/v1/decks/{deck_id}", { params: { path } }));
  const [card] = deck.cards;
  const file = await api.GET("/v1/decks/{deck_id}/cards/{card_id}/photo", {
    params: { path: { ...path, card_id: card.id } },
    parseAs: "arrayBuffer",
  });
  const photo = Buffer.from(answerOf(file)).toString("base64");

  const tracing = { phase: "tracing", seat: 1, labels: card.labels } as const;
  const drawn = answerOf(await api.POST("/v1/dekalko/move", { body: { view: tracing, photo } }));
  if (drawn.move?.type !== "take_cover" || !drawn.move.strokes) throw new Error("The bot drew nothing.");
  const { strokes } = drawn.move;
  console.log(`Seat 1 traces the ${card.labels.en}: ${strokes.length} strokes in ${drawn.seconds.toFixed(1)} s`);

  const guessing = { phase: "guessing", seat: 2, showing: { strokes, drawer: 1 } } as const;
  const labels = deck.cards.map((one) => one.labels.en);
  const { move } = answerOf(await api.POST("/v1/dekalko/move", { body: { view: guessing, labels } }));
  console.log(move?.type === "guess" ? `Seat 2 answers: ${move.text}` : "Seat 2 gives up");
}

await playDiego();
await playDekalko();
