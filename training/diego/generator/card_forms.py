"""Whole cards: a number, a calculation or an interval that has a given value."""

from collections.abc import Mapping
from fractions import Fraction

from emptyseat.engine.diego.expression import Interval, Value
from emptyseat.models.diego.reader.lexicon import SPACE, WRAPPERS, Marks, parse_phrase
from emptyseat.models.diego.reader.tags import DENOMINATORS
from emptyseat.training.diego.generator import number_forms as numbers
from emptyseat.training.diego.generator.number_forms import NUMBERS, OPERANDS, Form
from emptyseat.training.diego.generator.pen import Pen, spaced

_IN_SIGNS: dict[Form, float] = {numbers.in_digits: 3, numbers.with_bar: 1}
_SIGN_TAGS = {"+": "plus", "-": "minus", "×": "times", "÷": "divide"}


def write_card(pen: Pen, value: Value) -> Marks:
    if isinstance(value, Interval):
        marks = _interval(pen, value)
    elif pen.chance(0.33):
        marks = _pick(pen, value, _CALCULATIONS)
    else:
        marks = _signed(pen, value, NUMBERS)
    if not pen.chance(0.14):
        return marks
    opening, closing = map(parse_phrase, pen.rng.choice(WRAPPERS))
    if isinstance(value, Interval) and opening and opening[-1][0] == "(":
        return marks
    if closing == [(".", "skip")] and marks[-1][0].endswith("."):
        return marks
    loose = pen.chance(0.5 if "=" in dict(opening + closing) else 0.1) or (
        opening and opening[-1][0][-1].isalpha()
    )
    return spaced(opening, marks, closing) if loose else [*opening, *marks, *closing]


def _pick(pen: Pen, value: Fraction, forms: Mapping[Form, float]) -> Marks:
    while True:
        (form,) = pen.rng.choices(list(forms), list(forms.values()))
        if marks := form(pen, value):
            return marks


def _signed(pen: Pen, value: Fraction, forms: Mapping[Form, float]) -> Marks:
    marks = _pick(pen, abs(value), forms)
    if value >= 0 and not (forms is NUMBERS and pen.chance(0.02)):
        return marks
    if value < 0 and (pen.chance(0.1) or ("+", "plus") in marks):
        marks = pen.bracketed(marks)
    if pen.chance(0.9 if marks[0][0].isalpha() else 0.1):
        return spaced(pen.say("negative" if value < 0 else "positive"), marks)
    return [*pen.sign("minus" if value < 0 else "plus"), *[SPACE] * pen.chance(0.12), *marks]


def _operand(pen: Pen, value: Fraction, depth: int = 1) -> Marks:
    if depth < 2 and pen.chance(0.12):
        return pen.bracketed(_operation(pen, value, depth + 1))
    marks = _signed(pen, value, _IN_SIGNS if pen.signs_only else OPERANDS)
    return pen.bracketed(marks) if pen.chance(0.6 if value < 0 else 0.03) else marks


def _split(pen: Pen, value: Fraction, signs: str = "+-××÷") -> tuple[Fraction, str, Fraction]:
    sign = pen.rng.choice(signs)
    under = pen.rng.choice((1, 1, 1, 2, 4, 10, value.denominator if sign in "+-" else 3))
    other = Fraction(
        pen.rng.randint(1, 12) if pen.chance(0.9) else pen.rng.choice((100, 1000, 25, -2, -3)), under
    )
    if sign in "+×":
        first = value - other if sign == "+" else value / other
        return (first, sign, other) if pen.chance(0.5) else (other, sign, first)
    return value + other if sign == "-" else value * other, sign, other


def _operation(pen: Pen, value: Fraction, depth: int = 0, signs: str = "+-××÷") -> Marks:
    first, sign, second = _split(pen, value, signs)
    if depth < 2 and pen.chance(0.4 if pen.signs_only else 0.1):
        left = _operation(pen, first, depth + 1, "+-×÷" if sign in "+-" else "×÷")
    else:
        left = _operand(pen, first, depth)
    if depth < 2 and sign in "+-" and pen.chance(0.12):
        right = _operation(pen, second, 2, "×÷")
    else:
        right = _operand(pen, second, depth)
    if pen.chance(0.7 if left[-1][0].isalpha() or right[0][0].isalpha() else 0.08):
        return spaced(left, _said(pen, sign, left + right), right)
    mark = pen.sign(_SIGN_TAGS[sign])
    if right[0][1] == "minus" and (mark[0][0] in "xX" or sign == "-"):
        return spaced(left, mark, right)
    return pen.around(left, mark, right)


