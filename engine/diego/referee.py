"""The control sheet: the exact value of a card, and the verdict on a pair."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from emptyseat.engine.diego.explain import reason_for, steps_for
from emptyseat.engine.diego.expression import (
    Tree,
    Value,
    check_text,
    evaluate,
    refusal,
    same_family,
)
from emptyseat.engine.diego.misconceptions import advice, named_between
from emptyseat.engine.diego.notation import check_locale
from emptyseat.engine.diego.parser import parse
from emptyseat.engine.diego.two_readings import as_percent_change, spellings
from emptyseat.engine.errors import InputError, LimitError

_THOUSANDS_MARKS: dict[str | None, str] = {"en": ","}
_MAY_BE_GROUPED = re.compile(r"[.,]\}?\d{3}(?!\d)")


@dataclass(frozen=True, slots=True)
class Reading:
    """`str(value)` is its canonical form."""

    text: str
    tree: Tree
    value: Value


@dataclass(frozen=True, slots=True)
class Verdict:
    """`steps` has one line of equal forms for each card. `reason` is one line for a ten-year-old.

    `misconception` is a key of `MISCONCEPTIONS`, and `advice` says it in the locale's language.
    """

    same_family: bool
    a: Reading
    b: Reading
    steps: tuple[str, ...]
    reason: str
    misconception: str | None = None
    advice: str | None = None


def read(text: str, locale: str | None = "fr") -> Reading:
    """Read one card, or raise an `InputError` that names it.

    `1,000` is 1 in French, 1000 in English, and ambiguous with no locale. `1.000` is 1 in English and
    ambiguous otherwise, since French has a point both between thousands and on its calculators.
    """
    return readings(text, locale)[0]


def readings(text: str, locale: str | None = "fr") -> tuple[Reading, ...]:
    """The card's usual reading, then any other that its signs allow, as in `3·5`, `1-1/2` and `50 + 10 %`."""
    check_locale(locale)
    try:
        found = _readings(text, locale, _THOUSANDS_MARKS.get(locale))
        value = found[0].value
        others = [reading.value for reading in _readings_if(text, "en", None)[:1]] if locale is None else []
        if locale != "en" and _MAY_BE_GROUPED.search(text):
            for mark in "." if locale == "fr" else ",.":
                others += [reading.value for reading in _readings_if(text, locale, mark)[:1]]
        for other in others:
            if other != value:
                raise InputError("ambiguous_card", f"it may be {value} or {other}")
    except InputError as cause:
        raise refusal(text, cause) from None
    return found


def possible_values(text: str, locale: str | None = None) -> tuple[Value, ...]:
    """The card's values in any locale: two for `1,000`, none for a card that the referee cannot read."""
    marks = (None, ",", ".") if _MAY_BE_GROUPED.search(text) else (_THOUSANDS_MARKS.get(locale),)
    found = (reading.value for mark in marks for reading in _readings_if(text, locale, mark))
    return tuple(dict.fromkeys(found))


def judge(a: str, b: str, locale: str | None = "fr") -> Verdict:
    return compare(read(a, locale), read(b, locale), locale)


def compare(first: Reading, second: Reading, locale: str | None = "fr") -> Verdict:
    """The verdict on two cards that are already read."""
    same = same_family(first.value, second.value)
    misconception = named_between((first.text, first.tree), (second.text, second.tree))
    return Verdict(
        same,
        first,
        second,
        steps=(steps_for(first.tree, locale), steps_for(second.tree, locale)),
        reason=reason_for(first.value, second.value, locale),
        misconception=misconception,
        advice=advice(misconception, locale) if misconception else None,
    )


@lru_cache(maxsize=64)  # a verdict asks for a card several times
def _readings(text: str, locale: str | None, thousands_mark: str | None) -> tuple[Reading, ...]:
    check_text(text)
    found: dict[Value, Tree] = {}
    errors = []
    for spelling in spellings(text, locale):
        try:
            tree = parse(spelling, thousands_mark)
            found.setdefault(evaluate(tree), tree)
        except InputError as error:
            if isinstance(error, LimitError) and not found:
                raise
            errors.append(error)
            continue
        if (changed := as_percent_change(tree)) is not tree:
            with suppress(InputError):
                found.setdefault(evaluate(changed), changed)
    if not found:
        raise errors[0]
    return tuple(Reading(text, tree, value) for value, tree in found.items())


def _readings_if(text: str, locale: str | None, thousands_mark: str | None) -> tuple[Reading, ...]:
    try:
        return _readings(text, locale, thousands_mark)
    except InputError:
        return ()
