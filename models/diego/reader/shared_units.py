"""A unit that is said once for two numbers: `entre 2 et 3 millions`, `between 10 and 20 %`."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from emptyseat.engine.diego.expression import Expression, Operation, Percent, calculate, fraction
from emptyseat.models.diego.reader.numerals import scale_of
from emptyseat.models.diego.reader.tags import DENOMINATORS, PLACES
from emptyseat.models.diego.reader.tokens import Token

_RATES = {"percent": Fraction(1, 100), "permille": Fraction(1, 1000)}


class SharedUnit(NamedTuple):
    """`low` is the first number in the second's unit. Most mean that if `is_usual`, all if `is_sure`."""

    low: Expression
    is_usual: bool
    is_sure: bool = False


def with_shared_unit(
    first: Sequence[Token], low: Expression, second: Sequence[Token], high: Expression
) -> SharedUnit | None:
    """None unless the second number has a unit that the first lacks, and counts more of it."""
    start, end = calculate(low), calculate(high)
    if not start:
        return None
    if unit := _small_unit(second):
        if _small_unit(first) or isinstance(low, Operation) or start >= end / unit:
            return None
        shared = Percent(low) if isinstance(high, Percent) else _times(low, unit)
        return SharedUnit(shared, start >= end)
    own = max(map(_large_unit, first), default=0)
    sizes = list(map(_large_unit, second))
    at = sizes.index(max(sizes))
    # `entre 2 et 3 cent mille` shares both words, and `entre 200 et 300 mille` one.
    units = [sizes[at - 1] * sizes[at], sizes[at]] if at else []
    for size in units:
        if size > max(own, 1, -start) and start < end / size and second[at - 1].tag != "minus":
            return SharedUnit(_times(low, Fraction(size)), size > 1000 or at == len(second) - 1, size > 1000)
    return None


def _large_unit(token: Token) -> int:
    return scale_of(token) or PLACES.get(token.tag, 0)


def _small_unit(tokens: Sequence[Token]) -> Fraction | None:
    tags = [token.tag for token in tokens]
    if tags[-2:-1] == ["per"]:
        return Fraction(1, scale_of(tokens[-1]) or 100)
    if tags[-1] in DENOMINATORS and "and" not in tags:
        return Fraction(1, DENOMINATORS[tags[-1]])
    return _RATES.get(tags[-1])


def _times(count: Expression, unit: Fraction) -> Expression:
    return Operation("×", count, fraction(unit.numerator, unit.denominator))