def _said(pen: Pen, sign: str, operands: Marks) -> Marks:
    """Beside a share, only the plain word adds: `50 augmenté de 10 %` is 55."""
    said = pen.say(sign)
    return parse_phrase("plus:plus") if sign == "+" and _has_share(operands) else said


def _has_share(marks: Marks) -> bool:
    return any(tag in ("percent", "per", *DENOMINATORS) for _, tag in marks)


def _taken_from(pen: Pen, value: Fraction) -> Marks | None:
    """`2 less than 5`."""
    first, _, second = _split(pen, value, "-")
    part, words, whole = _operand(pen, second, 2), pen.say("taken from"), _operand(pen, first, 2)
    return None if _has_share(part) else spaced(part, words, whole)


def _stacked(pen: Pen, value: Fraction) -> Marks:
    """A fraction whose terms are not plain whole numbers, or a product with no sign."""
    other = Fraction(pen.rng.randint(2, 12), pen.rng.choice((1, 1, 1, 2, 10))) * pen.rng.choice((1, 1, -1))
    style = pen.rng.random()
    if style < 0.2 and other.denominator == 1:
        return [
            *_signed(pen, other, {numbers.in_digits: 1}),
            SPACE,
            *pen.bracketed(_operation(pen, value / other, 2)),
        ]
    if style < 0.6:
        above, below = _operand(pen, value * other), _operand(pen, other)
        return [*pen.sign("frac"), *pen.braced(above), *pen.braced(below)]
    top, bottom = (
        _signed(pen, term, {numbers.in_digits: 1})
        if 1000 % term.denominator == 0
        else pen.bracketed(_operand(pen, term))
        for term in (value * other, other)
    )
    return pen.around(top, pen.sign("bar"), bottom)


def _times_ten(pen: Pen, value: Fraction) -> Marks | None:
    parts = numbers.scientific_parts(pen, value) if value > 0 else None
    if not parts:
        return None
    power = numbers.raise_to(pen, pen.whole(10, 0.05), parts[1])
    if (
        pen.locale == "fr"
        and pen.point == ","
        and power[0][1] == "digits"
        and power[1] != SPACE
        and pen.chance(0.15)
    ):
        return [*parts[0], (".", "times"), *power]
    return (
        spaced(parts[0], pen.say("×"), power)
        if pen.chance(0.1)
        else pen.around(parts[0], pen.sign("times"), power)
    )


def _portion(pen: Pen, value: Fraction) -> Marks | None:
    """`le tiers de 12`, `20 % of 50`."""
    bottom = pen.rng.choice((2, 2, 3, 3, 4, 4, 5, 6, 8, 10, 10, 12, 20, 100, 1000))
    share = Fraction(1 if pen.chance(0.6) else pen.rng.randrange(1, bottom), bottom)
    if share == Fraction(1, 2) and pen.chance(0.7):
        said: Marks | None = pen.say("lone half")
    elif share.numerator == 1 and pen.chance(0.5):
        said = spaced(pen.say("the") * pen.chance(0.8), pen.denominator(share.denominator, False))
    else:
        said = pen.rng.choice((numbers.spoken_fraction, numbers.with_bar, numbers.percentage))(pen, share)
        said = said and spaced(pen.say("the") * pen.chance(0.25), said)
    return said and spaced(said, pen.say("of"), _operand(pen, value / share))


