"""Calculations on small numbers, as in an exercise book: `10-3-2`, `(3 + 4)²`, `2^0 × 1,5`.

They are written first and have whatever value comes out, so they serve for training and never for tests.
"""

from fractions import Fraction

from emptyseat.models.diego.reader.lexicon import Marks
from emptyseat.training.diego.generator import number_forms as forms
from emptyseat.training.diego.generator.pen import Pen

_SIGN_TAGS = ("plus", "minus", "minus", "times", "divide")


def school_sum(pen: Pen, nested: bool = False) -> Marks:
    marks, tag = _term(pen, nested), pen.rng.choice(_SIGN_TAGS)
    sign = pen.sign(tag)
    for _ in range(1 if nested else pen.rng.choice((0, 1, 1, 2, 2, 3))):
        minus = pen.sign("minus") if sign[0][0] not in "xX" and pen.chance(0.15) else []
        marks = pen.around(marks, sign, [*minus, *_term(pen, nested)])
        sign = sign if pen.chance(0.5) else pen.sign(pen.rng.choice(_SIGN_TAGS))
    return marks


def _term(pen: Pen, nested: bool) -> Marks:
    rng = pen.rng
    number = forms.in_digits(
        pen, Fraction(rng.randint(0, rng.choice((9, 12, 99))), rng.choice((1, 1, 1, 10)))
    )
    assert number
    if pen.chance(0.08):
        number = pen.digits(str(rng.randint(10, 999) * 100))
    part = forms.with_bar(pen, Fraction(rng.randint(1, 9), rng.randint(2, 10)))
    if not nested and pen.chance(0.25):
        number = pen.bracketed(rng.choice((school_sum(pen, True), part, [*pen.sign("minus"), *number])))
    if pen.chance(0.03):
        return [*number, *pen.sign("power"), *rng.choice((pen.bracketed(part), pen.digits("0", "5")))]
    if pen.chance(0.3):
        return forms.raise_to(pen, number, rng.choice((2, 2, 2, 3, 3, 0, 1, 4, 10, -1, -2, -3)))
    return part if pen.chance(0.12) else number
