"""The arithmetic of quantities: `quatre-vingt-dix` is 4 × 20 + 10, and `3 dixièmes et demi` is 3,5 tenths.

An operation refuses operands that it cannot take. Where it has two meanings, the usual one comes first.
"""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from emptyseat.engine.diego.expression import (
    Expression,
    Mixed,
    Number,
    Operation,
    Percent,
    calculate,
    continued,
    fraction,
    integer,
)
from emptyseat.engine.errors import InputError
from emptyseat.models.diego.reader.meaning import (
    ONE,
    Kind,
    Meaning,
    count_of,
    number,
    ordinal_of,
    require,
    unchecked,
    unreadable,
)

_HALF = Fraction(1, 2)
_ORDINALS = ("ordinal", "first")
_LONE_PARTS = ("part", "moiety")
_DECIMALS = ("decimal", "said_decimal")


def whole_of(count: Meaning) -> int:
    if count.whole is None or count.term != "count":
        raise unreadable()
    return count.whole


def add_on(larger: Meaning, smaller: Meaning) -> Meaning:
    """`vingt-deux`, `3 hundred and 21`, `vingt-cinquièmes`."""
    first = whole_of(larger)
    second = (smaller.whole or 0) if smaller.kind in _ORDINALS else whole_of(smaller)
    require((7 if first == 10 else 1) <= second < larger.room)
    require(smaller.kind != "digits" or larger.room >= 100)
    if smaller.kind in _ORDINALS:
        return ordinal_of(first + second, smaller.plural)
    total = first + second
    return Meaning("count", integer(total), total, "count", smaller.unit, 0, larger.scales, smaller.after_and)


def add_after_and(larger: Meaning, smaller: Meaning) -> Meaning:
    """`a hundred and five`, `vingt et un`; but `ninety and seven tenths` has no 97 in it."""
    require(larger.room >= 100 or smaller.whole in (1, 11))
    return replace(add_on(larger, smaller), after_and=smaller.whole or 0)


def units_first(units: Meaning, tens: Meaning) -> Meaning:
    """`einundzwanzig`. No French or English phrase does this; a user's pairs may."""
    require(units.kind == "count" and 0 < whole_of(units) < 10 and tens.whole in range(10, 100, 10))
    if tens.kind == "ordinal":
        return ordinal_of(whole_of(units) + (tens.whole or 0), tens.plural)
    return count_of(whole_of(units) + whole_of(tens))


def scaled(count: Meaning, scale: Meaning) -> Meaning:
    """`deux cents`, `1,5 million`, `half a million`, `cent-millièmes`, `quatre-vingts`."""
    size = scale.whole or 0
    is_score = (count.whole, size) == (4, 20) and count.kind == "count" and scale.kind in ("score", "ordinal")
    require(scale.kind == "scale" or (scale.kind == "ordinal" and size >= 100) or is_score)
    if count.term != "count" or count.whole is None:
        require(scale.kind == "scale" and (count.kind in _DECIMALS or count.term == "fraction"))
        tree = Operation("×", number(count), integer(size))
        return Meaning("gathered", tree, scales=scale.scales)
    require(0 < count.whole < size or count.kind == "digits" or count.whole == size > 1000)
    total = count.whole * size
    if scale.kind == "ordinal":
        require(count.kind != "digits")
        return ordinal_of(total, scale.plural)
    if is_score:
        return count_of(total, room=20)
    return count_of(total, scale.unit, size, (*(inner * size for inner in count.scales[:1]), scale.unit))


