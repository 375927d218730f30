"""The top level's choice among right pairs: go for family bonuses, and leave the next player no gift."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from emptyseat.engine.diego.moves import Diego
from emptyseat.engine.diego.scoring import POINTS
from emptyseat.engine.diego.setup import HAND
from emptyseat.engine.diego.view import DiegoView
from emptyseat.models.diego.bot.sight import Sight

# Rough chances that a card ends up in a player's pairs: one not yet drawn, a target on which the player
# moves first, and a target that a rival sees first. A card in a rival's hand almost never does.
_UNSEEN, _FIRST_SIGHT, _SECOND_SIGHT = 0.5, 0.7, 0.3
# In points. A pair from the hand turns up no new target for the next player, and renews two cards.
_HAND_PAIR, _READY_PAIR = 1.0, 0.3
_PAIR = POINTS["diego", True]
_USUAL_FAMILY = 8


class Holding(NamedTuple):
    """Where one family's cards are, seen from one seat. `won` and `rivals_won` count cards in right pairs."""

    size: int
    hand: int
    rivals_hand: int
    targets: int
    won: int
    rivals_won: int
    spoilt: int

    def for_rivals(self) -> "Holding":
        return Holding(
            self.size, self.rivals_hand, self.hand, self.targets, self.rivals_won, self.won, self.spoilt
        )

    def paired(self, from_hand: bool) -> "Holding":
        return self._replace(
            hand=self.hand - 1 - from_hand, targets=self.targets - (not from_hand), won=self.won + 2
        )

    def countered(self) -> "Holding":
        return self._replace(rivals_hand=self.rivals_hand - 1, targets=self.targets - 1, won=self.won + 2)

    def ways(self, hand_pairs: bool) -> Iterator[bool]:
        """The values of `from_hand` with which it can be paired now."""
        if self.hand and self.targets:
            yield False
        if self.hand > 1 and hand_pairs:
            yield True


def best_pairs(view: DiegoView, sight: Sight, pairs: Sequence[Diego]) -> list[Diego]:
    """Those of the right `pairs` that are worth the most."""
    if len(pairs) < 2:
        return list(pairs)
    families = sight.families(chain(*view.hands, view.targets, *(pair.cards for pair in view.pairs)))
    holdings = _holdings(view, families)
    is_endgame = view.draw_pile == 0 and len(view.hands) == 2 and max(map(len, view.hands)) <= HAND
    hand_pairs = view.options.hand_pairs

    def gain(pair: Diego) -> float:
        family = families[pair.card]
        before = holdings[family]
        after = before.paired(pair.from_hand) if view.phase == "turn" else before.countered()
        if is_endgame and view.phase == "turn":
            others = [holding for other, holding in holdings.items() if other != family]
            return _lead_after(after, others, len(view.targets) - (not pair.from_hand), hand_pairs)
        return _worth(after, hand_pairs) - _worth(before, hand_pairs) + _HAND_PAIR * pair.from_hand

    gains = [gain(pair) for pair in pairs]
    best = max(gains)
    return [pair for pair, points in zip(pairs, gains, strict=True) if points == best]


def _holdings(view: DiegoView, families: Mapping[str, str]) -> dict[str, Holding]:
    counts = defaultdict[str | None, Counter[str]](Counter)

    def count(cards: Iterable[str], place: str) -> None:
        for card in cards:
            counts[families.get(card)][place] += 1

    count(view.targets, "targets")
    for seat, hand in enumerate(view.hands):
        count(hand, "hand" if seat == view.seat else "rivals_hand")
    for pair in view.pairs:
        right = pair.side == "diego" and families.get(pair.cards[0]) == families.get(pair.cards[1])
        count(pair.cards, "spoilt" if not right else "won" if pair.seat == view.seat else "rivals_won")
    sizes = sorted(view.family_sizes) or [_USUAL_FAMILY]
    return {
        family: Holding(
            next((size for size in sizes if size >= places.total()), places.total()),
            *[places[place] for place in Holding._fields[1:]],
        )
        for family, places in counts.items()
        if family is not None
    }


def _prospects(holding: Holding, target_chance: float, hand_pairs: bool) -> float:
    points = _READY_PAIR * bool(list(holding.ways(hand_pairs)))
    if holding.rivals_won or holding.rivals_hand or holding.spoilt:
        return points
    unseen = holding.size - holding.won - holding.hand - holding.targets
    return points + holding.size * _UNSEEN**unseen * target_chance**holding.targets


@lru_cache(maxsize=4096)
def _worth(holding: Holding, hand_pairs: bool) -> float:
    """What a family promises this seat over its rivals, who move next."""
    rivals = _prospects(holding.for_rivals(), _FIRST_SIGHT, hand_pairs)
    return _prospects(holding, _SECOND_SIGHT, hand_pairs) - rivals


def _lead_after(paired: Holding, others: Sequence[Holding], targets: int, hand_pairs: bool) -> int:
    """The lead that a pair and the rest of the game bring, once the pile is empty and nothing is hidden."""
    points = _PAIR + (paired.size if paired.won == paired.size else 0)
    return points - _lead(
        _in_play(holding.for_rivals() for holding in (paired, *others)), targets, hand_pairs
    )


def _in_play(holdings: Iterable[Holding]) -> tuple[Holding, ...]:
    return tuple(sorted(h for h in holdings if max(h.hand, h.rivals_hand) > (0 if h.targets else 1)))


@lru_cache(maxsize=16384)
def _lead(holdings: tuple[Holding, ...], targets: int, hand_pairs: bool, passed: bool = False) -> int:
    """The best lead that the player to move can still gain, against a rival as good."""
    if not targets:
        return 0
    leads = [
        _lead_after(
            holding.paired(from_hand),
            holdings[:at] + holdings[at + 1 :],
            targets - (not from_hand),
            hand_pairs,
        )
        for at, holding in enumerate(holdings)
        for from_hand in holding.ways(hand_pairs)
    ]
    if leads or passed:
        return max(leads, default=0)
    return -_lead(_in_play(holding.for_rivals() for holding in holdings), targets, hand_pairs, True)
