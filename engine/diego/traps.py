"""For each misconception, cards that invite it, each with the card of another family that it then matches."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product

from emptyseat.engine.diego.expression import (
    Between,
    Expression,
    Mixed,
    Negative,
    Number,
    Operation,
    Percent,
    Sign,
    Tree,
    calculate,
    fraction,
    integer,
)
from emptyseat.engine.diego.misconceptions import mistakes, named_between
from emptyseat.engine.diego.notation import plainest, write

_Side = tuple[Fraction, Tree]
"""A family's value, and one of its cards."""


@dataclass(frozen=True)
class Trap:
    """`cards` are worth `value`. The misconception takes each for `lure`, which is worth `lure_value`."""

    value: Fraction
    cards: tuple[Tree, ...]
    lure_value: Fraction
    lure: Tree


@cache
def traps_for(misconception: str) -> tuple[Trap, ...]:
    """Only those for which the control sheet names this misconception."""
    pairs = _PAIRS[misconception]() if misconception in _PAIRS else _misread(misconception)
    cards = defaultdict[tuple[Fraction, _Side], dict[Tree, None]](dict)
    for (value, card), (lure_value, lure) in pairs:
        named = named_between((write(card), card), (write(lure), lure))
        if named == misconception and lure_value > 0 and _is_round(value, lure_value):
            cards[value, (lure_value, lure)][card] = None
    return tuple(Trap(value, tuple(found), *lure) for (value, lure), found in cards.items())


def _is_round(*values: Fraction) -> bool:
    return all(value.denominator <= 12 or 100 % value.denominator == 0 for value in values)


def _misread(misconception: str) -> Iterator[tuple[_Side, _Side]]:
    for card in _CARDS[misconception]():
        for slip in mistakes(card):
            if slip.misconception == misconception and isinstance(slip.value, Fraction):
                yield (calculate(card), card), (slip.value, plainest(slip.value))


def _wholes(first: int, last: int) -> list[Expression]:
    return [integer(number) for number in range(first, last + 1)]


def _fractions(most: int, *denominators: int) -> list[Expression]:
    return [fraction(top, bottom) for bottom in denominators for top in range(1, most + 1) if top != bottom]


def _tenths(most: int) -> list[Expression]:
    return [Number(str(whole), str(digit)) for whole in range(most + 1) for digit in range(1, 10)]


def _all(sign: Sign, lefts: Iterable[Expression], rights: Iterable[Expression]) -> list[Expression]:
    return [Operation(sign, left, right) for left, right in product(lefts, rights)]


def _sums_of_fractions() -> Iterator[Expression]:
    for denominators in ((2, 4), (8,), (5,), (10,), (3,)):
        yield from _all("+", _fractions(7, *denominators), _fractions(5, *denominators))


def _misplaced_digits() -> Iterator[Expression]:
    yield from (Number(str(whole), f"0{digit}") for whole in range(2) for digit in range(1, 10))
    yield from (fraction(top, 100) for top in (*range(1, 10), 25, 50, 75))
    yield from (fraction(top, 100) for top in range(10, 41, 10))


def _ends() -> Iterator[tuple[_Side, _Side]]:
    """An interval, and the value at its end."""
    for halves in range(1, 10):
        end, other_end = Fraction(halves, 2), Fraction(halves + 1, 2)
        interval = Between(plainest(end), plainest(other_end))
        for value in (end, other_end):
            yield ((end + other_end) / 2, interval), (value, plainest(value))


def _longer_decimals() -> Iterator[tuple[_Side, _Side]]:
    """`0,25`, and an interval from `0,5` to 1."""
    for whole, hundredths in product(range(8), (25, 15, 35)):
        number = Number(str(whole), str(hundredths))
        interval = Between(Number(str(whole), "5"), integer(whole + 1))
        yield (calculate(number), number), (whole + Fraction(3, 4), interval)


def _roundings() -> Iterator[tuple[_Side, _Side]]:
    for exact, places in product(_fractions(8, 3, 6) + _fractions(7, 8), (1, 2)):
        near = Fraction(int(calculate(exact) * 10**places + Fraction(1, 2)), 10**places)
        yield (near, plainest(near)), (calculate(exact), exact)


_CARDS: dict[str, Callable[[], Iterable[Expression]]] = {
    "bar_as_comma": lambda: _fractions(4, 2, 4, 5, 8) + _fractions(7, 5, 2)[::2],
    "added_across": _sums_of_fractions,
    "multiplied_both": lambda: _all("×", _wholes(2, 6), _fractions(3, 2, 4, 5, 8, 10)),
    "percent_ignored": lambda: map(Percent, map(integer, (*range(1, 11), 20, 25, 50))),
    "mixed_as_product": lambda: (
        Mixed(whole, top, bottom)
        for whole in (1, 2, 3)
        for bottom in (2, 3, 4, 5)
        for top in range(1, bottom)
    ),
    "decimals_apart": lambda: _all("+", _tenths(1), _tenths(0)) + _all("×", _wholes(2, 5), _tenths(0)),
    "power_as_product": lambda: (
        _all("^", _wholes(3, 10), [integer(2)]) + _all("^", _wholes(1, 4), _wholes(3, 3))
    ),
    "power_of_sum": lambda: _all("^", _all("+", _wholes(1, 5), _wholes(1, 5)), [integer(2)]),
    "left_to_right": lambda: _all("+", _wholes(1, 4), _all("×", _wholes(1, 4), _wholes(2, 4))),
    "divided_as_product": lambda: _all("÷", _wholes(1, 6), _fractions(1, 2, 3, 4, 5)),
    "upside_down": lambda: _fractions(8, 2, 4, 5, 8, 3),
    "place_value": _misplaced_digits,
    "sign_ignored": lambda: map(Negative, _wholes(1, 5) + _fractions(3, 2, 4) + _tenths(0)),
}
_PAIRS = {"end_included": _ends, "longer_is_larger": _longer_decimals, "rounded": _roundings}
