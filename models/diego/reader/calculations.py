"""The arithmetic of calculations, whatever words or signs ask for them."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce

from emptyseat.engine.diego.expression import (
    Between,
    Expression,
    Negative,
    Operation,
    Percent,
    Root,
    Sign,
    calculate,
    changed_by,
    check_nesting,
    fraction,
    integer,
)
from emptyseat.engine.errors import InputError
from emptyseat.models.diego.reader.intervals import with_shared_unit
from emptyseat.models.diego.reader.meaning import UNIT_NAMES, Meaning, count_of, number, require, unchecked

_CALCULATED = ("bracketed", "result", "quotient", "lots", "power", "root")
_SAID_SHARES = ("said_fraction", "a_fraction", "part", "the_part", "the_ordinal")


def _result(tree: Expression) -> Meaning:
    return Meaning("result", tree)


def chained(sign: Sign, *operands: Meaning) -> Meaning:
    tree = reduce(lambda left, right: Operation(sign, left, right), map(number, operands))
    return Meaning("quotient" if sign == "÷" else "result", tree)


def add_or_take(sign: Sign, left: Meaning, right: Meaning) -> tuple[Meaning, ...]:
    """`200 plus le quart` may add a quarter of 200."""
    return changed(sign, left, right) if right.kind == "the_part" else (chained(sign, left, right),)


def by_constant(sign: Sign, constant: int, operand: Meaning) -> Meaning:
    if sign == "×":
        return chained(sign, count_of(constant), operand)
    return _result(Operation(sign, number(operand), integer(constant)))


def lots(count: Meaning, size: Meaning) -> Meaning:
    return replace(chained("×", count, size), kind="lots")


def lots_and_more(first: Meaning, rest: Meaning) -> Meaning:
    """`3 paquets de 10 et 4`; but `3 et 4` is no number."""
    require(first.kind == "lots" and (rest.kind == "lots" or rest.term in ("count", "place")))
    return replace(chained("+", first, rest), kind="lots")


def times_and_part(count: Meaning, part: Meaning, base: Meaning) -> Meaning:
    """`une fois et demie 8`."""
    require(part.kind == "part")
    return chained("×", chained("+", count, part), base)


def of_each(each: Callable[[Meaning], Meaning], sign: Sign, *operands: Meaning) -> Meaning:
    """`la somme des carrés de 3 et 4`."""
    return chained(sign, *map(each, operands))


def beside(left: Meaning, right: Meaning) -> Meaning:
    """`2(3 + 4)`, `3√4`."""
    require(right.kind in ("bracketed", "root"))
    if left.kind in ("bar", "quotient"):
        raise InputError("ambiguous_card", "a product with no sign follows a division")
    return chained("×", left, right)


def share_of(share: Meaning, base: Meaning) -> Meaning:
    """`le tiers de 12`, `un quart de dixième`, `3 dizaines de mille`; but `3 of 4` is no product."""
    require(share.term != "count" and share.kind not in _CALCULATED)
    is_ordinal = share.kind in ("ordinal", "the_ordinal") and not share.plural
    is_name = base.kind in UNIT_NAMES and (not base.plural or base.unit >= 1 or share.term == "place")
    tree = Operation(
        "×", unchecked(share) if is_ordinal else number(share), unchecked(base) if is_name else number(base)
    )
    if share.kind == "place" and is_name:
        return Meaning("place", tree, term="place", unit=share.unit * base.unit)
    return _result(tree)


def share_of_named(share: Meaning, base: Meaning) -> Meaning:
    """`half the sum of 3 and 4`."""
    require(base.named and share.kind in (*_SAID_SHARES, "ordinal"))
    return share_of(share, base)


def changed(sign: Sign, base: Meaning, amount: Meaning) -> tuple[Meaning, ...]:
    """`3 more than 50` is 53, and `10 % more than 50` is 55."""
    start, step = number(base), unchecked(amount) if amount.kind == "the_ordinal" else number(amount)
    plain, relative = _result(Operation(sign, start, step)), _result(changed_by(start, sign, step))
    if amount.kind == "percent" or (isinstance(step, Negative) and isinstance(step.operand, Percent)):
        return (plain, relative) if base.kind == "percent" else (relative,)
    if amount.kind == "moiety":
        return (relative,)
    if amount.term != "fraction" or (part := calculate(step)) >= 1:
        return (plain,)
    whole, is_decimal_place = calculate(start), amount.unit.denominator % 10 == 0
    if whole.denominator > 1 and is_decimal_place:
        return (plain,)
    # `a quarter more than 8` is rather 10, but `a tenth more than 8` is rather 8.1, and `un demi` is 0,5.
    is_one_half = amount.kind == "said_fraction" and amount.unit.denominator == 2
    is_share = amount.kind in _SAID_SHARES and not (is_decimal_place or is_one_half)
    is_usual = amount.kind.startswith("the") or (is_share and (part * whole).denominator == 1)
    return (relative, plain) if is_usual else (plain, relative)


def changed_by_percent(sign: Sign, base: Meaning, amount: Meaning) -> tuple[Meaning, ...]:
    """`10 % greater than 50` is a number, but `3 greater than 5` may be a statement."""
    require(amount.kind in ("percent", "moiety"))
    return changed(sign, base, amount)


def changed_by_share(sign: Sign, base: Meaning, amount: Meaning) -> Meaning:
    """`a third off 60`, `half as much again as 8`: these fractions are always shares."""
    if amount.kind == "percent" or amount.term == "fraction":
        is_ordinal = amount.kind in ("ordinal", "the_ordinal") and not amount.plural  # `son cinquième`
        share = unchecked(amount) if is_ordinal else number(amount)
        return _result(changed_by(number(base), sign, share))
    return chained(sign, base, amount)


def power(base: Meaning, exponent: Meaning) -> Meaning:
    """The exponent may be a rank: `ten to the third`."""
    is_rank = exponent.kind in ("ordinal", "the_ordinal", "first") and not exponent.plural
    if is_rank or exponent.kind == "raised":
        return Meaning("power", Operation("^", number(base), integer(exponent.whole or 0)))
    tower, height = number(exponent), 1
    while isinstance(tower, Negative) or (isinstance(tower, Operation) and tower.sign == "^"):
        tower, height = (tower.operand, height) if isinstance(tower, Negative) else (tower.right, height + 1)
        check_nesting(height if exponent.kind != "bracketed" else 0)
    return Meaning("power", Operation("^", number(base), number(exponent)))


def raised(base: Meaning, exponent: Meaning) -> Meaning:
    require(exponent.kind == "raised")
    return power(base, exponent)


def root(degree: int, operand: Meaning) -> Meaning:
    require(degree > 1)
    tree = Root(number(operand)) if degree == 2 else Operation("^", number(operand), fraction(1, degree))
    return Meaning("root", tree)


def nth_root(degree: Meaning, operand: Meaning) -> Meaning:
    require(degree.kind in ("digits", "ordinal"))
    return root(degree.whole or 0, operand)


def negative(operand: Meaning) -> Meaning:
    return Meaning("result", Negative(number(operand)), scales=operand.scales)


def same(operand: Meaning) -> Meaning:
    return _result(number(operand))


def bracketed(inner: Meaning) -> Meaning:
    if isinstance(inner.tree, Between):
        return inner
    return Meaning("bracketed", number(inner), inner.whole if inner.term == "count" else None)


def whole_card(inner: Meaning) -> Meaning:
    """`7/4 =`, `what is half of 9?`. Nothing can be calculated with it."""
    return (
        replace(inner, kind="card", term="")
        if inner.kind in ("interval", "card")
        else Meaning("card", number(inner))
    )


def inverse(operand: Meaning) -> Meaning:
    return _result(Operation("/", integer(1), number(operand)))


def absolute(operand: Meaning) -> Meaning:
    return negative(operand) if calculate(number(operand)) < 0 else same(operand)


def distance(first: Meaning, second: Meaning) -> tuple[Meaning, ...]:
    ends = (
        sorted((low, number(second)), key=calculate) for low in with_shared_unit(first, second, always=True)
    )
    return tuple(_result(Operation("-", high, low)) for low, high in ends)


def difference(first: Meaning, second: Meaning) -> tuple[Meaning, ...]:
    """`the difference of 2 and 5` is −3 to most, and 3 to some."""
    is_negative = calculate(number(first)) < calculate(number(second))
    return (chained("-", first, second), *[chained("-", second, first)] * is_negative)


def mean(*operands: Meaning) -> tuple[Meaning, ...]:
    firsts = with_shared_unit(operands[0], operands[-1], always=True)
    return tuple(by_constant("÷", len(operands), chained("+", _result(one), *operands[1:])) for one in firsts)


def part_way(share: Meaning, start: Meaning, end: Meaning) -> Meaning:
    """`a quarter of the way between 2 and 6`."""
    require(share.term == "fraction")
    return chained("+", start, share_of(share, chained("-", end, start)))


def cut_in(whole: Meaning, parts: Meaning) -> Meaning:
    """`8 cut in half`, `12 partagé en 4`."""
    if parts.kind == "part" and parts.whole == 2:
        return by_constant("÷", 2, whole)
    require(parts.term != "fraction" or calculate(number(parts)) != 1)  # `en deux moitiés`
    return chained("÷", whole, parts)
