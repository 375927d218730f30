"""The arithmetic of questions about a number: its rounding, its digits, its neighbours, its divisors."""

import math
from collections.abc import Callable
from fractions import Fraction

from emptyseat.engine.diego.expression import Number, Operation, Sign, calculate, decimal, fraction
from emptyseat.models.diego.reader.calculations import by_constant, same
from emptyseat.models.diego.reader.meaning import UNIT_NAMES, Meaning, number, require, unchecked, unreadable

_MOST_DECIMALS = 20


def _exactly(value: Fraction | int) -> Meaning:
    """For what a tree cannot say, such as a rounding."""
    return Meaning("result", decimal(Fraction(value)) or fraction(value.numerator, value.denominator))


def _whole(operand: Meaning) -> int:
    value = calculate(number(operand))
    require(value.denominator == 1)
    return value.numerator


def _unit(name: Meaning) -> Fraction:
    """`dizaine`, `tenth`, `ten`, `0,1`."""
    unit = calculate(unchecked(name) if name.kind in UNIT_NAMES else number(name))
    require(unit > 0)
    return unit


def neighbour(sign: Sign, operand: Meaning) -> Meaning:
    _whole(operand)
    return by_constant(sign, 1, operand)


def extreme(choose: Callable[[Fraction, Fraction], Fraction], first: Meaning, second: Meaning) -> Meaning:
    one, other = calculate(number(first)), calculate(number(second))
    return same(first if choose(one, other) == one else second)


def term_of_fraction(is_top: bool, written: Meaning) -> Meaning:
    """As it is written: the numerator of 6/8 is 6."""
    if written.term != "fraction" or not (isinstance(written.tree, Operation) and written.tree.sign == "/"):
        raise unreadable()
    return Meaning("result", written.tree.left if is_top else written.tree.right)


def rounded(operand: Meaning, place: Meaning) -> Meaning:
    """As at school: a half goes away from zero."""
    value, unit = calculate(number(operand)), _unit(place)
    size = math.floor(abs(value) / unit + Fraction(1, 2)) * unit
    return _exactly(size if value >= 0 else -size)


def to_decimals(operand: Meaning, count: Meaning) -> Meaning:
    require(0 <= _whole(count) <= _MOST_DECIMALS)
    return rounded(operand, _exactly(Fraction(1, 10 ** _whole(count))))


def truncated(operand: Meaning, place: Meaning) -> Meaning:
    unit = _unit(place)
    return _exactly(math.trunc(calculate(number(operand)) / unit) * unit)


def whole_part(operand: Meaning) -> Meaning:
    value = calculate(number(operand))
    require(value >= 0)  # below zero, schools and mathematicians disagree
    return _exactly(math.floor(value))


def decimal_part(operand: Meaning) -> Meaning:
    return _exactly(calculate(number(operand)) - _whole(whole_part(operand)))


def how_many(name: Meaning, operand: Meaning) -> tuple[Meaning, ...]:
    """`le nombre de dizaines dans 345` is 34 at school, and 34,5 by division."""
    times = calculate(number(operand)) / _unit(name)
    require(times >= 0)
    return tuple(map(_exactly, dict.fromkeys((Fraction(math.floor(times)), times))))


def digit(place: Meaning, operand: Meaning) -> Meaning:
    unit = _unit(place)
    require(place.kind in UNIT_NAMES and str(max(unit, 1 / unit)).rstrip("0") == "1")
    return _exactly(math.floor(abs(calculate(number(operand))) / unit) % 10)


def digit_value(figure: Meaning, operand: Meaning) -> Meaning:
    """`the value of the 4 in 345`. The digit must stand there once."""
    written, wanted = operand.tree, str(_whole(figure))
    if not isinstance(written, Number) or written.period:
        raise unreadable()
    digits = written.whole + written.decimals
    require(len(wanted) == 1 and digits.count(wanted) == 1)
    return _exactly(int(wanted) * Fraction(10) ** (len(written.whole) - 1 - digits.index(wanted)))


def of_whole_numbers(function: Callable[[int, int], int], first: Meaning, second: Meaning) -> Meaning:
    require(_whole(first) >= 0 and _whole(second) > 0)
    return _exactly(function(_whole(first), _whole(second)))
