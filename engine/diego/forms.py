"""The ways to write one value as a card, kind by kind, with numbers that a pupil can work in their head."""

from collections.abc import Callable
from fractions import Fraction
from math import floor
from random import Random

from emptyseat.engine.diego.expression import (
    Expression,
    Mixed,
    Operation,
    Percent,
    decimal,
    fraction,
    integer,
)

# A form may find no card for a value, or not with this draw.
Form = Callable[[Fraction, Random], Expression | None]


def plain(value: Fraction) -> Expression:
    return fraction(value.numerator, value.denominator)


def _scaled(value: Fraction, rng: Random) -> tuple[int, int]:
    largest = max(2, min(8, 40 // max(value.numerator, value.denominator)))
    factor = rng.randint(1, largest)
    if value.denominator in (20, 25, 50, 100):
        factor = rng.choice((1, 100 // value.denominator))
    return value.numerator * factor, value.denominator * factor


def _fraction(value: Fraction, rng: Random) -> Expression:
    tens = [scale for scale in (10, 100) if value.denominator % 5 == 0 and scale % value.denominator == 0]
    if tens and rng.random() < 0.3:
        scale = rng.choice(tens)
        return fraction(int(value * scale), scale)
    factor = rng.choice((1, 1, 2, 2, 3, 4, 5, 6, 8, 10) if value.denominator < 20 else (1, 2, 3, 4, 5, 10))
    factor = max(factor, 2) if value.denominator == 1 else factor
    return fraction(value.numerator * factor, value.denominator * factor)


def _decimal(value: Fraction, rng: Random) -> Expression | None:
    return decimal(value)


def _parts(value: Fraction, rng: Random, sign: int) -> tuple[Expression, Expression] | None:
    """Two cards whose sum (`sign` 1) or difference (-1) is the value."""
    top, bottom = _scaled(value, rng) if rng.random() < 0.4 else value.as_integer_ratio()
    second = rng.randint(1, max(1, top - 1 if sign > 0 else bottom + 2))
    first = top - sign * second
    if first <= 0:
        return None
    parts = Fraction(first, bottom), Fraction(second, bottom)
    style = rng.choice(("decimal", "lowest terms", "same denominator"))
    if style == "decimal":
        left, right = map(decimal, parts)
        return (left, right) if left and right and 100 % bottom == 0 else None
    if style == "lowest terms" and bottom <= 12:
        return plain(parts[0]), plain(parts[1])
    return fraction(first, bottom), fraction(second, bottom)


def _sum(value: Fraction, rng: Random) -> Expression | None:
    if value > 1 and value.denominator > 1 and rng.random() < 0.3:
        return Operation("+", integer(floor(value)), plain(value % 1))
    parts = _parts(value, rng, 1)
    return Operation("+", *parts) if parts else None


def _difference(value: Fraction, rng: Random) -> Expression | None:
    parts = _parts(value, rng, -1)
    return Operation("-", *parts) if parts else None


def _product(value: Fraction, rng: Random) -> Expression | None:
    top, bottom = _scaled(value, rng)
    if top == 1:
        return None
    times = rng.choice([factor for factor in range(2, top + 1) if top % factor == 0])
    part = Fraction(top // times, bottom)
    as_decimal = decimal(part) if 100 % part.denominator == 0 and rng.random() < 0.4 else None
    return Operation("×", integer(times), as_decimal or fraction(top // times, bottom)) if part != 1 else None


def _quotient(value: Fraction, rng: Random) -> Expression | None:
    divisor = rng.choice((2, 3, 4, 5, 10, 100, value.denominator))
    dividend = decimal(value * divisor)
    return Operation("÷", dividend, integer(divisor)) if dividend and divisor > 1 else None


def _percentage(value: Fraction, rng: Random) -> Expression | None:
    hundredths = decimal(value * 100)
    return Percent(hundredths) if hundredths else None


def _mixed(value: Fraction, rng: Random) -> Expression | None:
    if value < 1 or value.denominator == 1:
        return None
    return Mixed(floor(value), *_scaled(value % 1, rng))


def _power(value: Fraction, rng: Random) -> Expression | None:
    base, exponent = rng.choice(((2, 2), (2, 3), (3, 2), (4, 2), (5, 2), (6, 2), (10, 2), (10, 3)))
    power, size = Operation("^", integer(base), integer(exponent)), base**exponent
    if size % value.denominator == 0:
        return Operation("/", integer(int(value * size)), power)
    if size % value.numerator == 0:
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
