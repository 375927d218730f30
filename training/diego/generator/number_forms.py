"""The ways that people write a number that is not negative. A form gives None for a value it cannot show."""

import unicodedata
from collections.abc import Callable
from fractions import Fraction

from emptyseat.engine.diego.expression import Number, decimal
from emptyseat.models.diego.reader.lexicon import ABBREVIATIONS
from emptyseat.models.diego.reader.tags import WORD
from emptyseat.training.diego.generator.marks import (
    HYPHEN,
    SPACE,
    Marks,
    has_tag,
    infixed,
    joined,
    last_of,
    parse_phrase,
    prefixed,
    spaced,
    suffixed,
    without_joins,
)
from emptyseat.training.diego.generator.pen import LARGEST_SPELLED, Pen

Form = Callable[[Pen, Fraction], Marks | None]
RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_VULGAR = {unicodedata.normalize("NFKC", sign).replace("⁄", "/"): sign for sign in "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"}
_SPOKEN_POWERS = (10**3, 10**4, 10**5, 10**6, 10**9, 10**12)
UNITS = [Fraction(10) ** power for power in (-3, -2, -1, -1, 1, 2, 3, 6, 6, 9)] + [
    Fraction(12),
    Fraction(1, 4),
    Fraction(1, 3),
]
_INITIALS = {"fr": "udcm", "en": "UTH"}
_ENGLISH_PLACES = {1: "one", 10: "ten", 100: "hundred", 1000: "thousand"}


def _decimal(value: Fraction) -> Number | None:
    number = decimal(value)
    return number if isinstance(number, Number) else None


def _terms(pen: Pen, value: Fraction) -> tuple[int, int]:
    factor = pen.rng.choice((2, 3, 4, 5, 10, 25)) if value.denominator == 1 or pen.chance(0.3) else 1
    number = _decimal(value)
    if number and number.decimals and pen.chance(0.3):
        factor = 10 ** len(number.decimals) // value.denominator
    return value.numerator * factor, value.denominator * factor


def in_digits(pen: Pen, value: Fraction) -> Marks | None:
    number = _decimal(value)
    if not number:
        return None
    whole = "0" + number.whole if len(number.whole) < 3 and pen.chance(0.02) else number.whole
    return pen.digits(whole, number.decimals + ("0" * pen.rng.randint(1, 3) if pen.chance(0.08) else ""))


def in_words(pen: Pen, value: Fraction) -> Marks | None:
    number = _decimal(value)
    if not number or value > LARGEST_SPELLED or len(number.decimals) > 24:
        return None
    if not number.decimals:
        return pen.cardinal(int(value))
    whole = [] if number.whole == "0" and pen.chance(0.2) else pen.whole(int(number.whole), 0.9)
    significant = number.decimals.lstrip("0")
    one_by_one = len(significant) > 3 or pen.chance(0.8 if pen.language == "en" else 0.15)
    if whole and pen.chance(0.08):
        return infixed("point", whole, pen.say("point"), [(number.decimals, "digits")])
    groups = (
        [*number.decimals] if one_by_one else [*"0" * (len(number.decimals) - len(significant)), significant]
    )
    nought = [(pen.rng.choice(("oh", "oh", "o")), "n0")] if pen.language == "en" and pen.chance(0.3) else None
    said = [nought if nought and group == "0" else pen.cardinal(int(group)) for group in groups]
    if any(group[0][0] == "a" for group in said):
        return None
    whole, point = nought if nought and number.whole == "0" else whole, pen.say("point")
    marks = infixed("point", whole, point, said[0]) if whole else prefixed("bare_point", point, said[0])
    for group in said[1:]:
        marks = infixed("more_decimals", marks, [], group)
    return marks


