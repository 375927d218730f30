"""Whole cards: a number, a calculation or an interval that has a given value."""

from fractions import Fraction

from emptyseat.engine.diego.expression import Interval, Value
from emptyseat.training.diego.generator import number_forms as numbers
from emptyseat.training.diego.generator.calculations import (
    calculation,
    pick,
    root_in_signs,
    signed,
    stacked,
    times_ten,
)
from emptyseat.training.diego.generator.constructions import around
from emptyseat.training.diego.generator.marks import (
    SPACE,
    WORDS,
    Marks,
    joined,
    last_of,
    parse_phrase,
    prefixed,
    spaced,
    words_in,
)
from emptyseat.training.diego.generator.number_forms import NUMBERS, Form
from emptyseat.training.diego.generator.pen import Pen

_ENDS_IN_SIGNS: dict[Form, float] = {
    numbers.in_digits: 8,
    numbers.with_bar: 2,
    numbers.percentage: 0.3,
    numbers.mixed: 0.2,
}
_ENDS_IN_WORDS: dict[Form, float] = {
    numbers.in_words: 4,
    numbers.spoken_fraction: 1,
    numbers.mixed: 1,
    numbers.with_bar: 0.1,
}
_BETWEEN = {
    (0, 0): "between",
    (1, 0): "between_with_low",
    (0, 1): "between_with_high",
    (1, 1): "between_with_both",
}
_SAID_BETWEEN = {
    (0, 0): "between",
    (1, 0): "between, with the low end",
    (0, 1): "between, with the high end",
    (1, 1): "between, inclusive",
}


def write_card(pen: Pen, value: Value) -> Marks:
    if isinstance(value, Interval):
        marks = interval(pen, value)
    else:
        marks = pick(pen, value, _CALCULATIONS) if pen.chance(0.33) else signed(pen, value, NUMBERS)
    return wrapped(pen, marks, isinstance(value, Interval))


def wrapped(pen: Pen, marks: Marks, is_interval: bool = False) -> Marks:
    """Now and then inside a question, or with something that changes nothing, such as `=` or `$…$`."""
    if not is_interval and pen.chance(0.04):
        marks = around(pen, "question", marks)
        return joined("whole_card", spaced(marks, parse_phrase("?")), 1) if pen.chance(0.4) else marks
    if not pen.chance(0.14):
        return marks
    opening, closing = map(parse_phrase, pen.rng.choice(WORDS["wrappers"]))
    is_bracket = bool(opening) and opening[-1][1] == "open"
    if (is_interval and is_bracket and opening[-1][0] == "(") or (
        closing[:1] == [(".", "skip")] and last_of(marks)[0].endswith(".")
    ):
        return marks
    loose = pen.chance(0.5 if "=" in dict(opening + closing) else 0.1) or (
        opening and opening[-1][0][-1].isalpha()
    )
    marks = spaced(opening, marks, closing) if loose else [*opening, *marks, *closing]
    if not words_in(opening + closing):
        return marks
    return joined("bracketed" if is_bracket else "whole_card", marks, 1, words_in(opening))


def _lone(pen: Pen, value: Fraction) -> Marks | None:
    if value not in (Fraction(1, 2), Fraction(1, 3), Fraction(1, 4)):
        return None
    names = {
        "fr": ("moitié:half", "tiers:tiers", "quart:quarter"),
        "en": ("half:half", "", "quarter:quarter"),
    }
    marks = parse_phrase(names[pen.language][value.denominator - 2])
    return marks and (prefixed("the", pen.say("the"), marks) if pen.chance(0.5) else marks)


def interval(pen: Pen, span: Interval) -> Marks:
    style = pen.rng.random()
    ends = _ENDS_IN_WORDS if style < 0.4 and pen.chance(0.4) else _ENDS_IN_SIGNS
    low, high = signed(pen, span.low, ends), signed(pen, span.high, ends)
    if style < 0.4:
        return interval_in_words(pen, low, high, span.holds_low, span.holds_high)
    operation = _BETWEEN[span.holds_low, span.holds_high]
    if style < 0.72:
        slot = pen.sign("slot") if pen.chance(0.95) else parse_phrase("fraction")
        tags = ["at_most" if span.holds_low else "less", "at_most" if span.holds_high else "less"]
        if pen.chance(0.1):
            low, high, operation = high, low, f"{operation} reversed"
            tags = [{"at_most": "at_least", "less": "greater"}[tag] for tag in tags[::-1]]
        return joined(
            operation, pen.around(pen.around(low, pen.sign(tags[0]), slot), pen.sign(tags[1]), high)
        )
    return joined(operation, _in_brackets(pen, low, high, span), lead=1)


def interval_in_words(pen: Pen, low: Marks, high: Marks, holds_low: bool, holds_high: bool) -> Marks:
    if pen.chance(0.75 if holds_low == holds_high else 0.4):
        return around(pen, _SAID_BETWEEN[holds_low, holds_high], low, high)
    bounds = [
        around(pen, "at least" if holds_low else "above", low),
        around(pen, "at most" if holds_high else "below", high),
    ]
    return around(pen, "both bounds", *(bounds if pen.chance(0.8) else bounds[::-1]))


def _in_brackets(pen: Pen, low: Marks, high: Marks, span: Interval) -> Marks:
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
    calculation: 16,
    stacked: 1.5,
    times_ten: 1.2,
    root_in_signs: 0.5,
    _lone: 3,
}