def tenths_of_scale(millions: Meaning, tenths: Meaning) -> Meaning:
    """`un million cinq`, as 1,5 million."""
    require(millions.room >= 10**6 and 0 < whole_of(tenths) < 10)
    return count_of(whole_of(millions) + whole_of(tenths) * millions.room // 10)


def counted(count: Meaning, name: Meaning) -> Meaning:
    """`trois quarts`, `4 dizaines`, `one and a half tenths`, `half a dozen`, `3 ten thousands`."""
    require(name.kind in ("ordinal", "place_name", *_LONE_PARTS))
    if count.kind == "place":
        require(name.unit >= 1000 and count.unit <= 100)
        return _places(Operation("×", number(count), unchecked(name)), count.unit * name.unit)
    is_share = count.term == "fraction" and (count.kind != "said_fraction" or count.unit == _HALF)
    require(count.term == "count" or count.kind in _DECIMALS or is_share)
    if name.kind == "place_name":
        require(name.unit == 1 or count.unit < 10**6)
        tree = number(count) if name.unit == 1 else Operation("×", number(count), unchecked(name))
        return _places(tree, name.unit)
    # `a hundred and three quarters` and `vingt et un tiers` are mixed; `vingt et un quarts` is not.
    is_mixed = 0 < count.after_and < (name.whole or 0) < (count.whole or 0)
    is_mixed &= (count.after_and, (count.whole or 0) % 100) != (11, 71)  # soixante et onze
    require(not is_mixed or (count.after_and == 1) == name.plural)
    tree = Operation("/", number(count), integer(name.whole or 0))
    if is_share:
        require(name.unit < _HALF)
        tree = Operation("×", number(count), unchecked(name))
    return Meaning("said_fraction", tree, term="fraction", unit=name.unit, scales=(name.unit,))


def _places(tree: Expression, unit: Fraction, kind: Kind = "place") -> Meaning:
    return Meaning(kind, tree, term="place", unit=unit, scales=(unit,) * (unit > 1))


def one(name: Meaning) -> Meaning:
    """`a hundred`, `a half`, `a dozen`."""
    if name.kind == "scale":
        return scaled(count_of(1), name)
    found = counted(count_of(1), name)
    return replace(found, kind="a_fraction") if found.term == "fraction" else found


def initial(unit: int, count: Meaning) -> Meaning:
    """`2 u`, `3 d`. Only `u` is sure by itself: `3 m` is a length."""
    require(count.kind == "digits" or (unit == 1 and count.kind in ("decimal", "bar", "stacked")))
    if unit == 1:
        return _places(number(count), ONE)
    return _places(Operation("×", number(count), integer(unit)), Fraction(unit), "initial")


def nth(digits: Meaning) -> Meaning:
    require(digits.kind == "digits" and digits.whole)
    return ordinal_of(whole_of(digits), plural=False)


def the(quantity: Meaning) -> Meaning:
    """`le quart` and `les 3/4` keep their value, but no count can come before them."""
    if quantity.kind in ("place_name", "scale", "moiety"):
        return quantity
    if quantity.kind in ("part", "ordinal"):
        require(not quantity.plural)
        return replace(quantity, kind="the_part" if quantity.kind == "part" else "the_ordinal")
    number(quantity)
    return replace(quantity, room=0)


def point(*parts: Meaning) -> Meaning:
    """`deux virgule cinq`, `point five`."""
    *whole, decimals = parts
    return Meaning("said_decimal", Number(str(whole_of(whole[0])) if whole else "0", _digits(decimals)))


def more_decimals(decimal: Meaning, group: Meaning) -> Meaning:
    """The `quinze` of `trois virgule quatorze quinze`."""
    if decimal.kind != "said_decimal" or not isinstance(decimal.tree, Number):
        raise unreadable()
    return Meaning("said_decimal", Number(decimal.tree.whole, decimal.tree.decimals + _digits(group)))


def _digits(group: Meaning) -> str:
    """As they are written, with any zeros in front."""
    if not isinstance(group.tree, Number) or group.term != "count":
        raise unreadable()
    return group.tree.whole


def recurring(decimal: Meaning) -> Meaning:
    """`0.27 recurring` is 3/11 and `0.83 recurring` is 5/6: whoever says so means the simpler fraction."""
    if not isinstance(decimal.tree, Number) or not decimal.tree.decimals or decimal.tree.period:
        raise unreadable()
    whole, decimals = decimal.tree.whole, decimal.tree.decimals
    with suppress(InputError):
        return Meaning("decimal", continued(whole, decimals))
    readings = Number(whole, "", decimals), Number(whole, decimals[:-1], decimals[-1])
    if decimals[-1] == "0":
        return Meaning("decimal", readings[0])
    simpler, other = sorted(readings, key=lambda reading: calculate(reading).denominator)
    if 3 * calculate(simpler).denominator > 2 * calculate(other).denominator:
        raise InputError("ambiguous_card", f"it may be {calculate(simpler)} or {calculate(other)}")
    return Meaning("decimal", simpler)


def over(top: Meaning, bottom: Meaning) -> Meaning:
    if "bar" in (top.kind, bottom.kind):
        raise InputError("ambiguous_card", "it has two fraction bars in a row; add brackets")
    return replace(stacked(top, bottom), kind="bar")


def stacked(top: Meaning, bottom: Meaning) -> Meaning:
    tree = Operation("/", number(top), number(bottom))
    if (
        isinstance(tree.left, Number)
        and isinstance(tree.right, Number)
        and top.whole is not None
        and bottom.whole
    ):
        return Meaning("stacked", tree, term="fraction", unit=Fraction(1, bottom.whole))
    return Meaning("stacked", tree)


def two_digits_stacked(digits: Meaning) -> Meaning:
    """LaTeX takes one digit where there are no braces: `\\frac12`."""
    require(digits.kind == "digits" and len(_digits(digits)) == 2)
    return stacked(*(count_of(int(digit)) for digit in _digits(digits)))


def percent(count: Meaning) -> Meaning:
    require(count.kind != "percent")
    return Meaning("percent", Percent(number(count)), scales=(Fraction(1, 100),))


def permille(count: Meaning) -> Meaning:
    return Meaning("percent", Operation("/", number(count), integer(1000)), scales=(Fraction(1, 1000),))


def per(count: Meaning, base: Meaning) -> Meaning:
    require(whole_of(base) in (100, 1000))
    return percent(count) if base.whole == 100 else permille(count)


def gathered(with_and: bool, first: Meaning, last: Meaning) -> tuple[Meaning, ...]:
    """A quantity and a smaller one: `2 3/4`, `3 dizaines 5`, `un million et quart`."""
    require(first.term and last.term and last.kind not in (*_ORDINALS, "the_ordinal", "gathered"))
    start = unchecked(first) if first.kind == "initial" else number(first)
    end = unchecked(last)
    scale = fraction(first.unit.numerator, first.unit.denominator)
    added = Meaning("gathered", _plus(start, end), None, last.term, last.unit, scales=first.scales)
    of_unit = replace(
        added, tree=Operation("+", start, Operation("×", end, scale)), unit=last.unit * first.unit
    )
    require(first.kind != "initial" or last.term != "count")
    if last.kind == "initial":
        require(first.unit > last.unit and first.kind in ("initial", "gathered"))
    ways = [way for way in _is_of_unit(first, last, with_and) if way or _can_follow(first, last, with_and)]
    require(ways)
    return tuple(of_unit if way else added for way in ways)


def _is_of_unit(first: Meaning, last: Meaning, with_and: bool) -> tuple[bool, ...]:
    """Whether a fraction may be of the unit before it, with the usual answer first."""
    if last.term != "fraction" or first.unit == 1 or calculate(unchecked(last)) >= 1:
        return (False,)
    if last.unit.denominator % 10 == 0:  # `a million and a tenth`
        return (False, True) if first.unit >= 10**6 else (False,)
    if first.term == "fraction":
        is_decimal_place = first.unit.denominator % 10 == 0
        if last.kind in _LONE_PARTS or (is_decimal_place and last.unit == _HALF):
            return (with_and or is_decimal_place,)
        is_idiom = is_decimal_place or (last.kind == "a_fraction" and last.unit >= _HALF / 2)
        return (is_decimal_place, not is_decimal_place) if with_and and is_idiom else (False,)
    if first.term == "place" or first.unit >= 10**6:
        return (True,)
    return (False, True) if last.unit >= _HALF / 2 else (False,)  # `a hundred and a half` is rather 100.5


def _can_follow(first: Meaning, last: Meaning, with_and: bool) -> bool:
    if last.term == "count":
        return first.term == "place" and 0 < whole_of(last) < first.unit
    if first.term == "count" and last.term == "place":
        return last.unit < first.unit
    if first.term == "count":
        # `a hundred and thirty fifths` is 130/5, and `trois quart` is no mixed number.
        is_improper = first.room >= 100 and calculate(unchecked(last)) >= 1
        return not is_improper and (with_and or last.kind not in (*_LONE_PARTS, "a_fraction"))
    is_decimal_place = first.unit.denominator % 10 == 0 and last.term == "fraction"
    return with_and or (last.unit < first.unit and (first.term == "place" or is_decimal_place))


def _plus(left: Expression, right: Expression) -> Expression:
    match left, right:
        case Number(whole, "", ""), Operation("/", Number(top, "", ""), Number(bottom, "", "")):
            return Mixed(int(whole), int(top), int(bottom))
    return Operation("+", left, right)