def with_bar(pen: Pen, value: Fraction, mixed: bool = False) -> Marks:
    top, bottom = _terms(pen, value)
    # With its thousands apart, `8 262/300` could be a mixed number.
    plain = mixed or (0 < top % 1000 < bottom and not pen.doubtful)
    above, below = ([(str(term), "digits")] if plain else pen.whole(term, 0) for term in (top, bottom))
    style = pen.rng.random()
    if style < 0.3 and f"{top}/{bottom}" in _VULGAR:
        return [(_VULGAR[f"{top}/{bottom}"], "digits")]
    if style < 0.04:
        return [
            (str(top).translate(RAISED), "digits"),
            (pen.rng.choice("⁄/"), "bar"),
            (str(bottom).translate(_LOWERED), "digits"),
        ]
    if style > 0.8:
        if max(top, bottom) < 10 and not mixed and pen.chance(0.3):
            return _short_frac(pen, str(top), str(bottom))
        terms = [*pen.braced(above), *[SPACE] * pen.chance(0.05), *pen.braced(below)]
        return joined("stacked", [*pen.sign("frac"), *terms], lead=1)
    if style > 0.79 and not mixed:
        return pen.braced(infixed("over", above, pen.sign("over"), below))
    gap = [SPACE] if pen.chance(0.1) else []
    bar = [("\\", "bar")] if style > 0.78 else [*gap, *pen.sign("bar"), *gap]
    return joined("over", [*above, *bar, *below, *(pen.say("nth") if pen.chance(0.02) else [])])


def _short_frac(pen: Pen, top: str, bottom: str) -> Marks:
    """`\\frac12`, `\\frac 1 2`, `\\frac{1}2`."""
    if pen.chance(0.6):
        return prefixed(
            "two_digits_stacked", pen.sign("frac"), [(top + bottom, "digits")], gap=pen.chance(0.2)
        )
    above, below = [(top, "digits")], [(bottom, "digits")]
    terms = pen.rng.choice(
        ([SPACE, *above, SPACE, *below], pen.braced(above) + below, above + pen.braced(below))
    )
    return joined("stacked", [*pen.sign("frac"), *terms], lead=1)


def with_over(pen: Pen, value: Fraction) -> Marks:
    top, bottom = _terms(pen, value)
    in_words = pen.rng.choice((0, 1, 1, 0.5))
    return infixed("over", pen.whole(top, in_words), pen.say("over"), pen.whole(bottom, in_words))


def spoken_fraction(pen: Pen, value: Fraction, top_in_words: float = 0.75) -> Marks | None:
    top, bottom = _terms(pen, value)
    if top > LARGEST_SPELLED or (bottom > 1000 and bottom not in _SPOKEN_POWERS):
        return None
    count = pen.whole(top, top_in_words)
    # `a hundred and three quarters` and `un million trois quarts` are mixed numbers.
    is_mixed = has_tag(count, "join") and (bottom == 3 if pen.language == "fr" else top % 100 < bottom)
    if bottom < top and (is_mixed or (top % 10**6 < bottom and top > 10**6)):
        return None
    if bottom > 4 and count[0][1] != "digits" and pen.chance(0.03):
        return infixed(
            "counted", count, [], suffixed("nth", [(str(bottom), "digits")], pen.say("nth"), gap=False)
        )
    # Hyphens may go where the words could not be one numerator, or a singular says that they are not.
    is_clear = (top == 1 and (pen.language == "en" or bottom < 100)) or (
        top < 20 and top != 4 and 20 < bottom < 100
    )
    is_clear |= pen.language == "en" and top < 20 and bottom in (100, 1000)
    plural = top > 1 and not (pen.doubtful and pen.chance(0.04))
    name = pen.denominator(bottom, plural, hyphens=not (is_clear and pen.chance(0.35)))
    if top == 1 and pen.language == "en" and name[0][0] != "one" and pen.chance(0.4):
        return pen.one(name)
    tied = (
        len(name) == 1
        and top < 20
        and last_of(count)[1] != "dix"
        and (top, bottom) != (4, 20)
        and pen.chance(0.2)
    )
    return joined("counted", [*count, HYPHEN if tied and (bottom < 100 or top == 1) else SPACE, *name])


def _and_part(pen: Pen, part: Fraction) -> Marks | None:
    """The `demi`, `quart` or `a half` that follows `et` or `and`."""
    if part not in (Fraction(1, 2), Fraction(1, 4)):
        return None
    if pen.language == "fr":
        return pen.say("half") if part.denominator == 2 else [("quart", "quarter")]
    name = pen.say("half") if part.denominator == 2 else [("quarter", "quarter")]
    return pen.one(name) if pen.chance(0.9) else name


