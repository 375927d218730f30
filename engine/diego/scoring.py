"""Diego's points."""

from collections import Counter
from collections.abc import Mapping

from emptyseat.engine.diego.state import DiegoState
from emptyseat.engine.diego.view import Bonus, WonPair

POINTS = {("diego", True): 2, ("diego", False): -2, ("pas_diego", True): -4, ("pas_diego", False): 4}
"""By the side that a pair lies on, and whether its cards are of one family."""


def families(state: DiegoState) -> dict[str, str]:
    return {card.text: card.family for card in state.setup.cards}


def points_of(pair: WonPair, family_of: Mapping[str, str]) -> int:
    return POINTS[pair.side, family_of[pair.cards[0]] == family_of[pair.cards[1]]]


def bonuses(state: DiegoState, family_of: Mapping[str, str]) -> tuple[Bonus, ...]:
    """A whole family on one player's DIEGO side is worth one more point a card."""
    sizes = Counter(card.family for card in state.setup.cards)
    right = Counter(
        (pair.seat, family_of[pair.cards[0]])
        for pair in state.pairs
        if pair.side == "diego" and family_of[pair.cards[0]] == family_of[pair.cards[1]]
    )
    return tuple(
        Bonus(seat, family, sizes[family])
        for (seat, family), pairs in right.items()
        if 2 * pairs == sizes[family]
    )


def scores(state: DiegoState) -> tuple[int, ...] | None:
    if state.phase != "over":
        return None
    family_of = families(state)
    totals = [0] * state.setup.players
    for pair in state.pairs:
        totals[pair.seat] += points_of(pair, family_of)
    for bonus in bonuses(state, family_of):
        totals[bonus.seat] += bonus.points
    return tuple(totals)
