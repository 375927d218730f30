"""A Diego view as numbers, and its moves as numbered actions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, product

import numpy as np
from numpy.typing import ArrayLike, NDArray

from emptyseat.engine.diego.moves import Diego, DiegoMove, LetGo, PasDiego, Passe
from emptyseat.engine.diego.setup import HAND
from emptyseat.engine.diego.view import DiegoView
from emptyseat.models.diego.bot.sight import Sight, reader_of
from emptyseat.models.diego.checker import Checker

_CALLS = (Passe(), PasDiego(), LetGo())
_HAND_PAIRS = tuple(combinations(range(HAND), 2))

Numbers = NDArray[np.float32]


@dataclass(frozen=True)
class Encoding:
    """Families are as `checker` reads them, which is all that our bots know too."""

    checker: Checker
    players: int
    families: int
    cards: int

    @property
    def most_targets(self) -> int:
        """Rounds of passes can turn up the whole draw pile."""
        return self.cards - HAND * self.players

    @property
    def actions(self) -> int:
        return len(_CALLS) + len(_HAND_PAIRS) + HAND * self.most_targets

    def moves(self, view: DiegoView) -> dict[int, DiegoMove]:
        """The legal ones, by action: the calls, two hand cards, then each target with each hand card."""
        hand = view.hands[view.active]
        moves: dict[int, DiegoMove] = dict(enumerate(_CALLS))
        for action, (first, second) in enumerate(_HAND_PAIRS, len(_CALLS)):
            if second < len(hand):
                moves[action] = Diego(hand[first], hand[second], from_hand=True)
        for target, card in product(range(len(view.targets)), range(len(hand))):
            action = len(_CALLS) + len(_HAND_PAIRS) + HAND * target + card
            moves[action] = Diego(hand[card], view.targets[target])
        legal = set(view.legal_moves)
        return {action: move for action, move in moves.items() if move in legal}

    def observation(self, view: DiegoView) -> Numbers:
        """docs/library.md lists the parts, in this order. Seats count clockwise from the observer."""
        seats = [((view.seat or 0) + step) % self.players for step in range(self.players)]
        hand, hands = view.hands[view.active], [view.hands[seat] for seat in seats]
        gone = [card for pair in view.pairs for card in pair.cards]
        family_of = self._numbered(view, [*chain(hand, view.targets, *hands, gone)])
        won = np.zeros((self.players, 2, self.families + 1))
        for pair in view.pairs:
            first, second = (family_of[card] for card in pair.cards)
            won[seats.index(pair.seat), int(pair.side != "diego"), first if first == second else -1] += 1
        parts: list[ArrayLike] = [
            self._rows(hand, HAND, family_of),
            self._rows(view.targets, self.most_targets, family_of),
            *(self._rows(each, HAND, family_of) for each in hands),
            self._rows((view.claim.card, view.claim.partner) if view.claim else (), 2, family_of),
            won,
            self._rows(gone, len(gone), family_of).sum(axis=0),
            [seat == view.active for seat in seats],
            [seat in view.let_go for seat in seats],
            [view.may_play, view.may_counter, view.draw_pile, view.passes],
        ]
        return np.concatenate([np.ravel(part) for part in parts]).astype(np.float32)

    def _numbered(self, view: DiegoView, cards: Sequence[str]) -> dict[str, int]:
        """Families in the order in which they come. The last number is for a card of no known family."""
        names = Sight(reader_of(self.checker, view), view).families(cards)
        numbers = {name: number for number, name in enumerate(dict.fromkeys(names.values()))}
        return {card: min(numbers.get(names.get(card, ""), self.families), self.families) for card in cards}

    def _rows(self, cards: Sequence[str], rows: int, family_of: Mapping[str, int]) -> Numbers:
        table = np.zeros((rows, self.families + 1), np.float32)
        for row, card in enumerate(cards):
            table[row, family_of[card]] = 1
        return table
