"""Both judges together, for the command line and the API. The referee decides wherever it can read."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from emptyseat.engine.diego import referee
from emptyseat.engine.diego.expression import Interval, Value, quote
from emptyseat.engine.diego.notation import write, write_value
from emptyseat.engine.diego.referee import Reading, Verdict
from emptyseat.engine.errors import AmbiguousCardError, InputError, LimitError, UnreadableCardError
from emptyseat.engine.yielding import giving_way
from emptyseat.models.diego.checker import SURE, Candidate, Checker, LearnedVerdict
from emptyseat.models.diego.plugin import PluginChecker

# A second reading is named when it has this share of the best one's probability.
_WORTH_NAMING = 0.02


@dataclass(frozen=True, slots=True)
class TwoValues:
    """A card that can be read in more than one way, such as `1,000`. The value that was used comes first."""

    card: str
    values: tuple[Value, ...]
    note: str


@dataclass(frozen=True, slots=True)
class Doubt:
    """A card that the checker is not sure of. `reading` is what it made of it, in digits and signs."""

    card: str
    reading: str
    probability: float
    note: str


@dataclass(frozen=True, slots=True)
class Judgement:
    """`exact` or `learned` is None where that judge cannot read a card.

    `explanation` has the steps, the reason and the misconception, whichever judge decided. A verdict with
    `doubts` rests on a reading that may be wrong.
    """

    same_family: bool
    decided_by: Literal["exact", "learned"]
    exact: Verdict | None
    learned: LearnedVerdict | None
    explanation: Verdict
    ambiguous: tuple[TwoValues, ...]
    doubts: tuple[Doubt, ...]


@dataclass(frozen=True, slots=True)
class SortedFamily:
    """`cards` are places in the list that was sorted."""

    value: Value
    cards: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Sorting:
    families: tuple[SortedFamily, ...]
    refused: dict[int, InputError]
    ambiguous: tuple[TwoValues, ...]
    doubts: tuple[Doubt, ...]


def judge_pair(checker: Checker, a: str, b: str, locale: str | None = "fr") -> Judgement:
    """Raises an `InputError` that names the card where neither judge can read the pair."""
    exact = learned = None
    try:
        exact = referee.judge(a, b, locale)
    except LimitError:
        raise
    except InputError:
        pass
    try:
        learned = checker.check(a, b, locale)
    except (UnreadableCardError, AmbiguousCardError, LimitError):
        if exact is None:
            raise
    doubts: dict[str, Doubt | None] = {}
    if exact:
        explanation = exact
    else:
        assert learned
        readings = Reading(a, learned.a.tree, learned.a.value), Reading(b, learned.b.tree, learned.b.value)
        explanation = referee.compare(*readings, locale)
        doubts = {a: _doubt(a, learned.a, locale), b: _doubt(b, learned.b, locale)}
    cards = dict.fromkeys((explanation.a, explanation.b))
    ambiguous = tuple(filter(None, (_two_values(checker, card, locale) for card in cards)))
    decided_by: Literal["exact", "learned"] = "exact" if exact else "learned"
    same = explanation.same_family
    if learned and not exact and isinstance(checker, PluginChecker):  # the readings are not its own
        same = learned.same_family
    return Judgement(
        same, decided_by, exact, learned, explanation, ambiguous, tuple(filter(None, doubts.values()))
    )


def sort_cards(checker: Checker, cards: Sequence[str], locale: str | None = "fr") -> Sorting:
    """Families in the order of their first card. A refused card is set aside, and the rest goes on.

    An interval joins the one family whose value it holds; with none or several, it is a family of its own.
    """
    readings: dict[int, Reading] = {}
    refused = {}
    doubts: dict[str, Doubt | None] = {}
    for place, card in enumerate(giving_way(cards)):
        try:
            readings[place], doubts[card] = _read(checker, card, locale)
        except InputError as error:
            refused[place] = error
    numbers = sorted({card.value for card in readings.values() if isinstance(card.value, Fraction)})
    families: dict[Value, list[int]] = {}
    for place, reading in readings.items():
        value = reading.value
        families.setdefault(_family_of(value, numbers) if isinstance(value, Interval) else value, []).append(
            place
        )
    ambiguous = (_two_values(checker, card, locale) for card in giving_way(dict.fromkeys(readings.values())))
    return Sorting(
        tuple(SortedFamily(value, tuple(places)) for value, places in families.items()),
        refused,
        tuple(filter(None, ambiguous)),
        tuple(filter(None, doubts.values())),
    )


def _family_of(interval: Interval, numbers: Sequence[Fraction]) -> Value:
    start = bisect_left(numbers, interval.low)
    inside = [number for number in numbers[start : start + 3] if number in interval]
    return inside[0] if len(inside) == 1 else interval


def _read(checker: Checker, card: str, locale: str | None) -> tuple[Reading, Doubt | None]:
    try:
        return referee.read(card, locale), None
    except LimitError:
        raise
    except InputError:
        best = checker.read(card, locale)[0]
        return Reading(card, best.tree, best.value), _doubt(card, best, locale)


def _doubt(card: str, candidate: Candidate, locale: str | None) -> Doubt | None:
    if candidate.probability >= SURE:
        return None
    reading = write(candidate.tree, locale or "en")
    if locale == "fr":
        note = f"Lecture incertaine : {quote(card)} a été compris comme {reading}."
    else:
        note = f"Doubtful reading: {quote(card)} was taken as {reading}."
    return Doubt(card, reading, candidate.probability, note)


def _two_values(checker: Checker, card: Reading, locale: str | None) -> TwoValues | None:
    others = referee.possible_values(card.text, locale)
    if not others:
        candidates = checker.read(card.text, locale)
        floor = _WORTH_NAMING * candidates[0].probability
        others = tuple(candidate.value for candidate in candidates if candidate.probability >= floor)
    values = tuple(dict.fromkeys((card.value, *others)))
    if len(values) < 2:
        return None
    used, *rest = (write_value(value, locale or "en") for value in values)
    if locale == "fr":
        note = f"{quote(card.text)} est lu {used} ; cette carte peut aussi valoir {' ou '.join(rest)}."
    else:
        note = f"{quote(card.text)} is read as {used}; it may also mean {' or '.join(rest)}."
    return TwoValues(card.text, values, note)
