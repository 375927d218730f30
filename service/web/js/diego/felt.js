/** The cards on the table: every hand, the targets and the draw pile. */

import { h } from "../core/dom.js";
import { redraw } from "../core/redraw.js";
import { player } from "../table/players.js";
import { cardFace, inReadersMarks, shownCard } from "./card.js";
import { diegoText } from "./text/index.js";

/** @import { Content } from "../core/dom.js" */
/** @import { DiegoView } from "./types.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Place, Selection } from "./selection.js" */

/** @param {Table<DiegoView>} table */
export function mayCounter({ view, seat }) {
  return view.phase === "challenge" && seat >= 0 && view.active !== seat && !view.let_go.includes(seat);
}

/** @param {Table<DiegoView>} table */
export function mayPair(table) {
  const { phase, active, claim } = table.view;
  return phase === "turn" ? active === table.seat : mayCounter(table) && !claim;
}

/**
 * @param {Table<DiegoView>} table
 * @param {Selection} selection
 */
export function felt(table, selection) {
  const { view, seat } = table;
  const pairing = mayPair(table);

  /**
   * @param {string[]} cards
   * @param {Place["row"] | null} row Null for a hand that is out of this turn.
   */
  function cardRow(cards, row) {
    const claimed = claimedIn(view, row);
    const drawn = cards.map((dealt, index) => {
      const key = `${dealt} ${cards.slice(0, index).filter((other) => other === dealt).length}`;
      const card = inReadersMarks(dealt, view);
      if (!row || !pairing) return shownCard(card, { key, class: claimed.includes(index) && "claimed" });
      /** @param {MouseEvent} event */
      const onclick = (event) => {
        selection.toggle({ row, index }, view);
        redraw();
        const byKeyboard = event.detail === 0;
        if (byKeyboard && selection.move(view))
          queueMicrotask(() => document.getElementById("call-diego")?.focus());
      };
      const props = {
        key,
        onclick,
        "data-card": card,
        "aria-pressed": selection.has({ row, index }),
        "data-focus": row === "hand" && index === 0,
      };
      // A button takes no name from MathML.
      return h(
        "button.card.container",
        props,
        h("span.unseen", null, card),
        h("span", { "aria-hidden": true }, cardFace(card)),
      );
    });
    return h("div.cards", null, drawn);
  }

  /** @param {number} owner */
  function hand(owner) {
    const active = owner === view.active;
    const othersInPlay = pairing && view.active !== seat;
    const small = seat >= 0 && (othersInPlay ? !active : owner !== seat);
    /** @param {string} side */
    const count = (side) => view.pairs.filter((pair) => pair.seat === owner && pair.side === side).length;
    return zone(
      {
        name: diegoText().handOf(table.who(owner)),
        look: ["hand", small && "small", active && "active"],
        key: owner,
      },
      [
        player(table, owner, active && view.phase === "turn" && diegoText().playing),
        h("span.tally", null, "DIEGO", h("b", null, count("diego"))),
        h("span.tally", null, "PAS DIEGO", h("b", null, count("pas_diego"))),
      ],
      cardRow(view.hands[owner], active ? "hand" : null),
    );
  }

  // An onlooker has no seat, and sees the table from the first.
  const [nearest, ...opponents] = view.hands.map((_, turn) => (Math.max(seat, 0) + turn) % view.hands.length);
  return h(
    "div.felt",
    { onkeydown: moveWithArrows, class: opponents.length > 1 && "crowded" },
    h("div.opponents", null, opponents.map(hand)),
    zone(
      { name: diegoText().targets, look: ["targets"], key: "targets" },
      [
        h("h2", null, diegoText().targets),
        h("span.tally.pile", null, diegoText().drawPile, h("b", null, view.draw_pile)),
      ],
      cardRow(view.targets, "targets"),
    ),
    hand(nearest),
  );
}

/**
 * @param {{ name: string, look: (string | false)[], key: string | number }} about
 * @param {Content} heading
 * @param {Content} cards
 */
function zone({ name, look, key }, heading, cards) {
  const props = { key, role: "group", "aria-label": name, class: look.filter(Boolean).join(" ") };
  return h("div.zone", props, h("div.zone-heading", null, heading), cards);
}

/**
 * Where the cards of the pair under challenge lie in a row.
 * @param {DiegoView} view
 * @param {Place["row"] | null} row
 */
function claimedIn({ claim, hands, active, targets }, row) {
  if (!claim || !row) return [];
  if (row === "targets") return claim.from_hand ? [] : [targets.indexOf(claim.partner)];
  return [hands[active].indexOf(claim.card), claim.from_hand ? hands[active].lastIndexOf(claim.partner) : -1];
}

/**
 * Left and right go along the cards; up and down go to the nearest card of the next line.
 * @param {KeyboardEvent} event
 */
function moveWithArrows(event) {
  const cards = [.../** @type {HTMLElement} */ (event.currentTarget).querySelectorAll("button")];
  const index = cards.findIndex((card) => card === event.target);
  if (index < 0 || event.altKey || !event.key.startsWith("Arrow")) return;
  event.preventDefault();
  const way = ["ArrowLeft", "ArrowUp"].includes(event.key) ? -1 : 1;
  if (["ArrowLeft", "ArrowRight"].includes(event.key)) return cards.at((index + way) % cards.length)?.focus();
  const here = cards[index].getBoundingClientRect();
  const beyond = cards
    .map((card) => ({ card, box: card.getBoundingClientRect() }))
    .filter(({ box }) => (box.y - here.y) * way > here.height / 2)
    .map(({ card, box }) => ({ card, gap: Math.hypot(box.x - here.x, box.y - here.y) }));
  beyond.sort((a, b) => a.gap - b.gap)[0]?.card.focus();
}
