"""The control sheet, turned over when the game ends: points, reasons, and what each player missed."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import Literal

from emptyseat.engine.diego import scoring
from emptyseat.engine.diego.explain import reason_for, steps_for
from emptyseat.engine.diego.expression import Interval
from emptyseat.engine.diego.misconceptions import advice
from emptyseat.engine.diego.referee import Reading, Verdict, compare, readings
from emptyseat.engine.diego.setup import DiegoCard
from emptyseat.engine.diego.state import DiegoState
from emptyseat.engine.diego.view import ControlSheet, MissedPair, PairCheck, ScoredPair
from emptyseat.engine.errors import InputError
from emptyseat.engine.protocol import winners

_Chance = tuple[int, Literal["turn", "counter", "pas_diego"], tuple[str, str]]

# The referee finds two unequal intervals different; in a deck they can hold the same family's value.
_SHARED_INTERVALS = {
    "fr": "Ces deux intervalles contiennent {}, la valeur de leur famille.",
    "en": "Both intervals hold {}, the value of their family.",
}


def control_sheet(state: DiegoState) -> ControlSheet:
    cards = {card.text: card for card in state.setup.cards}
    family_of = scoring.families(state)

    def check(pair: tuple[str, str]) -> PairCheck:
        return _check(cards[pair[0]], cards[pair[1]], state.setup.locale)

    pairs = tuple(
        ScoredPair(pair.seat, pair.side, pair.active, scoring.points_of(pair, family_of), check(pair.cards))
        for pair in state.pairs
    )
    missed = tuple(MissedPair(seat, chance, check(pair)) for seat, chance, pair in _missed(state, family_of))
    scores = scoring.scores(state) or ()
    return ControlSheet(
        pairs=pairs,
        bonuses=scoring.bonuses(state, family_of),
        missed=missed,
        kinds_to_practise=tuple(_kinds_to_practise(seat, pairs, missed) for seat in range(len(scores))),
        scores=scores,
        winners=winners(scores),
    )


@lru_cache(maxsize=2048)
def _check(a: DiegoCard, b: DiegoCard, locale: str) -> PairCheck:
    """The dealt families decide, so that a later referee never rewrites a game. The referee explains."""
    same = a.family == b.family
    try:
        verdict = compare(_reading(a, locale), _reading(b, locale), locale)
    except InputError:
        return PairCheck((a.text, b.text), same, (a.family, b.family), (None, None), (a.kind, b.kind), {}, {})
    first, second = (
        (str(value.low), str(value.high)) if isinstance(value, Interval) else None
        for value in (verdict.a.value, verdict.b.value)
    )
    reasons = {}
    if verdict.same_family == same:
        reasons = {language: _reason(verdict, language) for language in _SHARED_INTERVALS}
    elif same and first and second:
        reasons = {language: line.format(a.family) for language, line in _SHARED_INTERVALS.items()}
    steps: dict[str, tuple[str, ...]] = {
        language: (steps_for(verdict.a.tree, language), steps_for(verdict.b.tree, language))
        for language in _SHARED_INTERVALS
    }
    return PairCheck(
        (a.text, b.text), same, (a.family, b.family), (first, second), (a.kind, b.kind), reasons, steps
    )


def _reading(card: DiegoCard, locale: str) -> Reading:
    """A card that can be read in two ways is explained in the way that its family means."""
    found = readings(card.in_digits or card.text, locale)
    return next((reading for reading in found if str(reading.value) == card.family), found[0])


def _reason(verdict: Verdict, language: str) -> str:
    reason = reason_for(verdict.a.value, verdict.b.value, language)
    return f"{reason} {advice(verdict.misconception, language)}" if verdict.misconception else reason


def _missed(state: DiegoState, family_of: Mapping[str, str]) -> Iterator[_Chance]:
    """Each seat's missed chances. A family that it overlooked again and again is listed once."""
    seats = range(state.setup.players)
    listed = set()
    for past in state.past_passes:
        with_targets = list(product(past.hand, past.targets))
        own = with_targets + (list(combinations(past.hand, 2)) if state.setup.options.hand_pairs else [])
        for seat in [past.active] if past.countered else seats:
            for a, b in own if seat == past.active else with_targets:
                if family_of[a] == family_of[b] and (seat, family_of[a]) not in listed:
                    listed.add((seat, family_of[a]))
                    yield seat, "turn" if seat == past.active else "counter", (a, b)
    for pair in state.pairs:
        unchallenged = pair.side == "diego" and pair.seat == pair.active
        if unchallenged and family_of[pair.cards[0]] != family_of[pair.cards[1]]:
            yield from ((seat, "pas_diego", pair.cards) for seat in seats if seat != pair.seat)


def _kinds_to_practise(
    seat: int, pairs: Sequence[ScoredPair], missed: Sequence[MissedPair]
) -> tuple[str, ...]:
    wrong = [pair.check for pair in pairs if pair.seat == seat and pair.points < 0]
    caught = [
        pair.check for pair in pairs if pair.active == seat and pair.side == "pas_diego" and pair.points > 0
    ]
    overlooked = [pair.check for pair in missed if pair.seat == seat]
    # A mistake says more than an oversight.
    counts = Counter(kind for check in 2 * (wrong + caught) + overlooked for kind in check.kinds if kind)
    return tuple(kind for kind, _ in counts.most_common())
