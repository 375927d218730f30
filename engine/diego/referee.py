"""The control sheet: the exact value of a card, and the verdict on a pair."""

import re
from dataclasses import dataclass

from emptyseat.engine.diego.explain import reason_for, steps_for
from emptyseat.engine.diego.expression import (
    Tree,
    Value,
    check_length,
    evaluate,
    refusal,
    same_family,
)
from emptyseat.engine.diego.misconceptions import advice, confusions
from emptyseat.engine.diego.notation import check_locale
from emptyseat.engine.diego.parser import parse
from emptyseat.engine.errors import InputError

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
    check_locale(locale)
    try:
        check_length(text)
        tree = parse(text, "," if locale == "en" else None)
        value = evaluate(tree)
        if locale != "en" and _MAY_BE_GROUPED.search(text):
            for mark in "." if locale == "fr" else ",.":
                if (other := _value_if(text, mark)) not in (None, value):
                    raise InputError("ambiguous_card", f"it may be {value} or {other}")
    except InputError as cause:
        raise refusal(text, cause) from None
    return Reading(text, tree, value)


def possible_values(text: str) -> tuple[Value, ...]:
    """The card's values in any locale: two for `1,000`, none for a card that the referee cannot read."""
    marks = (None, ",", ".") if _MAY_BE_GROUPED.search(text) else (None,)
    return tuple(dict.fromkeys(value for mark in marks if (value := _value_if(text, mark)) is not None))


def judge(a: str, b: str, locale: str | None = "fr") -> Verdict:
    return compare(read(a, locale), read(b, locale), locale)


def compare(first: Reading, second: Reading, locale: str | None = "fr") -> Verdict:
    """The verdict on two cards that are already read."""
    same = same_family(first.value, second.value)
    misconception = None if same else next(iter(confusions(first.tree, second.tree)), None)
    return Verdict(
        same,
        first,
        second,
        steps=(steps_for(first.tree, locale), steps_for(second.tree, locale)),
        reason=reason_for(first.value, second.value, locale),
        misconception=misconception,
        advice=advice(misconception, locale) if misconception else None,
    )


def _value_if(text: str, thousands_mark: str | None) -> Value | None:
    try:
        check_length(text)
        return evaluate(parse(text, thousands_mark))
    except InputError:
        return None
