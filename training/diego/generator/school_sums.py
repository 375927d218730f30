"""Cards that are written first, and have whatever value comes out. They serve only for training."""

from collections.abc import Callable
from fractions import Fraction

from emptyseat.training.diego.generator import number_forms as forms
from emptyseat.training.diego.generator.calculations import calculation, constructed, pick, regrouped
from emptyseat.training.diego.generator.card_forms import interval_in_words
from emptyseat.training.diego.generator.constructions import CONSTRUCTIONS, around
from emptyseat.training.diego.generator.marks import (
    Marks,
    has_tag,
    infixed,
    joined,
    parse_phrase,
    prefixed,
    spaced,
    suffixed,
)
from emptyseat.training.diego.generator.operands import said_share
from emptyseat.training.diego.generator.pen import Pen

_OF_TWO = ("sum", "product", "difference between", "difference of", "quotient")
_OF_ONE = ("double", "double", "triple", "square of", "opposite", "inverse")
_BEFORE_POWERS = ("double", "triple", "sum", "product", "difference between", "of", "inverse")


def school_sum(pen: Pen, depth: int = 0) -> Marks:
    """As in an exercise book: `10-3-2`, `(3 + 4)²`, `2^0 × 1,5`. Some are long, and some are deep."""
    if not depth and pen.chance(0.03):
        return _deep(pen)
    return _chain(
        pen,
        ("plus", "minus"),
        lambda: _chain(pen, ("times", "divide"), lambda: _factor(pen, depth), depth),
        depth,
    )


def _deep(pen: Pen) -> Marks:
    marks, style = _factor(pen, 1), pen.rng.randrange(6)
    for _ in range(pen.rng.randint(3, 7)):
        one = pen.digits(pen.rng.choice("112"))
        if style == 0:
            marks = pen.bracketed(marks)
        elif style == 1:
            marks = joined("stacked", [*pen.sign("frac"), *pen.braced(one), *pen.braced(marks)], lead=1)
        elif style == 2:
            inner = (
                pen.bracketed(marks)
                if pen.chance(0.4) or (len(marks) > 1 and not has_tag(marks, "power"))
                else marks
            )
            marks = joined("power", [("1", "digits"), ("^", "power"), *inner])
        else:
            tag = pen.rng.choice(("plus", "minus", "times"))
            ends = (one, pen.bracketed(marks)) if style < 5 else (pen.bracketed(marks), one)
            marks = joined(tag, pen.around(ends[0], pen.sign(tag), ends[1]))
    return marks


def _chain(pen: Pen, tags: tuple[str, str], operand: Callable[[], Marks], depth: int) -> Marks:
    marks = operand()
    lengths = (0, 0, 0, 1) if depth or tags[0] == "times" else (0, 1, 1, 1, 2, 2, 3, 5)
    for _ in range(pen.rng.choice(lengths) + (tags[0] == "times" and pen.chance(0.08)) * 2):
        tag = pen.rng.choice(tags)
        if pen.signs_only or pen.chance(0.85):
            marks = joined(tag, pen.around(marks, pen.sign(tag), operand()))
        else:
            marks = infixed(tag, marks, _said(pen, tag), operand())
    return marks


def _factor(pen: Pen, depth: int) -> Marks:
    marks = _power(pen, depth)
    style = pen.rng.random()
    if style < 0.14:
        bottom = _power(pen, depth + 1)
        bottom = prefixed("negative", pen.sign("minus"), bottom, gap=False) if pen.chance(0.1) else bottom
        marks = joined(
            "over",
            spaced(marks, pen.say("over"), bottom) if style < 0.03 else [*marks, ("/", "bar"), *bottom],
        )
    elif style < 0.16:
        marks = joined("divide", spaced(_fraction(pen), [("/", "bar")], _fraction(pen)))
        return pen.bracketed(marks) if depth or pen.chance(0.3) else marks
    elif style < 0.2 and depth < 2 and not has_tag(marks, "point"):
        inner = pen.bracketed(school_sum(pen, depth + 1)) if pen.chance(0.8) else _root(pen, depth)
        return (
            pen.bracketed(joined("beside", [*marks, *inner]))
            if pen.chance(0.2)
            else joined("beside", [*marks, *inner])
        )
    elif style < 0.24:
        marks = forms.mixed(pen, pen.rng.randint(1, 9) + Fraction(1, pen.rng.randint(2, 8))) or marks
    if pen.chance(0.06):
        marks = suffixed("percent", marks, pen.sign("percent"), gap=bool(pen.gap))
    return prefixed("negative", pen.sign("minus"), marks, gap=False) if pen.chance(0.1) else marks