def named(pen: Pen, value: Fraction) -> Marks | None:
    """`le double de 3`, `the sum of 1 and 2`, `racine de 9`."""
    choices = {
        "double": value / 2,
        "triple": value / 3,
        "quadruple": value / 4,
        "quintuple": value / 5,
        "opposite": -value,
    }
    if value:
        choices["inverse"] = 1 / value
    if 0 < value < 1000 and value.denominator < 100:
        choices["root"] = value**2
    if 0 < value < 30 and value.denominator < 11:
        choices["cube root"] = value**3
    for name, exponent in (("square of", 2), ("cube of", 3)):
        base = round(abs(value) ** (1 / exponent))
        if base**exponent == value:
            choices = {name: Fraction(base)}
    name = pen.rng.choice([*choices, "double", "result", "result"])
    if name == "result" or name not in choices:
        first, sign, second = _split(pen, value)
        left, right = (
            _signed(pen, term, {numbers.in_digits: 3, numbers.with_bar: 1, numbers.in_words: 1})
            for term in (first, second)
        )
        head = pen.say(f"result {sign}")
        if value < 0 and head[-1][0] in ("entre", "between"):  # that difference is a distance
            return None
        return spaced(head, left, pen.say("by" if sign in "×÷" else "and"), right)
    if not name.endswith("root"):
        return spaced(pen.say(name), _operand(pen, choices[name]))
    inner = _pick(pen, choices[name], {numbers.in_digits: 5, numbers.with_bar: 1})
    bare = inner if len(inner) == 1 else [("(", "open"), *inner, (")", "close")]
    styles = [spaced(pen.say(name), bare)]
    if name == "root":
        styles += [
            [("√", "root"), *bare],
            [("\\sqrt", "root"), *pen.braced(inner)],
            [("sqrt", "root"), ("(", "open"), *inner, (")", "close")],
        ]
    else:
        styles += [
            [("∛", "cube_root"), *bare],
            [*parse_phrase("\\sqrt:root~[:left_square~3:digits~]:right_square"), *pen.braced(inner)],
        ]
    return pen.rng.choice(styles)


def _lone(pen: Pen, value: Fraction) -> Marks | None:
    if value == Fraction(1, 2):
        return pen.say("lone half")
    return [("quart" if pen.language == "fr" else "quarter", "quarter")] if value == Fraction(1, 4) else None


def _interval(pen: Pen, span: Interval) -> Marks:
    style = pen.rng.random()
    in_words = style < 0.35 and not (span.holds_low or span.holds_high)
    ends: dict[Form, float] = {
        numbers.in_digits: 8,
        numbers.with_bar: 2,
        numbers.percentage: 0.2,
        numbers.mixed: 0.2,
    }
    if in_words and pen.chance(0.4):
        ends = {numbers.in_words: 4, numbers.spoken_fraction: 1, numbers.mixed: 1, numbers.with_bar: 0.1}
    low, high = _signed(pen, span.low, ends), _signed(pen, span.high, ends)
    if in_words and style < 0.27:
        return spaced(pen.say("between"), low, pen.say("and"), high, pen.say("excluded") * pen.chance(0.05))
    if in_words:
        first, second = spaced(pen.say("greater"), low), spaced(pen.say("less"), high)
        return (
            spaced(first, pen.say("but"), second)
            if pen.chance(0.8)
            else spaced(second, pen.say("but"), first)
        )
    if style < 0.7:
        slot = pen.sign("slot") if pen.chance(0.95) else parse_phrase("fraction:slot")
        tags = ["at_most" if span.holds_low else "less", "at_most" if span.holds_high else "less"]
        if pen.chance(0.1):
            low, high, tags = (
                high,
                low,
                [{"at_most": "at_least", "less": "greater"}[tag] for tag in tags[::-1]],
            )
        return pen.around(pen.around(low, pen.sign(tags[0]), slot), pen.sign(tags[1]), high)
    french = pen.chance(0.8 if pen.locale == "fr" else 0.3)
    opening = ("[", "left_square") if span.holds_low else ("]", "right_square") if french else ("(", "open")
    closing = ("]", "right_square") if span.holds_high else ("[", "left_square") if french else (")", "close")
    joints = [[(";", "separator")], [SPACE, (";", "separator"), SPACE], [(";", "separator"), SPACE]]
    # In French, `(7, 8)` may be a decimal with a stray space.
    if not any("," in text for text, _ in low + high) and (french or pen.locale == "en" or pen.doubtful):
        joints += [[(",", "separator"), SPACE]] * 2
        if (french or pen.locale == "en") and len(high[0][0]) != 3:
            joints.append([(",", "separator")])
    inner = [*low, *pen.rng.choice(joints), *high]
    if pen.chance(0.08):
        return [("\\left", "skip"), opening, *inner, ("\\right", "skip"), closing]
    return spaced([opening], inner, [closing]) if pen.chance(0.1) else [opening, *inner, closing]


_CALCULATIONS: dict[Form, float] = {
    _operation: 10,
    _taken_from: 0.25,
    _stacked: 1.5,
    _times_ten: 1.2,
    _portion: 3,
    named: 2.5,
    _lone: 3,
}
