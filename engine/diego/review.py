"""One player's part of the control sheet: their mistakes, what they have mastered, and what to practise."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from emptyseat.engine.diego.misconceptions import advice
from emptyseat.engine.diego.notation import LOCALES
from emptyseat.engine.diego.pair_checks import check_pair, explain_wrong_call, misread_in
from emptyseat.engine.diego.scoring import POINTS
from emptyseat.engine.diego.setup import DiegoCard
from emptyseat.engine.diego.state import DiegoState
from emptyseat.engine.diego.view import MissedPair, Review, Side, WrongCall
from emptyseat.engine.diego.weak_points import MASTERY, MAX_WEAK_POINTS, WeakPoint, can_practise


class Call(NamedTuple):
    """A DIEGO or a PAS DIEGO that a seat said."""

    side: Side
    cards: tuple[DiegoCard, DiegoCard]
    caught_by: int | None
    stand_in: bool

    @property
    def same_family(self) -> bool:
        return self.cards[0].family == self.cards[1].family

    @property
    def is_right(self) -> bool:
        return self.same_family == (self.side == "diego")


def calls_of(state: DiegoState, seat: int) -> Iterator[Call]:
    """In order. A countered DIEGO is one, though its pair lies on another player's side."""
    by_text = {card.text: card for card in state.setup.cards}
    for pair in state.pairs:
        cards = by_text[pair.cards[0]], by_text[pair.cards[1]]
        if pair.seat == seat != pair.active:
            yield Call(pair.side, cards, None, (pair.step, seat) in state.stand_ins)
        elif seat == pair.active and (pair.seat == seat or pair.side == "pas_diego"):
            caught_by = None if pair.seat == seat else pair.seat
            yield Call("diego", cards, caught_by, (pair.step - 1, seat) in state.stand_ins)


def review(state: DiegoState, seat: int, missed: Sequence[MissedPair]) -> Review:
    setup, calls = state.setup, list(calls_of(state, seat))
    own = [call for call in calls if not call.stand_in]
    wrong = Counter(topic for call in own if not call.is_right for topic in _failed(call, setup.locale))
    streaks = {point.topic: point.streak for point in setup.practice[seat]} if setup.practice[seat:] else {}
    for call in own if streaks else ():
        for topic in streaks.keys() & _passed(call, setup.cards, setup.locale) if call.is_right else ():
            streaks[topic] += 1
    if not wrong and not streaks:  # a player who never dares a call has something to practise too
        wrong.update(pair.check.families[0] for pair in missed if pair.seat == seat and pair.chance == "turn")
    earlier = {topic: streak for topic, streak in streaks.items() if topic not in wrong}
    to_practise = [
        *(WeakPoint(topic) for topic, _ in wrong.most_common() if can_practise(topic)),
        *(WeakPoint(topic, streak) for topic, streak in earlier.items() if streak < MASTERY),
    ]
    to_practise.sort(key=lambda point: not point.topic.isidentifier())  # misconceptions before values
    return Review(
        mistakes=tuple(_wrong_call(call, setup.locale) for call in calls if not call.is_right),
        mastered=tuple(topic for topic, streak in earlier.items() if streak >= MASTERY),
        to_practise=tuple(to_practise[:MAX_WEAK_POINTS]),
    )


def _wrong_call(call: Call, locale: str) -> WrongCall:
    check = check_pair(*call.cards, locale)
    name = check.misconception
    return WrongCall(
        call=call.side,
        points=POINTS[call.side, call.same_family] if call.caught_by is None else 0,
        caught_by=call.caught_by,
        check=check,
        explanation=explain_wrong_call(*call.cards, locale),
        advice={language: advice(name, language) for language in LOCALES} if name else {},
        stand_in=call.stand_in,
    )


def _failed(call: Call, locale: str) -> list[str]:
    """The misconception behind a wrong call, and the values that were not recognised."""
    misconception = check_pair(*call.cards, locale).misconception
    if misconception is None:
        return list(dict.fromkeys(card.family for card in call.cards))
    a, b = call.cards
    misread = (
        card for card, other in ((a, b), (b, a)) if misconception in misread_in(card, (other,), locale)
    )
    return [misconception, *(card.family for card in misread)]


def _passed(call: Call, deck: tuple[DiegoCard, ...], locale: str) -> set[str]:
    """The topics that a right call shows to be understood.

    A pair proves nothing about a misconception that misreads both of its cards, or neither.
    """
    a, b = call.cards
    if call.same_family:
        return {a.family, *(_traps_of(a, deck, locale) ^ _traps_of(b, deck, locale))}
    return {a.family, b.family, *misread_in(a, (b,), locale), *misread_in(b, (a,), locale)}


_traps_of = lru_cache(maxsize=2048)(misread_in)
