"""What the control sheet says of two dealt cards.

The dealt families decide, so that a later referee never rewrites a game. The referee explains.
"""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from emptyseat.engine.diego.explain import reason_for, steps_for, wrong_call_for
from emptyseat.engine.diego.expression import Interval
from emptyseat.engine.diego.misconceptions import advice, misread_as, shows_its_form
from emptyseat.engine.diego.notation import LOCALES, write_value
from emptyseat.engine.diego.referee import Reading, Verdict, compare, readings
from emptyseat.engine.diego.setup import DiegoCard
from emptyseat.engine.diego.view import PairCheck
from emptyseat.engine.errors import InputError

# The referee finds two unequal intervals different; in a deck they can hold the same family's value.
_SHARED_INTERVALS = {
    "fr": "Ces deux intervalles contiennent {}, la valeur de leur famille.",
    "en": "Both intervals hold {}, the value of their family.",
}


@lru_cache(maxsize=2048)
def check_pair(a: DiegoCard, b: DiegoCard, locale: str) -> PairCheck:
    same = a.family == b.family
    check = PairCheck((a.text, b.text), same, (a.family, b.family), (None, None), (a.kind, b.kind), {}, {})
    verdict = _verdict(a, b, locale)
    if verdict is None:
        return check
    first, second = (
        (str(value.low), str(value.high)) if isinstance(value, Interval) else None
        for value in (verdict.a.value, verdict.b.value)
    )
    steps: dict[str, tuple[str, ...]] = {
        language: (steps_for(verdict.a.tree, language), steps_for(verdict.b.tree, language))
        for language in LOCALES
    }
    check = replace(check, intervals=(first, second), steps=steps)
    if verdict.same_family == same:
        reasons: dict[str, str] = {
            language: _with_advice(reason_for(verdict.a.value, verdict.b.value, language), verdict, language)
            for language in LOCALES
        }
        return replace(check, reason=reasons, misconception=verdict.misconception)
    if same and first and second:
        value = Fraction(a.family)
        lines = _SHARED_INTERVALS.items()
        return replace(check, reason={key: line.format(write_value(value, key)) for key, line in lines})
    return check


def explain_wrong_call(a: DiegoCard, b: DiegoCard, locale: str) -> dict[str, str]:
    """By locale."""
    verdict = _verdict(a, b, locale)
    if verdict is None or verdict.same_family != (a.family == b.family):
        return check_pair(a, b, locale).reason
    return {language: wrong_call_for(verdict.a.value, verdict.b.value, language) for language in LOCALES}


def misread_in(card: DiegoCard, others: tuple[DiegoCard, ...], locale: str) -> set[str]:
    """The misconceptions that would pair this card with one of the others."""
    reading = _reading(card, locale)
    if reading is None or not shows_its_form(card.text, reading.tree):
        return set()
    trees = (found.tree for other in others if (found := _reading(other, locale)))
    return {misconception for tree in trees for misconception in misread_as(reading.tree, tree)}


@lru_cache(maxsize=2048)
def _verdict(a: DiegoCard, b: DiegoCard, locale: str) -> Verdict | None:
    first, second = _reading(a, locale), _reading(b, locale)
    return compare(first, second, locale) if first and second else None


@lru_cache(maxsize=4096)
def _reading(card: DiegoCard, locale: str) -> Reading | None:
    """A card that can be read in two ways is explained in the way that its family means."""
    try:
        found = readings(card.in_digits or card.text, locale)
    except InputError:
        return None
    meant = next((reading for reading in found if str(reading.value) == card.family), found[0])
    return replace(meant, text=card.text)


def _with_advice(sentence: str, verdict: Verdict, language: str) -> str:
    return f"{sentence} {advice(verdict.misconception, language)}" if verdict.misconception else sentence