def mixed(pen: Pen, value: Fraction) -> Marks | None:
    whole, part = divmod(value, 1)
    # After a million, a fraction is one of a million.
    if not whole or not part or whole % 10**6 == 0:
        return None
    if pen.chance(0.5):
        fraction = with_bar(pen, part, mixed=True)
        if pen.chance(0.15) or (len(fraction[0][0]) == 3 and not pen.doubtful):
            return infixed("and", pen.whole(whole, 0.2), pen.say("and"), fraction)
        gap = [SPACE] if fraction[0][0].isdecimal() or pen.chance(0.4) else []
        return joined("gathered", [(str(whole), "digits"), *gap, *fraction])
    count = pen.whole(whole, 0.8)
    if (idiom := _and_part(pen, part)) and pen.chance(0.5):
        marks = infixed("and", count, pen.say("and"), idiom)
        return (
            [HYPHEN if mark == SPACE else mark for mark in marks]
            if whole < 20 and pen.chance(0.15)
            else marks
        )
    said = with_over(pen, part) if pen.chance(0.08) else spoken_fraction(pen, part, 0.85)
    # `two hundred and five thousandths` is 205/1000.
    is_one_numerator = whole % 100 == 0 and part.denominator > min(whole, 99) and pen.language == "en"
    if not said or is_one_numerator:
        return None
    is_short = part.denominator < 9 and len(without_joins(said)) == 3 and said[0][0] not in ("a", "an")
    if is_short and (whole < 10 or (pen.doubtful and whole % 100 == 0)) and pen.chance(0.2):
        return infixed("gathered", count, [], said)
    return infixed("and", count, pen.say("and"), said)


def part_of_unit(pen: Pen, value: Fraction) -> Marks | None:
    """`un million et quart`, `3 dixièmes et demi`, `un demi-quart`, `half a dozen`."""
    fits = [unit for unit in UNITS if 0 < value / unit < 20 and (value / unit).denominator in (2, 3, 4)]
    if not fits:
        return None
    unit = pen.rng.choice(fits)
    (whole, part), french = divmod(value / unit, 1), pen.language == "fr"
    is_scale = unit >= 10**6 or (not french and unit in (100, 1000))
    if (unit >= 10**9 and pen.language != pen.locale) or (
        unit < 1 and part.denominator > 2 and not pen.doubtful
    ):
        return None
    operation = "scaled" if is_scale else "counted"
    name = (
        [pen.number_word(int(unit))]
        if is_scale
        else pen.say(f"unit {unit}")
        if unit > 1
        else pen.denominator(unit.denominator, whole > 1)
    )
    style = pen.rng.random()
    if not whole or style < 0.35:
        count = _share_before_unit(pen, value / unit)
        if count and not french and not whole and pen.chance(0.6):
            return infixed(operation, count, [("a", WORD)], name)
        return count and joined(
            operation,
            [*count, HYPHEN if french and last_of(count)[1] == "half" and pen.chance(0.7) else SPACE, *name],
        )
    if is_scale and unit < 10**6:
        return None
    start = (
        pen.one(name)
        if whole == 1 and not french and pen.chance(0.6)
        else infixed(operation, pen.whole(whole, 0.6), [], name)
    )
    # After another fraction, only a bare `demi` or `quart` is of its unit.
    if (idiom := _and_part(pen, part)) and style < 0.75:
        return (
            infixed("and", start, pen.say("and"), idiom)
            if french or unit.denominator not in (3, 4) or pen.doubtful
            else None
        )
    if unit < 1 and (unit.denominator % 10 or part.denominator > 2):
        return None
    top, bottom = part.as_integer_ratio()
    said = infixed("counted", pen.cardinal(top), [], pen.denominator(bottom, top > 1))
    if pen.chance(0.3):
        said = joined("over", [(str(top), "digits"), ("/", "bar"), (str(bottom), "digits")])
        said = [(_VULGAR[f"{top}/{bottom}"], "digits")] if pen.chance(0.4) else said
    return (
        infixed("and", start, pen.say("and"), said)
        if pen.chance(0.5)
        else infixed("gathered", start, [], said)
    )


