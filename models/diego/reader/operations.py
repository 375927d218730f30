"""Every way in which spans can be joined. Which words ask for which is learned, and is not written here."""

import math
import operator
from collections.abc import Callable, Sequence
from functools import partial

from emptyseat.models.diego.reader import calculations, intervals, quantities, questions
from emptyseat.models.diego.reader.meaning import Meaning

_Operation = Callable[..., Meaning | tuple[Meaning, ...]]
MULTIPLES = {
    "double": 2,
    "triple": 3,
    "quadruple": 4,
    "quintuple": 5,
    "sextuple": 6,
    "tenfold": 10,
    "hundredfold": 100,
}
_INITIALS = {"u": 1, "d": 10, "c": 100, "m": 1000}
_squared = partial(calculations.by_constant, "^", 2)

_OF_TWO: dict[str, _Operation] = {
    "add_on": quantities.add_on,
    "add_after_and": quantities.add_after_and,
    "units_first": quantities.units_first,
    "scaled": quantities.scaled,
    "counted": quantities.counted,
    "point": quantities.point,
    "more_decimals": quantities.more_decimals,
    "gathered": partial(quantities.gathered, False),
    "and": partial(quantities.gathered, True),
    "over": quantities.over,
    "stacked": quantities.stacked,
    "plus": partial(calculations.add_or_take, "+"),
    "minus": partial(calculations.add_or_take, "-"),
    "times": partial(calculations.chained, "×"),
    "divide": partial(calculations.chained, "÷"),
    "power": calculations.power,
    "of": calculations.share_of,
    "increased": partial(calculations.changed, "+"),
    "decreased": partial(calculations.changed, "-"),
    "percent_more": partial(calculations.changed_by_percent, "+"),
    "percent_less": partial(calculations.changed_by_percent, "-"),
    "again": partial(calculations.changed_by_share, "+"),
    "off": partial(calculations.changed_by_share, "-"),
    "per": quantities.per,
    "tenths_of_scale": quantities.tenths_of_scale,
    "beside": calculations.beside,
    "of_named": calculations.share_of_named,
    "raised": calculations.raised,
    "nth_root": calculations.nth_root,
    "distance": calculations.distance,
    "difference": calculations.difference,
    "lots": calculations.lots,
    "lots_and_more": calculations.lots_and_more,
    "sum_of_squares": partial(calculations.of_each, _squared, "+"),
    "difference_of_squares": partial(calculations.of_each, _squared, "-"),
    "sum_of_inverses": partial(calculations.of_each, calculations.inverse, "+"),
    "cut_in": calculations.cut_in,
    "rounded": questions.rounded,
    "to_decimals": questions.to_decimals,
    "truncated": questions.truncated,
    "digit_value": questions.digit_value,
    "largest": partial(questions.extreme, max),
    "smallest": partial(questions.extreme, min),
    "how_many": questions.how_many,
    "digit": questions.digit,
    "remainder": partial(questions.of_whole_numbers, operator.mod),
    "whole_quotient": partial(questions.of_whole_numbers, operator.floordiv),
    "gcd": partial(questions.of_whole_numbers, math.gcd),
    "lcm": partial(questions.of_whole_numbers, math.lcm),
    "between": partial(intervals.interval, False, False),
    "between_with_low": partial(intervals.interval, True, False),
    "between_with_high": partial(intervals.interval, False, True),
    "between_with_both": partial(intervals.interval, True, True),
    "both_bounds": intervals.both_bounds,
}
_OF_ONE: dict[str, _Operation] = {
    "percent": quantities.percent,
    "permille": quantities.permille,
    "negative": calculations.negative,
    "same": calculations.same,
    "one": quantities.one,
    "the": quantities.the,
    "nth": quantities.nth,
    "bare_point": quantities.point,
    "recurring": quantities.recurring,
    "two_digits_stacked": quantities.two_digits_stacked,
    **{f"initial_{letter}": partial(quantities.initial, unit) for letter, unit in _INITIALS.items()},
    **{name: partial(calculations.by_constant, "×", factor) for name, factor in MULTIPLES.items()},
    "halved": partial(calculations.by_constant, "÷", 2),
    "squared": _squared,
    "cubed": partial(calculations.by_constant, "^", 3),
    "root": partial(calculations.root, 2),
    "cube_root": partial(calculations.root, 3),
    "inverse": calculations.inverse,
    "absolute": calculations.absolute,
    "next": partial(questions.neighbour, "+"),
    "previous": partial(questions.neighbour, "-"),
    "whole_part": questions.whole_part,
    "decimal_part": questions.decimal_part,
    "numerator": partial(questions.term_of_fraction, True),
    "denominator": partial(questions.term_of_fraction, False),
    "bracketed": calculations.bracketed,
    "whole_card": calculations.whole_card,
    "above": partial(intervals.bound, True, False),
    "at_least": partial(intervals.bound, True, True),
    "below": partial(intervals.bound, False, False),
    "at_most": partial(intervals.bound, False, True),
}
_OF_A_LIST: dict[str, _Operation] = {
    "sum": partial(calculations.chained, "+"),
    "product": partial(calculations.chained, "×"),
    "mean": calculations.mean,
}
_OF_THREE: dict[str, _Operation] = {
    "part_way": calculations.part_way,
    "times_and_part": calculations.times_and_part,
}
_BY_NAME = _OF_TWO | _OF_ONE | _OF_A_LIST | _OF_THREE

SHIFT, REFUSE, REVERSED = "shift", "refuse", " reversed"
OPERANDS: dict[str, tuple[int, ...]] = {
    **dict.fromkeys(_OF_TWO, (2,)),
    **dict.fromkeys(_OF_ONE, (1,)),
    **{name + REVERSED: (2,) for name in _OF_TWO},
    **dict.fromkeys(_OF_A_LIST, (2, 3, 4)),
    **dict.fromkeys(_OF_THREE, (3,)),
}
"""How many operands each operation takes. One that is reversed takes them last first: `3 taken from 10`."""
ACTIONS = (SHIFT, REFUSE, *OPERANDS)
"""What the parser may do next. Their order is part of the checker folder's format."""


def operate(name: str, operands: Sequence[Meaning]) -> tuple[Meaning, ...]:
    """The meanings of the operands so joined, the usual one first, or an `InputError`."""
    ordered = operands[::-1] if name.endswith(REVERSED) else operands
    found = _BY_NAME[name.removesuffix(REVERSED)](*ordered)
    return found if isinstance(found, tuple) else (found,)
