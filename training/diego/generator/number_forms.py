"""The ways that people write a number that is not negative. A form gives None for a value it cannot show."""

import unicodedata
from collections.abc import Callable
from fractions import Fraction

from emptyseat.engine.diego.expression import Number, decimal
from emptyseat.models.diego.reader.lexicon import ABBREVIATIONS, NUMBER_WORDS, SPACE, Marks, parse_phrase
from emptyseat.training.diego.generator.pen import HYPHEN, LARGEST_SPELLED, Pen, spaced

Form = Callable[[Pen, Fraction], Marks | None]
RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_VULGAR = {unicodedata.normalize("NFKC", sign).replace("⁄", "/"): sign for sign in "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"}
_SPOKEN_POWERS = (10**3, 10**4, 10**5, 10**6, 10**9, 10**12)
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
        return spaced(whole, pen.say("point"), [(number.decimals, "digits")])
    groups = (
        [*number.decimals] if one_by_one else [*"0" * (len(number.decimals) - len(significant)), significant]
    )
    nought = [(pen.rng.choice(("oh", "oh", "o")), "n0")] if pen.language == "en" and pen.chance(0.3) else None
    said = [nought if nought and group == "0" else pen.cardinal(int(group)) for group in groups]
    if any(group[0][1] == "a" for group in said):
        return None
    return spaced(nought if nought and number.whole == "0" else whole, pen.say("point"), *said)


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
            return [*pen.sign("frac"), *[SPACE] * pen.chance(0.2), (f"{top}{bottom}", "digits")]
        return [*pen.sign("frac"), *pen.braced(above), *[SPACE] * pen.chance(0.05), *pen.braced(below)]
    if style > 0.79 and not mixed:
        return pen.braced(spaced(above, [("\\over", "over")], below))
    if style > 0.78:
        return [*above, ("\\", "bar"), *below]
    gap = [SPACE] if pen.chance(0.1) else []
    return [*above, *gap, *pen.sign("bar"), *gap, *below, *(pen.say("suffix") if pen.chance(0.02) else [])]


def with_over(pen: Pen, value: Fraction) -> Marks:
    top, bottom = _terms(pen, value)
    in_words = pen.rng.choice((0, 1, 1, 0.5))
    return spaced(pen.whole(top, in_words), pen.say("over"), pen.whole(bottom, in_words))


def spoken_fraction(pen: Pen, value: Fraction, top_in_words: float = 0.75) -> Marks | None:
    top, bottom = _terms(pen, value)
    if top > LARGEST_SPELLED or (bottom > 1000 and bottom not in _SPOKEN_POWERS):
        return None
    count = pen.whole(top, top_in_words)
    if top > bottom and any(tag == "join" for _, tag in count) and (pen.language == "en" or bottom == 3):
        return None  # `a hundred and three quarters` is a mixed number
    if top == 1 and pen.language == "en" and pen.chance(0.4):
        count = [("an" if bottom in (8, 11, 18) else "a", "a")]
    if bottom > 4 and count[0][1] != "digits" and pen.chance(0.03):
        return spaced(count, [(str(bottom), "digits"), *pen.say("nth")])
    name = pen.denominator(bottom, top > 1)
    tied = len(name) == 1 and top < 20 and count[-1][1] != "dix" and pen.chance(0.2)
    return [*count, HYPHEN if tied else SPACE, *name]


def mixed(pen: Pen, value: Fraction) -> Marks | None:
    whole, part = divmod(value, 1)
    if not whole or not part:
        return None
    if pen.chance(0.5):
        fraction = with_bar(pen, part, mixed=True)
        if pen.chance(0.15) or (len(fraction[0][0]) == 3 and not pen.doubtful):
            return spaced(pen.whole(whole, 0.2), pen.say("and"), fraction)
        gap = [SPACE] if fraction[0][0].isdecimal() or pen.chance(0.4) else []
        return [(str(whole), "digits"), *gap, *fraction]
    count = pen.whole(whole, 0.8)
    if part == Fraction(1, 2) and whole < 10**6 and pen.chance(0.6):
        marks = spaced(
            count, pen.say("and"), [("a", "a")] * (pen.language == "en" and pen.chance(0.9)), pen.say("half")
        )
        return (
            [HYPHEN if mark == SPACE else mark for mark in marks]
            if whole < 20 and pen.chance(0.15)
            else marks
        )
    if part == Fraction(1, 4) and pen.language == "fr" and pen.chance(0.3):
        return spaced(count, pen.say("and"), [("quart", "quarter")])
    said = with_over(pen, part) if pen.chance(0.08) else spoken_fraction(pen, part, 0.85)
    if not said or (part == Fraction(1, 2) and whole >= 10**6):
        return None
    joint = (
        []
        if whole < 10 and part.denominator < 9 and len(said) == 3 and said[0][1] != "a" and pen.chance(0.2)
        else pen.say("and")
    )
    return spaced(count, joint, said)