def _share_before_unit(pen: Pen, count: Fraction) -> Marks | None:
    if count.denominator == 2 and (count < 1 or pen.language == "fr") and pen.chance(0.8):
        half = [("demi" if pen.language == "fr" else "half", "half")]
        if count < 1 and pen.chance(0.3 if pen.language == "fr" else 0.7):
            return half
        return (
            infixed("counted", pen.cardinal(count.numerator), [], half)
            if pen.language == "fr"
            else pen.one(half)
        )
    if count == Fraction(1, 4) and pen.language == "en" and pen.chance(0.7):
        return pen.one([("quarter", "quarter")])
    whole, part = divmod(count, 1)
    if whole and pen.chance(0.7):
        said = _and_part(pen, part) or infixed(
            "counted", pen.cardinal(part.numerator), [], pen.denominator(part.denominator, part.numerator > 1)
        )
        return infixed("and", pen.whole(whole, 0.8), pen.say("and"), said)
    written = joined(
        "over", [(str(part.numerator), "digits"), ("/", "bar"), (str(part.denominator), "digits")]
    )
    written = [(_VULGAR[f"{part.numerator}/{part.denominator}"], "digits")] if pen.chance(0.3) else written
    return infixed("gathered", pen.digits(str(whole)), [], written) if whole else written


