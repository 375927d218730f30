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
    """`str(value)` is its canonical form. `other_value` is what the other locale makes of `1,000`."""

    text: str
    tree: Tree
    value: Value
    other_value: Value | None = None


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
        if not _MAY_BE_GROUPED.search(text):
            return Reading(text, tree, value)
        others = {mark: _value_if(text, mark) for mark in (",", ".", None)}
        differing = {mark: other for mark, other in others.items() if other not in (None, value)}
        if differing and (locale is None or (locale == "fr" and "." in differing)):
            other = differing.get(".", differing.get(","))
            raise InputError(
                "ambiguous_card", f"it may be {value} or {other}; set the locale or write it anew"
            )
    except InputError as cause:
        raise refusal(text, cause) from None
    return Reading(text, tree, value, differing.get(None if locale == "en" else ","))


def judge(a: str, b: str, locale: str | None = "fr") -> Verdict:
    first, second = read(a, locale), read(b, locale)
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
        return evaluate(parse(text, thousands_mark))
    except InputError:
        return None