def by_place(pen: Pen, value: Fraction) -> Marks | None:
    """`2 dizaines, 3 unités et 5 centièmes`."""
    number = _decimal(value)
    if not number or not 0 < value < 10**6 or len(number.decimals) > 3:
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
    terms = [
        spaced(pen.whole(count, words), _place_name(pen, power, count, words == 0))
        for count, power in counts
        if count or (power == 0 and pen.chance(0.2))
    ]
    joint = pen.rng.choice(
        ([SPACE], [(",", "and"), SPACE], [SPACE, ("+", "plus"), SPACE], [SPACE, *pen.say("and"), SPACE])
    )
    marks = terms[0]
    for term in terms[1:]:
        is_last = term is terms[-1] and joint[-2:-1] != [("+", "plus")] and pen.chance(0.7)
        marks = spaced(marks, pen.say("and"), term) if is_last else [*marks, *joint, *term]
    return marks


def _place_name(pen: Pen, power: int, count: int, after_digits: bool) -> Marks:
    if power < 0:
        return pen.denominator(10**-power, count > 1)
    unit = 10 ** (power % 3 if power > 3 else power)
    if pen.language == "en" and (power > 3 or (count == 1 and after_digits and pen.chance(0.8))):
        name = [(_ENGLISH_PLACES[unit], f"u{unit}")]
    else:
        name = pen.say(f"unit {unit}")
    return spaced(name, pen.say("of thousands")) if power > 3 else name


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
    return spaced(pen.whole(count, in_words), [name], joint, pen.whole(rest, 2 * in_words) if rest else [])


def with_scale(pen: Pen, value: Fraction) -> Marks | None:
    """`2,5 millions`, `3k`, `un million et demi`, `half a dozen`."""
    scales = [scale for scale in (12, 10**3, 10**6, 10**9, 10**12) if scale / 2 <= value < 999 * scale]
    scale = scales[-1] if scales else 0
    count = value / scale if scale else value
    if not scale or (2 if scale == 12 else 1000) % count.denominator:
        return None
    if scale >= 10**9 and pen.language != pen.locale:
        return None  # only the locale tells a French `billion` from an English one
    names = [word for word, tag in NUMBER_WORDS[pen.language].items() if tag == f"n{scale}"]
    if pen.language != pen.locale and "mil" in names:
        names.remove("mil")
    elif pen.language == pen.locale == "en" and scale == 10**6 and pen.chance(0.1):
        names = ["mil"]
    name = pen.say("unit 12") if scale == 12 else [(pen.rng.choice(names), f"n{scale}")]
    french, whole = pen.language == "fr", int(count)
    if scale == 10**9 and (1000 * count).denominator == 1 and pen.chance(0.1):
        return spaced(pen.digits(str(1000 * count)), [("million", "n1000000")])
    if count.denominator in (2, 4) and scale >= 10**6 and pen.chance(0.15):
        part = [
            (str(count.numerator % count.denominator), "digits"),
            ("/", "bar"),
            (str(count.denominator), "digits"),
        ]
        return spaced([(str(whole), "digits")] * bool(whole), part, name)
    if count == Fraction(1, 2):
        half = pen.rng.choice(
            ("un:n1 demi:half", "une:n1 demi:half", "demi:half")
            if french
            else ("half:half a:a", "a:a half:half", "half:half")
        )
        return [*parse_phrase(half), HYPHEN if french and pen.chance(0.7) else SPACE, *name]
    said = [("a", "a")] if whole == 1 and not french and pen.chance(0.5) else pen.whole(whole, 0.7)
    if count.denominator == 2 and scale != 1000 and (scale == 12 or pen.chance(0.5)):
        half_more = parse_phrase(
            pen.rng.choice(("et:and demi:half", "et:and demie:half")) if french else "and:and a:a half:half"
        )
        return (
            spaced(said, name, half_more)
            if french or said[0][1] == "a" or pen.chance(0.4)
            else spaced(said, half_more, name)
        )
    if scale == 12:
        return spaced(said, name) if whole < 100 else None
    if count > 1 and scale <= 10**6 and (rest := int(count % 1 * 1000)) and pen.chance(0.15):
        thousands = [("mille" if french else "thousand", "n1000")] * (scale > 1000)
        return spaced(pen.whole(whole, 0), name, pen.whole(rest, 0), thousands)
    number = _decimal(count)
    assert number
    digits = pen.digits(number.whole, number.decimals)
    if scale in ABBREVIATIONS and pen.chance(0.25):
        return [*digits, *pen.gap, (pen.rng.choice(ABBREVIATIONS[scale]), f"n{scale}")]
    return spaced((pen.chance(0.3) and in_words(pen, count)) or digits, name)


