"""For each operation, operands that give a wanted value. None where it has none that a class would write."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

from emptyseat.models.diego.reader.operations import MULTIPLES
from emptyseat.training.diego.generator import number_forms as forms
from emptyseat.training.diego.generator.marks import Marks, joined, parse_phrase, prefixed
from emptyseat.training.diego.generator.pen import Pen

# An operand is a value that is still to be written, or is written already.
Operands = Sequence[Fraction | Marks] | None
_HALF = Fraction(1, 2)
_RATES = [Fraction(rate, 100) for rate in (1, 2, 5, 10, 10, 25, 15, 20, 20, 30, 40, 50, 60, 75)]
_PLACES = [Fraction(10) ** power for power in (-3, -2, -1, -1, 0, 1, 1, 2, 3)]
_UNITS = [*_PLACES, Fraction(12), Fraction(10**6), Fraction(10**9), Fraction(1, 4), Fraction(1, 3)]


def _other(pen: Pen, under: int = 3) -> Fraction:
    top = pen.rng.randint(1, 12) if pen.chance(0.85) else pen.rng.choice((100, 1000, 20, 25, 50, -2, -3))
    return Fraction(top, pen.rng.choice((1, 1, 1, 1, 2, 4, 10, under)))


def _small(pen: Pen) -> int:
    return pen.rng.choice(
        (pen.rng.randint(1, 12), pen.rng.randint(2, 5), pen.rng.choice((10, 10, 100, 1000, 25)))
    )


def _either_way(pen: Pen, first: Fraction, second: Fraction) -> Operands:
    return (first, second) if pen.chance(0.5) else (second, first)


def _plus(pen: Pen, value: Fraction) -> Operands:
    other = _other(pen, value.denominator)
    return _either_way(pen, value - other, other)


def _minus(pen: Pen, value: Fraction) -> Operands:
    other = _other(pen, value.denominator)
    return value + other, other


def _times(pen: Pen, value: Fraction) -> Operands:
    other = _other(pen)
    return _either_way(pen, value / other, other)


def _divide(pen: Pen, value: Fraction) -> Operands:
    other = _other(pen)
    return value * other, other


def _whole_times(pen: Pen, value: Fraction) -> Operands:
    times = _small(pen)
    if pen.chance(0.15):
        return _times(pen, value)
    return pen.whole(times, 0.5), value / times


def _times_whole(pen: Pen, value: Fraction) -> Operands:
    times = _small(pen)
    return (value / times, pen.whole(times, 0.5)) if (value / times).denominator < 11 else None


def _times_and_part(pen: Pen, value: Fraction) -> Operands:
    times = pen.rng.choice((1, 1, 2, 3))
    return pen.whole(times, 0.8), pen.say("half"), value / (times + _HALF)


def _by_whole(pen: Pen, value: Fraction) -> Operands:
    parts = _small(pen)
    if pen.chance(0.15):
        return _divide(pen, value)
    return value * parts, pen.whole(parts, 0.4)


def _cut_in(pen: Pen, value: Fraction) -> Operands:
    return (
        (value * 2, [("half", "half")])
        if pen.language == "en" and pen.chance(0.15)
        else _by_whole(pen, value)
    )


def _over(pen: Pen, value: Fraction) -> Operands:
    return [pen.whole(term, 0.4) for term in value.as_integer_ratio()] if 0 < value <= 1 else None


def _list(pen: Pen, value: Fraction, mean: bool = False) -> Operands:
    others = [_other(pen) for _ in range(pen.rng.choice((2, 2, 3)))]
    return (*others, value * (len(others) + 1 if mean else 1) - sum(others))


def _factors(pen: Pen, value: Fraction) -> Operands:
    first, second = _other(pen), _other(pen)
    return first, second, value / first / second


def _distance(pen: Pen, value: Fraction) -> Operands:
    other = _other(pen, value.denominator)
    # A small number before a large one may share its unit.
    ends = _either_way(pen, other, value + other) if value < 100 or pen.doubtful else (value + other, other)
    return ends if value > 0 else None


def _mean(pen: Pen, value: Fraction) -> Operands:
    other = abs(_other(pen))
    return value - other, value + other


def _part_way(pen: Pen, value: Fraction) -> Operands:
    share, step = Fraction(1, pen.rng.choice((2, 2, 2, 3, 4))), abs(_other(pen))
    return said_share(pen, share), value - step, value - step + step / share


def said_share(pen: Pen, share: Fraction) -> Marks:
    """`half`, `le tiers`, `les trois quarts`."""
    french = pen.language == "fr"
    if share.numerator == 1 and pen.chance(0.7 if french or share == _HALF else 0.3):
        marks = (
            [("moitié", "half")] if french and share == _HALF else pen.denominator(share.denominator, False)
        )
        return prefixed("the", pen.say("the"), marks) if pen.chance(0.85 if french else 0.2) else marks
    marks = forms.spoken_fraction(pen, share) or forms.with_bar(pen, share)
    return prefixed("the", pen.say("the"), marks) if french and pen.chance(0.3) else marks


def _draw_share(pen: Pen) -> Fraction:
    bottom = pen.rng.choice((2, 2, 2, 3, 3, 4, 4, 5, 6, 8, 10, 10, 12, 20, 25, 100, 1000))
    return Fraction(1 if pen.chance(0.6) else pen.rng.randrange(1, bottom), bottom)


def _of(pen: Pen, value: Fraction, said: bool = False) -> Operands:
    share = _draw_share(pen) if said or pen.chance(0.9) else Fraction(pen.rng.choice((3, 5, 7)), 2)
    if said or pen.chance(0.55):
        return said_share(pen, share), value / share
    marks = pen.rng.choice((forms.with_bar, forms.percentage, forms.percentage, forms.in_digits))(pen, share)
    if marks and pen.language == "fr" and pen.chance(0.2):
        marks = prefixed("the", pen.say("the"), marks)
    return (marks, value / share) if marks else None


def _of_named(pen: Pen, value: Fraction) -> Operands:
    """French has only `la demi-somme` and its like."""
    if pen.language == "fr":
        return prefixed("the", pen.say("the"), parse_phrase("demi:half")), 2 * value
    return _of(pen, value, said=True)


def _unit_name(pen: Pen, unit: Fraction, plural: bool, the: bool = False) -> Marks:
    if unit < 1:
        marks = pen.denominator(unit.denominator, plural)
    elif pen.language == "en" and not plural and unit == 10:
        marks = [("ten", "u10")]
    elif unit >= 10**6 or (pen.language == "en" and not plural and unit in (100, 1000)):
        marks = [pen.number_word(int(unit))]
    else:
        marks = pen.say(f"unit {unit}")
    return prefixed("the", pen.say("the"), marks) if the else marks


def _share_of_unit(pen: Pen, value: Fraction) -> Operands:
    """`un quart de dixième`, `three quarters of a million`."""
    unit = pen.rng.choice(_UNITS)
    share = value / unit
    if not 0 < share < 1 or share.denominator not in (2, 3, 4, 5, 8, 10, 100):
        return None
    name = _unit_name(pen, unit, False, the=pen.language == "fr" and pen.chance(0.3))
    return said_share(pen, share), name if pen.language == "fr" else pen.one(name)


def _changed(sign: int, styles: Sequence[str], pen: Pen, value: Fraction) -> Operands:
    style = pen.rng.choice(styles)
    if style == "plain":
        amount = Fraction(_small(pen)) if pen.chance(0.8) else abs(_other(pen))
        marks = pen.rng.choice((forms.in_digits, forms.in_digits, forms.in_words, forms.by_place))(
            pen, amount
        )
        is_plain = (
            amount >= 1 or pen.doubtful or (marks and all(tag in ("digits", "point") for _, tag in marks))
        )
        return (value - sign * amount, marks) if marks and is_plain else None
    if style == "place":
        amount = pen.rng.choice(_PLACES) * pen.rng.choice((1, 1, 1, 2, 3))
        marks = forms.by_place(pen, amount) if amount > 1 or pen.doubtful else None
        return (value - sign * amount, marks) if marks else None
    if style == "percent":
        share = pen.rng.choice(_RATES)
        marks = forms.percentage(pen, share)
    elif style == "half":
        share, marks = _HALF, parse_phrase("moitié:half") if pen.language == "fr" else None
    else:
        share = _draw_share(pen)
        # Unless the words say which, a fraction may be a share or an amount.
        is_sure = style == "share" or pen.doubtful
        marks = (
            (said_share(pen, share) if pen.chance(0.8) else forms.with_bar(pen, share)) if is_sure else None
        )
        if style == "share" and share.numerator == 1 and share.denominator > 2:
            marks = forms.spoken_fraction(pen, share)
    return (value / (1 + sign * share), marks) if marks else None


def _own_share(sign: int, pen: Pen, value: Fraction) -> Operands:
    """After `son` or before `of itself`."""
    share = _draw_share(pen)
    if pen.language == "en":
        marks = forms.percentage(pen, share) if pen.chance(0.3) else said_share(pen, share)
    elif share.numerator > 1:
        marks = forms.spoken_fraction(pen, share)
    else:
        marks = parse_phrase("moitié:half") if share == _HALF else pen.denominator(share.denominator, False)
    return (value / (1 + sign * share), marks) if marks else None


def _of_squares(sign: int, pen: Pen, value: Fraction) -> Operands:
    for second in map(Fraction, pen.rng.sample(range(1, 11), 10)):
        if first := _power_base(2, pen, value - sign * second**2):
            return first[0], second
    return None


def _of_inverses(pen: Pen, value: Fraction) -> Operands:
    other = Fraction(pen.rng.randint(2, 10))
    return (other, 1 / (value - 1 / other)) if value * other != 1 else None


def _term_of_fraction(step: int, pen: Pen, value: Fraction) -> Operands:
    if value < 1 or value.denominator > 1:
        return None
    top, bottom = (pen.digits(str(value)), pen.digits(str(pen.rng.randint(2, 12))))[::step]
    return (joined("over", [*top, ("/", "bar"), *bottom]),)


def _whole_power(pen: Pen, value: Fraction) -> Operands:
    exponent = pen.rng.choice((2, 3, 3, 4, 5))
    base = _power_base(exponent, pen, value)
    return base and (base[0], pen.whole(exponent, 0.3))


def _power_base(exponent: int, pen: Pen, value: Fraction) -> Operands:
    base = Fraction(*(round(abs(term) ** (1 / exponent)) for term in value.as_integer_ratio()))
    return (base,) if base**exponent == value else None


def _power(pen: Pen, value: Fraction) -> Operands:
    exponent = pen.rng.choice((2, 3, 3, 4, 5))
    base = _power_base(exponent, pen, value)
    return base and (base[0], pen.rank(exponent))


def _radicand(degree: int, pen: Pen, value: Fraction) -> Operands:
    return (value**degree,) if value > 0 and value**degree < 10**6 and value.denominator < 20 else None


def _nth_root(pen: Pen, value: Fraction) -> Operands:
    degree = pen.rng.choice((3, 4, 4, 5))
    radicand = _radicand(degree, pen, value)
    return radicand and (pen.rank(degree), radicand[0])


def _neighbour(step: int, pen: Pen, value: Fraction) -> Operands:
    return (value - step,) if value.denominator == 1 else None


def _rounded(lowest: int, pen: Pen, value: Fraction) -> Operands:
    """`lowest` is where the numbers that give this value start, in hundredths of the unit."""
    unit = pen.rng.choice(_PLACES)
    if value <= 0 or value % unit:
        return None
    near = value + unit * Fraction(pen.rng.randrange(lowest, lowest + 100), 100)
    return near, _unit_name(pen, unit, False, the=pen.language == "fr")


def _to_decimals(pen: Pen, value: Fraction) -> Operands:
    places = pen.rng.randint(1, 3)
    if value <= 0 or (value * 10**places).denominator > 1:
        return None
    return value + Fraction(pen.rng.randint(-50, 49), 10 ** (places + 2)), pen.whole(places, 0.4)


def _digit_value(pen: Pen, value: Fraction) -> Operands:
    for unit in _PLACES:
        if (figure := value / unit) in range(1, 10):
            before, after = pen.rng.sample([other for other in range(1, 10) if other != figure], 2)
            holder = forms.in_digits(pen, (10 * before + figure + Fraction(after, 10)) * unit)
            return (pen.whole(int(figure), 0.1), holder) if holder else None
    return None


def _whole_part(pen: Pen, value: Fraction) -> Operands:
    return (value + _draw_share(pen),) if value >= 0 and value.denominator == 1 else None


def _digit(pen: Pen, value: Fraction) -> Operands:
    if value not in range(10):
        return None
    unit = pen.rng.choice(_PLACES)
    holder = (10 * pen.rng.randint(0, 99) + value + Fraction(pen.rng.randrange(10), 10)) * unit
    return _unit_name(pen, unit, True), holder


def _how_many(named: bool, pen: Pen, value: Fraction) -> Operands:
    if value <= 0 or value.denominator > 1:
        return None
    unit = pen.rng.choice([*_PLACES, _HALF, _HALF / 2, Fraction(1, 3)]) if named else Fraction(_small(pen))
    return _unit_name(pen, unit, True) if named else pen.whole(int(unit), 0.3), value * unit


def _of_whole_numbers(name: str, pen: Pen, value: Fraction) -> Operands:
    if value < 1 or value.denominator > 1:
        return None
    whole, other = int(value), pen.rng.randint(2, 9)
    terms = {
        "remainder": (whole + (whole + other) * other, whole + other),
        "whole_quotient": (whole * other + 1, other),
        "gcd": (whole * other, whole * (other + 1)),
        "lcm": (whole, next(part for part in range(other, 0, -1) if whole % part == 0)),
    }
    return [pen.whole(term, 0.2) for term in terms[name]]


def _divided_by(factor: Fraction, pen: Pen, value: Fraction) -> Operands:
    return (value / factor,)


_AMOUNTS = (
    "plain",
    "plain",
    "plain",
    "percent",
    "percent",
    "percent",
    "half",
    "fraction",
    "fraction",
    "place",
    "place",
)
OPERANDS_FOR: dict[str, Callable[[Pen, Fraction], Operands]] = {
    "plus": _plus,
    "minus": _minus,
    "difference": _minus,
    "times": _times,
    "divide": _divide,
    "whole_times": _whole_times,
    "times_whole": _times_whole,
    "times_and_part": _times_and_part,
    "pairs": lambda pen, value: (pen.whole(int(value / 2), 0.5),) if value > 0 and value % 2 == 0 else None,
    "by_whole": _by_whole,
    "sum_of_squares": partial(_of_squares, 1),
    "difference_of_squares": partial(_of_squares, -1),
    "sum_of_inverses": _of_inverses,
    "own_share_more": partial(_own_share, 1),
    "own_share_less": partial(_own_share, -1),
    "whole_power": _whole_power,
    "cut_in": _cut_in,
    "over": _over,
    "terms": _list,
    "mean_of_list": partial(_list, mean=True),
    "factors": _factors,
    "distance": _distance,
    "mean": _mean,
    "part_way": _part_way,
    "of": _of,
    "said_share": partial(_of, said=True),
    "of_named": _of_named,
    "share_of_unit": _share_of_unit,
    "increased": partial(_changed, 1, _AMOUNTS),
    "decreased": partial(_changed, -1, _AMOUNTS),
    "percent_more": partial(_changed, 1, ("percent", "percent", "half")),
    "percent_less": partial(_changed, -1, ("percent", "percent", "half")),
    "again": partial(_changed, 1, ("share",)),
    "off": partial(_changed, -1, ("percent", "percent", "share", "plain")),
    **{name: partial(_divided_by, Fraction(factor)) for name, factor in MULTIPLES.items()},
    "halved": partial(_divided_by, _HALF),
    "negative": partial(_divided_by, Fraction(-1)),
    "same": partial(_divided_by, Fraction(1)),
    "inverse": lambda pen, value: (1 / value,) if value else None,
    "absolute": lambda pen, value: (value * pen.rng.choice((-1, -1, 1)),) if value >= 0 else None,
    "squared": partial(_power_base, 2),
    "cubed": partial(_power_base, 3),
    "power": _power,
    "root": partial(_radicand, 2),
    "cube_root": partial(_radicand, 3),
    "nth_root": _nth_root,
    "next": partial(_neighbour, 1),
    "previous": partial(_neighbour, -1),
    "rounded": partial(_rounded, -50),
    "truncated": partial(_rounded, 0),
    "to_decimals": _to_decimals,
    "digit_value": _digit_value,
    "numerator": partial(_term_of_fraction, 1),
    "denominator": partial(_term_of_fraction, -1),
    "largest": lambda pen, value: _either_way(pen, value, value - abs(_other(pen))),
    "smallest": lambda pen, value: _either_way(pen, value, value + abs(_other(pen))),
    "whole_part": _whole_part,
    "decimal_part": lambda pen, value: (value + _small(pen),) if 0 < value < 1 else None,
    "digit": _digit,
    "how_many": partial(_how_many, True),
    "times_in": partial(_how_many, False),
    **{name: partial(_of_whole_numbers, name) for name in ("remainder", "whole_quotient", "gcd", "lcm")},
}
