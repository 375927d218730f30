"""A tree written out as a card, with the brackets that it needs to read back to the same value."""

from fractions import Fraction
from typing import Literal

from emptyseat.engine.diego.expression import (
    Between,
    Expression,
    Interval,
    Mixed,
    Negative,
    Number,
    Operation,
    Percent,
    Root,
    Tree,
    Value,
    decimal,
    fraction,
)
from emptyseat.engine.errors import InputError

Locale = Literal["fr", "en"]
LOCALES: tuple[Locale, ...] = ("fr", "en")

# How tightly each form holds together. A form is bracketed where a tighter one is needed.
SUM, PRODUCT, SIGNED, PERCENT, FRACTION, POWER, ROOT, ATOM = range(8)
_BINDING = {"+": SUM, "-": SUM, "×": PRODUCT, "÷": PRODUCT, "/": FRACTION, "^": POWER}


def check_locale(locale: str | None) -> None:
    if locale is not None and locale not in LOCALES:
        raise InputError("unknown_locale", f"The locale must be fr or en, not {locale[:20]!r}.")


def write(tree: Tree, locale: str | None = "fr") -> str:
    match tree:
        case Number(whole, decimals, period):
            mark = "" if not (decimals or period) else "," if locale == "fr" else "."
            # With no locale, `1.125` could be a thousand and more: a last zero settles it.
            could_be_grouped = len(decimals) == 3 and not period and len(whole) <= 3 and whole[0] != "0"
            padding = "0" if locale is None and could_be_grouped else ""
            return f"{whole}{mark}{decimals}{padding}" + (f"({period})" if period else "")
        case Mixed(whole, numerator, denominator):
            if len(str(numerator)) == 3:  # `1 250/1000` could be 1250/1000
                return f"({whole} + {numerator}/{denominator})"
            return f"{whole} {numerator}/{denominator}"
        case Negative(operand):
            return "-" + _operand(operand, PERCENT, locale)
        case Percent(operand):
            bare = isinstance(operand, Number | Mixed)
            number = write(operand, locale) if bare else f"({write(operand, locale)})"
            return number + (" %" if locale == "fr" else "%")
        case Root(operand):
            return "√" + _operand(operand, ATOM, locale)
        case Between(low, high, holds_low, holds_high):
            signs = f"{'≤' if holds_low else '<'} … {'≤' if holds_high else '<'}"
            return f"{write(low, locale)} {signs} {write(high, locale)}"
        case Operation("^", left, right):
            return f"{_operand(left, ATOM, locale)}^{_operand(right, ATOM, locale)}"
        case Operation("/", Negative(Number() as left), right):
            return f"-{write(left, locale)}/{_operand(right, POWER, locale)}"
        case Operation("/", left, right):
            return f"{_operand(left, POWER, locale)}/{_operand(right, POWER, locale)}"
        case Operation(sign, left, right):
            level = _BINDING[sign]
            after = _operand(right, level + 1, locale)
            return f"{_operand(left, level, locale)} {sign} {f'({after})' if after[0] == '-' else after}"


def write_value(value: Value, locale: str | None = "fr") -> str:
    return str(value) if isinstance(value, Interval) else write(plainest(value), locale)


def plainest(value: Fraction) -> Expression:
    """A value as a pupil would compare it: a decimal, unless that is long and its fraction is shorter."""
    as_decimal, as_fraction = decimal(value), fraction(value.numerator, value.denominator)
    if as_decimal and (10_000 % value.denominator == 0 or len(write(as_decimal)) <= len(write(as_fraction))):
        return as_decimal
    return as_fraction


def binding(expression: Expression) -> int:
    match expression:
        case Operation("/", Negative(Number()), _) | Negative():
            return SIGNED
        case Operation(sign):
            return _BINDING[sign]
        case Mixed() | Percent():
            return PERCENT
        case Root():
            return ROOT
    return ATOM


def _operand(expression: Expression, needed: int, locale: str | None) -> str:
    text = write(expression, locale)
    return text if binding(expression) >= needed else f"({text})"