def percentage(pen: Pen, value: Fraction) -> Marks | None:
    per_mille = pen.chance(0.08)
    count = value * (1000 if per_mille else 100)
    marks = pen.rng.choice((in_digits, in_digits, in_digits, in_digits, in_words, in_words, mixed))(
        pen, count
    )
    if not marks:
        return None
    if pen.chance(0.8 if marks[-1][0].isalpha() else 0.2):
        return spaced(marks, pen.say("permille" if per_mille else "percent"))
    if pen.chance(0.03):
        said = pen.rng.choice((pen.sign("percent"), pen.say("percent")))
        if not per_mille:
            return [*marks, ("\\text", "skip"), ("{", "skip"), *pen.gap, *said, ("}", "skip")]
    gap = [("\\,", "")] if pen.chance(0.03) else pen.gap
    return [*marks, *gap, *([("‰", "permille")] if per_mille else pen.sign("percent"))]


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
    dotted = [[("\\dot", "overline"), *pen.braced([(digit, "digits")])] for digit in (period[0], period[-1])]
    styles = [
        [*head, ("(", "open"), (period, "digits"), (")", "close")],
        [*head, ("[", "left_square"), (period, "digits"), ("]", "right_square")],
        [
            *head,
            (pen.rng.choice(("\\overline", "\\overline", "\\bar", "\\underline")), "overline"),
            *pen.braced([(period, "digits")]),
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
        styles.append(spaced([*start, (digits, "digits")], pen.say("recurring")))
    return pen.rng.choice(styles)


def raise_to(pen: Pen, base: Marks, exponent: int) -> Marks:
    minus = [(pen.rng.choice("---−"), "minus")] if exponent < 0 else [("+", "plus")] * pen.chance(0.03)
    if pen.chance(0.85 if base[-1][0].isalpha() else 0.15):
        if exponent in (2, 3) and pen.chance(0.6):
            return spaced(base, pen.say("squared" if exponent == 2 else "cubed"))
        if pen.language == "en" and exponent > 1 and pen.chance(0.3):
            rank = pen.rank(exponent) if pen.chance(0.7) else [(str(exponent), "digits"), *pen.say("nth")]
            return spaced(base, parse_phrase("to:power the"), rank, [("power", "skip")] * pen.chance(0.5))
        return spaced(
            base, pen.say("power"), pen.say("negative") * (exponent < 0), pen.whole(abs(exponent), 0.5)
        )
    if pen.chance(0.3):
        return [*base, (str(exponent).translate(RAISED), "digits")]
    written = [*minus, (str(abs(exponent)), "digits")]
    written = pen.rng.choice((written, written, written, pen.braced(written), pen.bracketed(written)))
    return (
        spaced(base, pen.sign("power"), written) if pen.chance(0.1) else [*base, *pen.sign("power"), *written]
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
}
NUMBERS: dict[Form, float] = {
    in_digits: 3,
    with_bar: 2,
    in_words: 4,
    spoken_fraction: 4,
    with_over: 0.8,
    mixed: 4,
    by_place: 1.5,
    with_scale: 2.5,
    in_hundreds: 0.5,
    percentage: 1.7,
    with_exponent: 1,
    repeating: 2.5,
}
