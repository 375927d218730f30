"""Calculations that have a given value, in words or in signs, with one construction inside another."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from functools import cache
from itertools import accumulate

from emptyseat.models.diego.reader.operations import REVERSED
from emptyseat.training.diego.generator import number_forms as numbers
from emptyseat.training.diego.generator.constructions import (
    CONSTRUCTIONS,
    SLOTS,
    Binding,
    Construction,
    Place,
    written,
)
from emptyseat.training.diego.generator.marks import SPACE, Join, Marks, has_tag, joined, prefixed, spaced
from emptyseat.training.diego.generator.number_forms import NUMBERS, OPERANDS, Form
from emptyseat.training.diego.generator.operands import OPERANDS_FOR
from emptyseat.training.diego.generator.pen import Pen

_IN_SIGNS: dict[Form, float] = {numbers.in_digits: 3, numbers.with_bar: 1}
_ANY: tuple[Binding, ...] = ("tight", "product", "sum", "loose")
# What may stand with no brackets as a phrase's first and last operand.
_INSIDE: dict[Binding, dict[Place, tuple[Binding, ...]]] = {
    "tight": {"first": (), "last": ("tight",)},
    "product": {"first": ("tight", "product"), "last": ("tight",)},
    "sum": {"first": _ANY, "last": ("tight", "product")},
    "loose": {"first": ("product",), "last": ("tight", "product")},
    "then": {"first": _ANY, "last": ("tight",)},
}
_NAMED_RESULTS = (
    "sum",
    "product",
    "difference between",
    "difference of",
    "quotient",
    "square of",
    "square root",
)
_OF_TWO_NAMED = ("sum", "product", "difference", "distance", "mean")
_CHANGES = ("increased", "decreased", "percent_more", "percent_less")
_DEEPEST = 3


def pick(pen: Pen, value: Fraction, forms: Mapping[Form, float]) -> Marks:
    while True:
        (form,) = pen.rng.choices(list(forms), list(forms.values()))
        if marks := form(pen, value):
            return marks


def signed(pen: Pen, value: Fraction, forms: Mapping[Form, float]) -> Marks:
    marks = pick(pen, abs(value), forms)
    if value >= 0 and not (forms is NUMBERS and pen.chance(0.02)):
        return marks
    if pen.chance(0.1 * (value < 0)) or has_tag(marks, "plus"):
        marks = pen.bracketed(marks)
    operation = "negative" if value < 0 else "same"
    if pen.chance(0.9 if marks[0][0].isalpha() else 0.1):
        return prefixed(operation, pen.say("negative" if value < 0 else "positive"), marks)
    return prefixed(operation, pen.sign("minus" if value < 0 else "plus"), marks, gap=pen.chance(0.12))


def quantity(pen: Pen, value: Fraction, depth: int = 0) -> Marks:
    """An operand that holds together by itself."""
    if depth < 2 and pen.chance(0.1):
        return pen.bracketed(calculation(pen, value, ("sum", "product"), depth + 1))
    marks = signed(pen, value, _IN_SIGNS if pen.signs_only else OPERANDS)
    return pen.bracketed(marks) if pen.chance(0.5 if value < 0 else 0.02) else marks


def calculation(
    pen: Pen, value: Fraction, bindings: Collection[Binding] = (*_ANY, "then"), depth: int = 0
) -> Marks:
    """By any construction that binds in one of these ways."""
    choices, weights = _choices(tuple(bindings), pen.language, pen.signs_only and depth > 0, pen.left_out)
    for construction in pen.rng.choices(choices, cum_weights=weights, k=5) if choices else ():
        if marks := constructed(pen, construction, value, depth):
            return marks
    return quantity(pen, value, _DEEPEST)


@cache
def _choices(
    bindings: tuple[Binding, ...], language: str, signs_only: bool, left_out: frozenset[str]
) -> tuple[list[Construction], list[float]]:
    choices = [
        one
        for one in CONSTRUCTIONS.values()
        if one.weight and one.binds in bindings and one.phrases(language) and one.name not in left_out
        if one.sign or not signs_only
    ]
    return choices, list(accumulate(one.weight for one in choices))


def constructed(pen: Pen, construction: Construction, value: Fraction, depth: int = 0) -> Marks | None:
    operands = OPERANDS_FOR[construction.operands](pen, value)
    words = operands and construction.draw(pen, len(operands))
    if not operands or not words:
        return None
    # `7 doubled` and `3 partagé en 4 parts` end in a word, and what follows them is another matter.
    if depth and words[0] in SLOTS and construction.binds == "tight" and words[-1] not in SLOTS:
        return None
    in_signs = construction.sign and pen.chance(0.97 if pen.signs_only else 0.6)
    words = ["A", f"<{construction.sign}>", "B"] if in_signs else words
    has_list = bool({"et", "and", ","}.intersection(words))
    done: dict[int, Marks] = {}

    def operand(index: int, place: Place) -> Marks:
        wanted = operands[index]
        if isinstance(wanted, Fraction):
            done[index] = _operand(pen, construction, wanted, place, depth)
            if not pen.doubtful and _has_two_readings(construction, done[index], has_list):
                done[index] = signed(pen, wanted, _IN_SIGNS)
        return done.setdefault(index, wanted if isinstance(wanted, list) else [])

    if in_signs:
        left, right = operand(0, "first"), operand(1, "last")
        if _open_joins(left) and not pen.doubtful:
            return None
        marks = joined(construction.operation, pen.around(left, pen.sign(construction.sign), right))
    else:
        marks = written(pen, construction.operation, words, operand)
        if construction.sign:  # `2 plus 3` ends where its 3 does
            marks = joined(Join.of(marks[-1][1]).operation, marks[:-1])
    if construction.sign and pen.doubtful and words[0] == "A":
        return regrouped(pen, marks, done[0], bool(in_signs))
    return marks


def _has_two_readings(construction: Construction, operand: Marks, in_list: bool) -> bool:
    """`the sum of one and three quarters and two`, `la différence entre 6 et 30 %`, `10 % more than 50 %`."""
    ending = operand[-1][1].partition("|")[0]
    if construction.operation in ("distance", "mean") and ending in ("counted", "scaled", "add_on", "one"):
        return True
    takes_shares = construction.operation in ("distance", "mean", *_CHANGES)
    return (takes_shares and ending in ("per", "percent", "permille")) or (
        in_list and has_tag(operand, "and", "join")
    )


def _operand(pen: Pen, construction: Construction, value: Fraction, place: Place, depth: int) -> Marks:
    if construction.operation == "of_named":
        named = (
            constructed(pen, CONSTRUCTIONS[name], value, 1)
            for name in pen.rng.choices(_NAMED_RESULTS, k=99)
            if name not in pen.left_out
        )
        return next(
            marks for marks in named if marks and marks[0][0].isalpha() and not _has_article(pen, marks)
        )
    bindings = _ANY if place == "inner" else _INSIDE[construction.binds][place]
    rate = (0.3 if pen.signs_only else 0.15) if construction.sign else 0.12 if place == "inner" else 0.25
    if bindings and depth < _DEEPEST and pen.chance(rate / (1 + depth / 2)):
        marks = calculation(pen, value, bindings, depth + 1)
        # Before `de plus que`, a phrase with an open end would take those words in.
        if not (place == "first" and construction.binds == "loose" and _open_joins(marks)):
            return marks
    marks = quantity(pen, value, depth + (0 if construction.sign else 2 * pen.chance(0.7)))
    is_bare_negative = place == "first" and construction.binds == "tight" and value < 0
    return pen.bracketed(marks) if is_bare_negative else marks


def _has_article(pen: Pen, marks: Marks) -> bool:
    return pen.language == "fr" and marks[0][0] in ("le", "la")


def _open_joins(marks: Marks) -> list[int]:
    """Of the joins that end the marks, how far from the end each open one is."""
    found = []
    for back, (text, tag) in enumerate(reversed(marks), start=1):
        if text:
            break
        found += [back] * Join.of(tag).is_open
    return found


def regrouped(pen: Pen, marks: Marks, left: Marks, in_signs: bool) -> Marks:
    """Some mean `le double de (3 plus 4)`, and most mean `la somme de 3 et (2 × 4)`."""
    if not (backs := _open_joins(left)):
        return marks
    start = len(left) - pen.rng.choice(backs)
    is_usual = in_signs and Join.of(left[start][1]).operation.removesuffix(REVERSED) in _OF_TWO_NAMED
    if not pen.chance(0.8 if is_usual else 0.2):
        return marks
    return [*marks[:start], *marks[len(left) :], *left[start:]]


def stacked(pen: Pen, value: Fraction) -> Marks:
    """A fraction whose terms are not plain whole numbers, or a product with no sign."""
    other = Fraction(pen.rng.randint(2, 12), pen.rng.choice((1, 1, 1, 2, 10))) * pen.rng.choice((1, 1, -1))
    style = pen.rng.random()
    if style < 0.2 and other.denominator == 1:
        inner = pen.bracketed(calculation(pen, value / other, ("sum", "product"), 2))
        return joined("beside", [*signed(pen, other, {numbers.in_digits: 1}), SPACE, *inner])
    if style < 0.6:
        above, below = quantity(pen, value * other, 1), quantity(pen, other, 1)
        return joined("stacked", [*pen.sign("frac"), *pen.braced(above), *pen.braced(below)], lead=1)
    top, bottom = (
        signed(pen, term, {numbers.in_digits: 1})
        if 1000 % term.denominator == 0
        else pen.bracketed(quantity(pen, term, 1))
        for term in (abs(value * other), other)
    )
    marks = joined("over", pen.around(top, pen.sign("bar"), bottom))
    return prefixed("negative", pen.sign("minus"), marks, gap=False) if value * other < 0 else marks


def times_ten(pen: Pen, value: Fraction) -> Marks | None:
    parts = numbers.scientific_parts(pen, value) if value > 0 else None
    if not parts:
        return None
    power = numbers.raise_to(pen, pen.whole(10, 0.05), parts[1])
    is_plain_power = power[0][1] == "digits" and power[1] != SPACE
    if pen.locale == "fr" and pen.point == "," and is_plain_power and pen.chance(0.15):
        return joined("times", [*parts[0], (".", "times"), *power])
    if pen.chance(0.1):
        return joined(
            "times", spaced(parts[0], [("fois" if pen.language == "fr" else "times", "skip")], power)
        )
    return joined("times", pen.around(parts[0], pen.sign("times"), power))


def root_in_signs(pen: Pen, value: Fraction) -> Marks | None:
    degree = pen.rng.choice((2, 2, 2, 3))
    if not (0 < value < 100 and value.denominator < 11):
        return None
    return numbers.root_of(pen, pick(pen, value**degree, {numbers.in_digits: 5, numbers.with_bar: 1}), degree)