def by_place(pen: Pen, value: Fraction) -> Marks | None:
    """`2 dizaines, 3 unités et 5 centièmes`."""
    number = _decimal(value)
    if not number or not 0 < value < 10**9 or len(number.decimals) > 3:
        return None
    words = pen.rng.choice((0, 0, 1))
    whole, places = int(number.whole), len(number.decimals)
    counts = [(int(digit), len(number.whole) - 1 - at) for at, digit in enumerate(number.whole)]
    counts = (
        counts if pen.chance(0.5) else [(whole, 0)] if whole % 10 or pen.chance(0.5) else [(whole // 10, 1)]
    )
    if places and pen.chance(0.5):
        counts.append((int(number.decimals), -places))
    else:
        counts += [(int(digit), -1 - at) for at, digit in enumerate(number.decimals)]
    counts = [(count, power) for count, power in counts if count or (power == 0 and pen.chance(0.2))]
    if counts[0][0] >= 10**6:
        return None
    initials = (
        not words
        and counts[0][1] < len(_INITIALS[pen.language])
        and whole
        and pen.chance(0.35 if pen.language == "fr" else 0.1)
    )
    # `3 m` is a length, and `4 T` four trillion.
    if initials and sum(power >= 0 for _, power in counts) < 2 and counts[0][1]:
        return None
    terms = [_place(pen, count, power, bool(words), bool(initials)) for count, power in counts]
    if counts[-1][1] == 0 < counts[-1][0] and len(terms) > 1 and not initials and pen.chance(0.1):
        terms[-1] = pen.whole(counts[-1][0], words)
    joint = pen.rng.choice(
        ([SPACE], [(",", "and"), SPACE], [SPACE, ("+", "plus"), SPACE], [SPACE, *pen.say("and"), SPACE])
    )
    has_plus = has_tag(joint, "plus")
    if (
        len(terms) == 2
        and (has_plus or len(joint) == 3)
        and not initials
        and counts[1][1]
        and pen.chance(0.15)
    ):
        terms.reverse()
    marks = terms[0]
    for term, (_, power) in zip(terms[1:], counts[1:], strict=True):
        if not has_plus and (len(joint) == 3 or (term is terms[-1] and pen.chance(0.6))):
            marks = infixed("and", marks, pen.say("and"), term)
        else:
            marks = joined(
                "plus" if has_plus and not (initials and power >= 0) else "gathered", [*marks, *joint, *term]
            )
    return marks


def _place(pen: Pen, count: int, power: int, in_words: bool, initials: bool) -> Marks:
    said = pen.whole(count, in_words)
    if power < 0 and initials and pen.chance(0.7):
        return joined("over", [*said, ("/", "bar"), (str(10**-power), "digits")])
    if power < 0:
        return infixed("counted", said, [], pen.denominator(10**-power, count > 1))
    if initials:
        letter = [(_INITIALS[pen.language][power], WORD)]
        return suffixed(f"initial_{_INITIALS['fr'][power]}", said, letter, gap=bool(pen.gap))
    english = pen.language == "en"
    # `3 milliers`, or else `3 unités de mille`.
    is_of_scale = power > 3 or (power == 3 and not english and pen.chance(0.3))
    unit, scale = 10 ** (power % 3 if is_of_scale else power), 10 ** (power - power % 3)
    if power == 6 and (english or pen.chance(0.7)):
        return infixed("scaled", said, [], [pen.number_word(scale)])
    is_singular = english and (power > 3 or (count == 1 and not in_words and pen.chance(0.8)))
    name = [(_ENGLISH_PLACES[unit], f"u{unit}")] if is_singular else pen.say(f"unit {unit}")
    marks = (
        pen.one(name)
        if english and count == 1 and in_words and unit == 1 and name[0][0] == "whole"
        else infixed("counted", said, [], name)
    )
    if not (power or english) and pen.chance(0.05):
        return suffixed("the", marks, parse_phrase("simples"))
    if not is_of_scale:
        return marks
    if english and scale == 1000:
        return infixed("counted", marks, [], pen.say("unit 1000"))
    large = [pen.number_word(scale)] if scale > 1000 or pen.chance(0.5) else pen.say("unit 1000")
    return infixed("of", marks, [("of" if english else "de", WORD)], large)


def in_hundreds(pen: Pen, value: Fraction) -> Marks | None:
    """`3 hundred and 21`, and India's `5 lakh` and `two crore`."""
    if pen.locale != pen.language or value.denominator > 1 or value < 100:
        return None
    english = pen.language == "en"
    scale, name = (100, ("hundred" if english else "cents", "n100"))
    if english and value >= 10**5:
        scale, word = (10**7, "crore") if value >= 10**7 else (10**5, "lakh")
        name = (word + "s" * pen.chance(0.3), word)
    count, rest = divmod(int(value), scale)
    if count > 99:
        return None
    in_words = 0.5 * (scale > 100)
    joint = [("and", "join")] * (english and 0 < rest < 100 and pen.chance(0.6))
    marks = infixed("scaled", pen.whole(count, in_words), [], [name])
    return (
        infixed("add_after_and" if joint else "add_on", marks, joint, pen.whole(rest, 2 * in_words + 0.2))
        if rest
        else marks
    )


def with_scale(pen: Pen, value: Fraction) -> Marks | None:
    """`2,5 millions`, `3k`, `two dozen`."""
    scales = [scale for scale in (12, 10**3, 10**6, 10**9, 10**12) if scale / 2 <= value < 999 * scale]
    scale = scales[-1] if scales else 0
    count = value / scale if scale else value
    if not scale or (1 if scale == 12 else 1000) % count.denominator:
        return None
    if scale >= 10**9 and pen.language != pen.locale:
        return None  # only the locale tells a French `billion` from an English one
    french, whole = pen.language == "fr", int(count)
    name = pen.say("unit 12") if scale == 12 else [pen.number_word(scale)]
    is_mil = pen.language == pen.locale and scale == (1000 if french else 10**6)
    if is_mil and pen.chance(0.35 if pen.doubtful else 0.15):
        name = [("mil", f"n{scale}")]
    if count == 1 and not french and name[0][0] != "dozens" and pen.chance(0.5):
        return pen.one(name)
    if scale == 12:
        return infixed("counted", pen.whole(whole, 0.7), [], name) if whole < 100 else None
    if scale == 10**9 and pen.chance(0.1):
        return infixed("scaled", pen.whole(int(1000 * count), 0.3), [], [("million", "n1000000")])
    if count > 1 and scale <= 10**6 and (rest := int(count % 1 * 1000)) and pen.chance(0.15):
        thousands = (
            pen.whole(rest, 0)
            if scale == 1000
            else infixed("scaled", pen.whole(rest, 0), [], [pen.number_word(1000)])
        )
        joint = parse_phrase("and:join") * (not french and pen.chance(0.3))
        return infixed(
            "add_after_and" if joint else "add_on",
            infixed("scaled", pen.whole(whole, 0), [], name),
            joint,
            thousands,
        )
    number = _decimal(count)
    assert number
    digits = pen.digits(number.whole, number.decimals)
    if pen.chance(0.25):
        return joined("scaled", [*digits, *pen.gap, (pen.rng.choice(ABBREVIATIONS[scale]), f"n{scale}")])
    return infixed("scaled", (pen.chance(0.3) and in_words(pen, count)) or digits, [], name)


def percentage(pen: Pen, value: Fraction) -> Marks | None:
    name = "permille" if pen.chance(0.08) else "percent"
    count = value * (1000 if name == "permille" else 100)
    if count < 1 and count.denominator in (2, 4) and pen.chance(0.5):
        marks = _share_before_unit(pen, count)
        if marks and pen.language == "en" and name == "percent" and pen.chance(0.7):
            return suffixed(
                name, marks, parse_phrase(pen.rng.choice(("a percent", "a percent", "of a percent")))
            )
    else:
        marks = pen.rng.choice((*[in_digits] * 8, *[in_words] * 3, mixed, mixed, repeating))(pen, count)
    if not marks:
        return None
    if pen.chance(0.8 if last_of(marks)[0].isalpha() else 0.2):
        said = pen.say(name)
        return joined("per", spaced(marks, said)) if said[-1][1] != WORD else suffixed(name, marks, said)
    if name == "percent" and pen.chance(0.03):
        said = pen.rng.choice((pen.sign("percent"), parse_phrase("percent")))
        return suffixed(
            name, marks, [("\\text", WORD), ("{", "open"), *pen.gap, *said, ("}", "close")], gap=False
        )
    gap = [("\\,", "")] if pen.chance(0.03) else pen.gap
    return suffixed(
        name, marks, [*gap, *([("‰", "permille")] if name == "permille" else pen.sign("percent"))], gap=False
    )


def repeating(pen: Pen, value: Fraction) -> Marks | None:
    whole, rest = divmod(value.numerator, value.denominator)
    digits, seen = "", {}
    while rest and rest not in seen and len(digits) < 8:
        seen[rest] = len(digits)
        digit, rest = divmod(rest * 10, value.denominator)
        digits += str(digit)
    if rest not in seen:
        return None
    fixed, period = digits[: seen[rest]], digits[seen[rest] :]
    start = [(str(whole), "digits"), (pen.point, "point")]
    head = start + [(fixed, "digits")] * bool(fixed)
    shown = [
        *start,
        (
            fixed + period * pen.rng.randint(2 if len(period) > 1 else 3, 4 if len(period) < 3 else 2),
            "digits",
        ),
    ]
    dotted = [[("\\dot", "overline"), *_in_braces(digit)] for digit in (period[0], period[-1])]
    styles = [
        [*head, ("(", "open"), (period, "digits"), (")", "close")],
        [*head, ("[", "left_square"), (period, "digits"), ("]", "right_square")],
        [
            *head,
            (pen.rng.choice(("\\overline", "\\overline", "\\bar", "\\underline")), "overline"),
            *_in_braces(period),
        ],
        [*head, ("".join(digit + "\u0305" for digit in period), "digits")],
        [*shown, *[SPACE] * pen.chance(0.1), *pen.sign("dots")],
        [*shown, *pen.sign("dots")],
    ]
    if len(period) == 1:
        styles += [[*head, *dotted[0]], [*head, (period + "\u0307", "digits")]]
        styles.append([*head, ("\\bar", "overline"), (period, "digits")])
    elif not fixed:
        styles.append([*head, *dotted[0], *[(period[1:-1], "digits")] * (len(period) > 2), *dotted[1]])
    if value.denominator <= 12:
        said = pen.chance(0.3) and digits[-1] != "0" and in_words(pen, Fraction(f"{whole}.{digits}"))
        styles.append(suffixed("recurring", said or [*start, (digits, "digits")], pen.say("recurring")))
    return pen.rng.choice(styles)


def _in_braces(digits: str) -> Marks:
    return [("{", "open"), (digits, "digits"), ("}", "close")]


def raise_to(pen: Pen, base: Marks, exponent: int) -> Marks:
    if pen.chance(0.85 if last_of(base)[0].isalpha() else 0.15):
        if exponent in (2, 3) and pen.chance(0.6):
            name = "squared" if exponent == 2 else "cubed"
            return suffixed(name, base, pen.say(name))
        if pen.language == "en" and exponent > 1 and pen.chance(0.3):
            rank = (
                pen.rank(exponent)
                if pen.chance(0.7)
                else suffixed("nth", pen.digits(str(exponent)), pen.say("nth"), gap=False)
            )
            words = parse_phrase(pen.rng.choice(("to the", "to the", "raised to the")))
            return joined("power", spaced(base, words, rank, parse_phrase("power") * pen.chance(0.5)))
        said = pen.whole(abs(exponent), 0.5)
        minus = pen.say("negative") if said[0][0].isalpha() or pen.chance(0.5) else pen.sign("minus")
        said = prefixed("negative", minus, said, gap=minus[0][0].isalpha()) if exponent < 0 else said
        return infixed("power", base, pen.say("power"), said)
    if pen.chance(0.3):
        return joined("raised", [*base, (str(exponent).translate(RAISED), "digits")])
    written = [(str(abs(exponent)), "digits")]
    if exponent < 0:
        written = prefixed("negative", [(pen.rng.choice("---−"), "minus")], written, gap=False)
    elif pen.chance(0.03):
        written = prefixed("same", [("+", "plus")], written, gap=False)
    written = pen.rng.choice((written, written, written, pen.braced(written), pen.bracketed(written)))
    return joined(
        "power",
        spaced(base, pen.sign("power"), written)
        if pen.chance(0.1)
        else [*base, *pen.sign("power"), *written],
    )


def root_of(pen: Pen, inner: Marks, degree: int) -> Marks:
    """In signs, of degree 2 or 3."""
    style = pen.rng.random()
    bracketed = joined("bracketed", [("(", "open"), *inner, (")", "close")], 1, 1)
    if style < 0.5:
        bare = inner if all(tag in ("digits", "point") for _, tag in inner) else bracketed
        return (
            prefixed("root", [("√", "root")], bare, False)
            if degree == 2
            else prefixed("cube_root", [("∛", "cube_root")], bare, False)
        )
    if degree == 3:
        index = parse_phrase("\\sqrt:root~[:left_square~3:digits~]:right_square")
        return joined("nth_root", [*index, *pen.braced(inner)], lead=2)
    return (
        prefixed("root", [("\\sqrt", "root")], pen.braced(inner), False)
        if style < 0.85
        else prefixed("root", [("sqrt", WORD)], bracketed, False)
    )


def with_exponent(pen: Pen, value: Fraction) -> Marks | None:
    """`1.75e2`, or a power such as `2³`."""
    for exponent in (6, 5, 4, 3, 2):
        base = Fraction(*(round(term ** (1 / exponent)) for term in value.as_integer_ratio()))
        if base**exponent == value and base > 0 and pen.chance(0.8):
            if base.numerator == 1 and pen.chance(0.6):
                base, exponent = 1 / base, -exponent
            written = pen.whole(int(base), 0.25) if base.denominator == 1 else in_digits(pen, base)
            return raise_to(pen, written or pen.bracketed(with_bar(pen, base)), exponent)
    parts = scientific_parts(pen, value)
    if not parts:
        return None
    mantissa, exponent = parts
    sign = [("-", "minus")] if exponent < 0 else [("+", "plus")] * pen.chance(0.3)
    digits = str(abs(exponent)).zfill(pen.rng.choice((1, 1, 2)))
    return [*mantissa, (pen.rng.choice("eE"), "exponent"), *sign, (digits, "digits")]


def scientific_parts(pen: Pen, value: Fraction) -> tuple[Marks, int] | None:
    number = _decimal(value)
    if not number or not value:
        return None
    digits = (number.whole + number.decimals).lstrip("0")
    return pen.digits(digits[0], digits[1:].rstrip("0")), len(digits) - 1 - len(number.decimals)


# Each form with its weight. Those in `OPERANDS` hold together inside a calculation.
OPERANDS: dict[Form, float] = {
    in_digits: 9,
    with_bar: 5,
    in_words: 2.5,
    spoken_fraction: 1.5,
    mixed: 1,
    percentage: 0.4,
    with_exponent: 0.4,
    repeating: 0.3,
    with_scale: 0.4,
    part_of_unit: 0.2,
}
NUMBERS: dict[Form, float] = {
    in_digits: 3,
    with_bar: 2,
    in_words: 4,
    spoken_fraction: 4,
    with_over: 0.8,
    mixed: 4,
    by_place: 1.5,
    with_scale: 2,
    part_of_unit: 1.5,
    in_hundreds: 0.5,
    percentage: 1.7,
    with_exponent: 1,
    repeating: 2.5,
}