def _fraction(pen: Pen) -> Marks:
    top, bottom = pen.rng.randint(1, 9), pen.rng.randint(2, 10)
    return joined("over", [*pen.digits(str(top)), ("/", "bar"), *pen.digits(str(bottom))])


def _root(pen: Pen, depth: int) -> Marks:
    inner = pen.digits(str(pen.rng.randint(1, 12) ** 2)) if depth or pen.chance(0.8) else school_sum(pen, 2)
    return forms.root_of(pen, inner, pen.rng.choice((2, 2, 2, 3)))


def _power(pen: Pen, depth: int) -> Marks:
    rng, style = pen.rng, pen.rng.random()
    value = Fraction(rng.randint(0, rng.choice((9, 12, 99))), rng.choice((1, 1, 1, 10)))
    marks = pick(pen, value, {forms.in_digits: 1, forms.in_words: 0.1 * (not pen.signs_only)})
    if style < 0.06:
        marks = pen.digits(str(rng.randint(10, 999) * 100))
    elif style < 0.2 and depth < 2:
        marks = pen.bracketed(school_sum(pen, depth + 1))
    elif style < 0.23 and depth < 2:
        marks = joined("absolute", [("|", "skip"), *school_sum(pen, 2), ("|", "skip")], 1, 1)
    elif style < 0.26:
        return _root(pen, depth)
    elif style < 0.28 and depth < 2:
        marks = joined(
            "stacked",
            [*pen.sign("frac"), *pen.braced(school_sum(pen, 2)), *pen.braced(_factor(pen, 2))],
            lead=1,
        )
    if pen.chance(0.02):
        return joined(
            "power",
            [*marks, *pen.sign("power"), *rng.choice((pen.bracketed(_fraction(pen)), pen.digits("0", "5")))],
        )
    return (
        forms.raise_to(pen, marks, rng.choice((2, 2, 2, 3, 3, 0, 1, 4, 10, -1, -2, -3)))
        if pen.chance(0.17)
        else marks
    )


def short_sum(pen: Pen) -> Marks:
    """`12-10-5` and `10:25`, which are no date and no time."""
    tag = pen.rng.choice(("plus", "minus", "minus", "times", "divide", "divide"))
    sign, marks = pen.sign(tag), pen.digits(str(pen.rng.randint(1, 30)))
    for _ in range(pen.rng.choice((1, 1, 2))):
        term = pen.digits(str(pen.rng.randint(1, pen.rng.choice((9, 12, 60)))))
        term = prefixed("negative", pen.sign("minus"), term, gap=False) if pen.chance(0.15) else term
        marks = joined(tag, [*marks, *pen.gap, *sign, *pen.gap, *term])
    return marks


def open_ended(pen: Pen) -> Marks:
    """`la racine de 9 plus 16`: nothing says where the first phrase ends."""
    left = calculation(pen, Fraction(pen.rng.choice((2, 3, 4, 5, 6, 8, 9, 12, 16))), ["tight"], 2)
    tag, in_signs = pen.rng.choice(("plus", "plus", "minus", "times", "divide")), pen.chance(0.3)
    marks = infixed(
        tag, left, pen.sign(tag) if in_signs else _said(pen, tag), pen.whole(pen.rng.randint(1, 20), 0.25)
    )
    return regrouped(pen, marks, left, in_signs)


def _said(pen: Pen, tag: str) -> Marks:
    phrase = CONSTRUCTIONS["divided" if tag == "divide" else tag].phrases(pen.language)[
        tag == "times" and pen.chance(0.3)
    ]
    return parse_phrase(" ".join(phrase.split()[1:-1]))


def power_in_words(pen: Pen) -> Marks | None:
    """`le double de 3 au carré` is 18 to most, and 36 to some. `3/4 au carré` is 9/16."""
    name = pen.rng.choice(("squared", "squared", "cubed"))
    words, style, whole = pen.say(name), pen.rng.random(), pen.whole(pen.rng.randint(2, 9), 0.3)
    if style < 0.1:
        return infixed("power", whole, pen.say("power"), _fraction(pen))
    if style < 0.2:
        parts = pick(pen, Fraction(pen.rng.randint(1, 15), 4), {forms.spoken_fraction: 1, forms.mixed: 1})
        return suffixed(name, parts, words)
    if style < 0.35:
        marks, outside = _fraction(pen), 0.85
    elif style < 0.45:
        marks, outside = infixed("over", pen.whole(pen.rng.randint(1, 9), 0.3), pen.say("over"), whole), 0.2
    elif style < 0.55:
        marks, outside = prefixed("negative", pen.say("negative"), whole), 0.2
    else:
        construction = CONSTRUCTIONS[
            pen.rng.choice([one for one in _BEFORE_POWERS if one not in pen.left_out])
        ]
        marks, outside = constructed(pen, construction, Fraction(6 * pen.rng.randint(1, 9)), 3) or [], 0.2
        if not marks or not marks[-2][0]:
            return None
    return (
        suffixed(name, marks, words)
        if pen.chance(outside)
        else [*suffixed(name, marks[:-1], words), marks[-1]]
    )


