"""The arithmetic of intervals, whose two ends may share one unit: `entre 2 et 3 millions`."""

from fractions import Fraction

from emptyseat.engine.diego.expression import Between, Expression, Operation, Percent, calculate, fraction
from emptyseat.models.diego.reader.meaning import Meaning, number, unreadable


def interval(holds_low: bool, holds_high: bool, low: Meaning, high: Meaning) -> tuple[Meaning, ...]:
    starts = with_shared_unit(low, high)
    return tuple(Meaning("interval", Between(start, number(high), holds_low, holds_high)) for start in starts)


def bound(is_low: bool, holds: bool, end: Meaning) -> Meaning:
    """`plus de 2`, `at most 3`: half an interval, and no card. `whole` is 0 for a lower bound."""
    return Meaning(
        "bound", Between(number(end), number(end), holds, holds), int(not is_low), scales=end.scales
    )


def both_bounds(first: Meaning, second: Meaning) -> tuple[Meaning, ...]:
    low, high = sorted((first, second), key=lambda end: end.whole or 0)
    are_bounds = (low.kind, low.whole, high.kind, high.whole) == ("bound", 0, "bound", 1)
    if not (are_bounds and isinstance(low.tree, Between) and isinstance(high.tree, Between)):
        raise unreadable("an interval needs two ends")
    start, end = (
        Meaning("result", low.tree.low, scales=low.scales),
        Meaning("result", high.tree.high, scales=high.scales),
    )
    return interval(low.tree.holds_low, high.tree.holds_high, start, end)


def with_shared_unit(first: Meaning, second: Meaning, always: bool = False) -> tuple[Expression, ...]:
    """What the first of two numbers may be, the usual one first. `always` keeps it as written too."""
    written = number(first)
    if not second.scales:
        return (written,)
    start, end = calculate(written), calculate(number(second))
    own = first.scales[-1] if first.scales and first.scales[-1] > 1 else 1
    for unit in second.scales if start else ():
        if unit < 1 and not (first.scales or isinstance(written, Operation)) and start * unit < end:
            shared = Percent(written) if isinstance(second.tree, Percent) else _times(written, unit)
            return (written, shared) if start < end else (shared, *[written] * always)
        if unit > max(own, -start) and start * unit < end and (own == 1 or unit == second.scales[-1]):
            if unit > 1000:
                return (_times(written, unit), *[written] * always)
            is_usual = end % unit == 0 or second.kind != "count"
            return (_times(written, unit), written) if is_usual else (written, _times(written, unit))
    return (written,)


def _times(count: Expression, unit: Fraction) -> Expression:
    return Operation("×", count, fraction(unit.numerator, unit.denominator))
