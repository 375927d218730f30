"""The control sheet, turned over when the game ends: points, reasons, and what each player missed."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import Literal

from emptyseat.engine.diego import scoring
from emptyseat.engine.diego.pair_checks import check_pair
from emptyseat.engine.diego.review import review
from emptyseat.engine.diego.state import DiegoState
from emptyseat.engine.diego.view import ControlSheet, MissedPair, PairCheck, Review, ScoredPair, WonPair
from emptyseat.engine.protocol import winners

_Chance = tuple[int, Literal["turn", "counter", "pas_diego"], tuple[str, str]]


def control_sheet(state: DiegoState) -> ControlSheet:
    cards = {card.text: card for card in state.setup.cards}
    family_of = scoring.families(state)

    def check(pair: tuple[str, str]) -> PairCheck:
        return check_pair(cards[pair[0]], cards[pair[1]], state.setup.locale)

    def scored(pair: WonPair) -> ScoredPair:
        on_the_turn = (pair.step - 1, pair.active) in state.stand_ins
        is_counter = pair.seat != pair.active
        return ScoredPair(
            pair.seat,
            pair.side,
            pair.active,
            scoring.points_of(pair, family_of),
            check(pair.cards),
            stand_in=(pair.step, pair.seat) in state.stand_ins if is_counter else on_the_turn,
            against_stand_in=is_counter and on_the_turn,
        )

    missed = tuple(MissedPair(seat, chance, check(pair)) for seat, chance, pair in _missed(state, family_of))
    scores = scoring.scores(state) or ()
    reviews = tuple(review(state, seat, missed) for seat in range(len(scores)))
    return ControlSheet(
        pairs=tuple(map(scored, state.pairs)),
        bonuses=scoring.bonuses(state, family_of),
        missed=missed,
        kinds_to_practise=tuple(_kinds_to_practise(seat, own, missed) for seat, own in enumerate(reviews)),
        scores=scores,
        winners=winners(scores),
        reviews=reviews,
    )


def _missed(state: DiegoState, family_of: Mapping[str, str]) -> Iterator[_Chance]:
    """Each seat's missed chances, less a stand-in's. A family overlooked again and again is listed once."""
    seats = range(state.setup.players)
    listed = set()
    for past in state.past_passes:
        with_targets = list(product(past.hand, past.targets))
        own = with_targets + (list(combinations(past.hand, 2)) if state.setup.options.hand_pairs else [])
        for seat in [past.active] if past.countered else seats:
            if (past.step - 1 if seat == past.active else past.step, seat) in state.stand_ins:
                continue
            for a, b in own if seat == past.active else with_targets:
                if family_of[a] == family_of[b] and (seat, family_of[a]) not in listed:
                    listed.add((seat, family_of[a]))
                    yield seat, "turn" if seat == past.active else "counter", (a, b)
    for pair in state.pairs:
        unchallenged = pair.side == "diego" and pair.seat == pair.active
        if unchallenged and family_of[pair.cards[0]] != family_of[pair.cards[1]]:
            for seat in seats:
                if seat != pair.seat and (pair.step, seat) not in state.stand_ins:
                    yield seat, "pas_diego", pair.cards


def _kinds_to_practise(seat: int, own: Review, missed: Sequence[MissedPair]) -> tuple[str, ...]:
    wrong = [mistake.check for mistake in own.mistakes if not mistake.stand_in]
    overlooked = [pair.check for pair in missed if pair.seat == seat]
    # A mistake says more than an oversight.
    counts = Counter(kind for check in 2 * wrong + overlooked for kind in check.kinds if kind)
    return tuple(kind for kind, _ in counts.most_common())
