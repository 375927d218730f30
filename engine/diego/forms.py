"""The ways to write one value as a card, kind by kind, with numbers that a pupil can work in their head."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from math import floor
from random import Random

from emptyseat.engine.diego.deck import kind_of
from emptyseat.engine.diego.expression import (
    Expression,
    Mixed,
    Operation,
    Percent,
    decimal,
    fraction,
    integer,
)
from emptyseat.engine.diego.levels import SchoolLevel

# A form may find no card for a value, or not with this draw.
Form = Callable[[Fraction, SchoolLevel, Random], Expression | None]

_DRAWS = 200
_TRY = 0.2  # of a card: a kind that finds nothing new gives way to the others
_TIMES_TABLES = range(2, 13)


def plain(value: Fraction) -> Expression:
    return fraction(value.numerator, value.denominator)


def cards_worth(
    value: Fraction, level: SchoolLevel, weights: Mapping[str, int], rng: Random
) -> Iterator[Expression]:
    """Different cards of the level, the plainest first. The kinds in `weights` take turns."""
    kinds = [kind for kind in weights if kind in FORMS]
    counts, seen = dict.fromkeys(kinds, 0.0), set[Expression]()

    def drawn() -> Iterator[Expression | None]:
        yield from (plain(value), decimal(value))
        for _ in range(_DRAWS if kinds and level.denominators_for(value) else 0):
            (kind,) = rng.choices(kinds, [weights[kind] / (1 + counts[kind]) ** 2 for kind in kinds])
            counts[kind] += _TRY
            yield FORMS[kind](value, level, rng)

    for card in drawn():
        if card and card not in seen and kind_of(card) in kinds and level.admits(card):
            seen.add(card)
            counts[kind_of(card)] += 1
            yield card


def _terms(value: Fraction, level: SchoolLevel, rng: Random) -> tuple[int, int]:
    """The value over one of the level's denominators, the smaller ones more often."""
    bottoms = level.denominators_for(value)
    (bottom,) = rng.choices(bottoms, [1 / (2 + rank) for rank in range(len(bottoms))])
    return int(value * bottom), bottom


def _fraction(value: Fraction, level: SchoolLevel, rng: Random) -> Expression:
    return fraction(*_terms(value, level, rng))


def _decimal(value: Fraction, level: SchoolLevel, rng: Random) -> Expression | None:
    return decimal(value)


def _parts(
    value: Fraction, level: SchoolLevel, rng: Random, sign: int
) -> tuple[Expression, Expression] | None:
    """Two cards whose sum (`sign` 1) or difference (-1) is the value."""
    top, bottom = _terms(value, level, rng)
    # Hundredths go by quarters, tenths or fives, where the value does.
    step = next(size for size in (25, 10, 5, 1) if top % size == 0) if bottom == 100 else 1
    second = step * rng.randint(1, max(1, (top - 1 if sign > 0 else bottom + 2) // step))
    first = top - sign * second
    if first <= 0:
        return None
    parts = Fraction(first, bottom), Fraction(second, bottom)
    style = rng.choice(("decimal", "lowest terms", "same denominator"))
    if style == "decimal":
        left, right = map(decimal, parts)
        return (left, right) if left and right and 100 % bottom == 0 else None
    if style == "lowest terms" and bottom <= 12:
        left, right = map(plain, parts)
        in_step = max(part.denominator for part in parts) % min(part.denominator for part in parts) == 0
        return (left, right) if in_step or bottom % 3 == 0 else None
    return fraction(first, bottom), fraction(second, bottom)


def _sum(value: Fraction, level: SchoolLevel, rng: Random) -> Expression | None:
    if value > 1 and value.denominator > 1 and rng.random() < 0.3:
        return Operation("+", integer(floor(value)), fraction(*_terms(value % 1, level, rng)))
    parts = _parts(value, level, rng, 1)
    return Operation("+", *parts) if parts else None


def _difference(value: Fraction, level: SchoolLevel, rng: Random) -> Expression | None:
    parts = _parts(value, level, rng, -1)
    return Operation("-", *parts) if parts else None


def _product(value: Fraction, level: SchoolLevel, rng: Random) -> Expression | None:
    top, bottom = _terms(value, level, rng)
    factors = [factor for factor in _TIMES_TABLES if top % factor == 0 and top // factor != bottom]
    if top > _TIMES_TABLES[-1]:
        factors = [factor for factor in factors if top // factor <= 25] or [top]
    if not factors:
        return None
    times = rng.choice(factors)
    part = Fraction(top // times, bottom)
    as_decimal = decimal(part) if 100 % part.denominator == 0 and rng.random() < 0.4 else None
    return Operation("×", integer(times), as_decimal or fraction(top // times, bottom))


def _quotient(value: Fraction, level: SchoolLevel, rng: Random) -> Expression | None:
    divisor = rng.choice((2, 3, 4, 5, 10, 100, value.denominator))
    dividend = decimal(value * divisor)
    return Operation("÷", dividend, integer(divisor)) if dividend and divisor > 1 else None


def _percentage(value: Fraction, level: SchoolLevel, rng: Random) -> Expression | None:
    hundredths = decimal(value * 100)
    return Percent(hundredths) if hundredths else None


def _mixed(value: Fraction, level: SchoolLevel, rng: Random) -> Expression | None:
    if value < 1 or value.denominator == 1:
        return None
    return Mixed(floor(value), *_terms(value % 1, level, rng))


def _power(value: Fraction, level: SchoolLevel, rng: Random) -> Expression | None:
    base, exponent = rng.choice(((2, 2), (2, 3), (3, 2), (4, 2), (5, 2), (6, 2), (10, 2)))
    power, size = Operation("^", integer(base), integer(exponent)), base**exponent
    if size % value.denominator == 0:
        return Operation("/", integer(int(value * size)), power)
    if size % value.numerator == 0 and size != value:
        return Operation("/", power, integer(int(size / value)))
    return None


FORMS: dict[str, Form] = {
    "fraction": _fraction,
    "decimal": _decimal,
    "sum": _sum,
    "difference": _difference,
    "product": _product,
    "quotient": _quotient,
    "percentage": _percentage,
    "mixed": _mixed,
    "power": _power,
}