def nested(pen: Pen, depth: int = 0) -> Marks:
    """`le produit de la somme de 2 et 3 par le double de 4`: named results of one another."""
    if depth and pen.chance(0.3 * depth + 0.1):
        return pen.whole(pen.rng.randint(1, 20), 0.2)
    name = pen.rng.choice([one for one in (*_OF_TWO * 2, *_OF_ONE, "of", "of") if one not in pen.left_out])
    first = said_share(pen, Fraction(1, pen.rng.choice((2, 2, 3, 4, 10)))) if name == "of" else None
    return around(pen, name, first or nested(pen, depth + 1), nested(pen, depth + 1))


def lots_and_more(pen: Pen) -> Marks | None:
    """`3 paquets de 100, 2 paquets de 10 et 4`."""

    def lots(size: int) -> Marks:
        return around(
            pen, "lots of", pen.whole(pen.rng.randint(2, 9), 0.3), pen.whole(size, 0.3 * (size < 100))
        )

    if "lots of" in pen.left_out:
        return None
    marks = lots(pen.rng.choice((100, 10, 10, pen.rng.randint(2, 12))))
    if pen.chance(0.3):
        marks = joined("lots_and_more", [*marks, *spaced(parse_phrase(","), lots(10))])
    rest = lots(10) if pen.chance(0.5) else pen.whole(pen.rng.randint(2, 9), 0.3)
    return infixed("lots_and_more", marks, pen.say("and"), rest)


def in_units(pen: Pen) -> Marks:
    """`3/4 u`, `2 u + 1/2 u`: lengths that a class measures with a strip."""
    unit = parse_phrase("u")
    part = suffixed("initial_u", _fraction(pen), unit)
    if pen.chance(0.3):
        return part
    tag = pen.rng.choice(("plus", "plus", "plus", "minus"))
    whole = suffixed("initial_u", pen.digits(str(pen.rng.randint(1, 12))), unit, gap=bool(pen.gap))
    return infixed(tag, whole, pen.sign(tag), part if pen.chance(0.6) else _fraction(pen))


def after_million(pen: Pen) -> Marks:
    """`un million cinq` is 1 000 005, and to some 1,5 million."""
    scale = pen.number_word(pen.rng.choice((10**6, 10**6, 10**9)))
    millions = infixed("scaled", pen.whole(pen.rng.randint(1, 12), 0.7), [], [scale])
    is_tenths = pen.language == "fr" and pen.chance(0.2)
    return infixed(
        "tenths_of_scale" if is_tenths else "add_on", millions, [], pen.whole(pen.rng.randint(1, 9), 0.8)
    )


def shared_unit(pen: Pen) -> Marks:
    """`entre 2 et 3 millions`, `the difference between 10 and 20 %`."""
    step = Fraction(1, pen.rng.choice((1, 1, 1, 1, 2)))
    count = step * pen.rng.randint(1, pen.rng.choice((9, 9, 40)))
    unit = pen.rng.choice(
        [Fraction(10) ** power for power in (-2, -2, -1, 1, 2, 3, 3, 5, 6, 6, 6, 9)] + [Fraction(12)]
    )
    ways: dict[forms.Form, float] = {forms.in_words: 1, forms.with_scale: 4, forms.by_place: 0.5}
    if unit < 1:
        ways = {forms.percentage: 1, forms.spoken_fraction: 1, forms.by_place: 0.5}
    low = pick(
        pen,
        count * (unit if pen.chance(0.25) else 1),
        {forms.in_digits: 2, forms.in_words: 1.5, forms.mixed: 0.5, forms.with_scale: 1},
    )
    high = pick(pen, (count + step) * unit, ways)
    if has_tag(low + high, "plus"):
        return shared_unit(pen)
    if (
        pen.chance(0.2)
        and (name := pen.rng.choice(("difference between", "mean", "sum"))) not in pen.left_out
    ):
        return around(pen, name, low, high)
    return interval_in_words(pen, low, high, *[pen.chance(0.1)] * 2)


def no_phrase(pen: Pen) -> Marks:
    return around(
        pen, "refused", *(pen.whole(pen.rng.randint(2, 12), 0.2 * pen.chance(0.5)) for _ in range(4))
    )
