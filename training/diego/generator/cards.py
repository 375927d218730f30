"""Seeded cards and pairs whose values are known by construction, with no judge in the loop."""

import re
import zlib
from collections.abc import Collection, Iterator
from fractions import Fraction
from math import floor
from random import Random
from typing import Literal

from emptyseat.data.diego.pair_files import Pair
from emptyseat.engine.diego.expression import MAX_LENGTH, Interval, Value, decimal, fraction, same_family
from emptyseat.engine.diego.misconceptions import mistakes
from emptyseat.engine.diego.notation import LOCALES
from emptyseat.models.diego.reader.tags import DENOMINATORS
from emptyseat.training.diego.generator import number_forms as forms
from emptyseat.training.diego.generator import school_sums
from emptyseat.training.diego.generator.calculations import constructed
from emptyseat.training.diego.generator.card_forms import interval, wrapped, write_card
from emptyseat.training.diego.generator.constructions import CONSTRUCTIONS, Construction, around, written
from emptyseat.training.diego.generator.marks import Marks, infixed, joined, without_joins
from emptyseat.training.diego.generator.no_numbers import no_number
from emptyseat.training.diego.generator.number_forms import Form
from emptyseat.training.diego.generator.pen import Pen
from emptyseat.training.diego.generator.slips import with_slips

Split = Literal["train", "validation", "test"]
# No number on a training card has more digits than this.
MOST_DIGITS = 15
_TEST_SLIPS = 0.15
_PHRASES = [one for one in CONSTRUCTIONS.values() if one.weight]
_CONTRACTED = {"de le ": "du ", "de les ": "des ", "à le ": "au ", "à le-": "au-", "à les ": "aux "}
_ELISION = re.compile(r"\b(l|d|j|qu)(?:e|(?<=l)a) (?=[aeéiou](?!nz))")
_CONTRACTION = re.compile(rf"\b(?:{'|'.join(_CONTRACTED)})")


def split_of(value: Fraction) -> Split:
    """One family in ten is kept for validation and one for tests, but never the simplest, such as 1/2."""
    if max(abs(value.numerator), value.denominator) <= 4:
        return "train"
    splits: dict[int, Split] = {0: "validation", 1: "test"}
    return splits.get(zlib.crc32(str(abs(value)).encode()) % 10, "train")


def text_of(marks: Marks) -> str:
    """As French is written: `du`, `l'opposé`."""
    text = _ELISION.sub(r"\1'", "".join(text for text, _ in marks))
    return _CONTRACTION.sub(lambda found: _CONTRACTED[found[0]], text)


def training_cards(rng: Random, left_out: Collection[str] = ()) -> Iterator[tuple[Marks, Pen]]:
    """With no slips, and none of the constructions that are `left_out`."""
    kinds, weights = list(_TRAINING_CARDS), list(_TRAINING_CARDS.values())
    while True:
        pen = Pen(rng, rng.choice(LOCALES), doubtful=True, left_out=frozenset(left_out))
        if marks := rng.choices(kinds, weights)[0](pen):
            yield marks, pen


def _any_card(pen: Pen) -> Marks:
    return write_card(pen, _family(pen.rng, "train"))


def _any_interval(pen: Pen) -> Marks:
    span = _interval_by(_family(pen.rng, "train"), pen.rng, True)
    closed = (pen.chance(0.5), pen.chance(0.5)) if pen.chance(0.25) else (False, False)
    return wrapped(pen, interval(pen, Interval(span.low, span.high, *closed)), is_interval=True)


def _any_phrase(pen: Pen) -> Marks | None:
    """Rare constructions come more often than among cards, so that each is met often enough."""
    (construction,) = pen.rng.choices(_PHRASES, [one.weight**0.6 for one in _PHRASES])
    found = None if construction.name in pen.left_out else _phrase(pen, construction)
    return found and wrapped(pen, found[0])


def _phrase(
    pen: Pen, construction: Construction, part: Split | None = "train"
) -> tuple[Marks, Fraction] | None:
    """On the small numbers that a class would use."""
    pen.signs_only = False
    for _ in range(30 * bool(construction.phrases(pen.language))):
        rng, value = pen.rng, Fraction(pen.rng.randint(1, pen.rng.choice((9, 12, 30, 100))))
        value = rng.choice(
            (value, value, value, value, value / rng.choice((2, 3, 4, 10, 40, 100)), _value(rng))
        )
        value = value ** rng.choice((2, 3)) if value < 13 and pen.chance(0.1) else value
        if part in (None, split_of(value)) and (marks := constructed(pen, construction, value)):
            return marks, value
    return None


def _near_another_form(pen: Pen) -> Marks | None:
    """`(1,5)` is no interval in French, and `3×5 million` is a product like any other."""
    if pen.chance(0.5):  # only the locale tells what `mil`, `billions` and `trillion` are
        pen.language = pen.dialect = pen.locale
        count = Fraction(pen.rng.choice((2, 2, 1, 3, 2 * pen.rng.randint(2, 20), pen.rng.randint(2, 200))), 2)
        value = count * 10 ** pen.rng.choice((3, 3, 6, 9, 9, 12, 12))
        scaled = forms.with_scale(pen, value)
        if scaled and split_of(value) != "train":  # `a trillion` is then met in a sum, of another family
            return around(pen, "plus", *pen.rng.sample([scaled, pen.whole(pen.rng.randint(1, 99), 0.5)], 2))
        return scaled
    if pen.chance(0.3):  # `cent soixante et onze centièmes`
        top = 100 * pen.rng.randint(0, 9) + pen.rng.choice((21, 31, 41, 51, 61, 71, 71))
        return forms.spoken_fraction(pen, Fraction(top, pen.rng.choice((20, 100, 100, 1000))))
    if pen.chance(0.6):
        decimal = forms.in_digits(pen, Fraction(pen.rng.randint(1, 999), pen.rng.choice((10, 10, 100))))
        return pen.bracketed(decimal) if decimal and (pen.point == "." or pen.locale == "fr") else None
    factor = forms.in_digits(pen, Fraction(pen.rng.randint(2, 12)))
    scaled = forms.with_scale(pen, Fraction(pen.rng.randint(2, 99) * 10 ** pen.rng.choice((3, 6, 9))))
    return factor and scaled and joined("times", [*factor, (pen.rng.choice("××*"), "times"), *scaled])


def _of_two_values(pen: Pen) -> Marks | None:
    """Each reading is met, and the usual one more often: `cent trois quarts`, `divide 4 into 20`."""
    rng, is_usual = pen.rng, pen.chance(0.7)
    if pen.language == "en" and pen.chance(0.4):
        small = rng.randint(2, 12)
        first, second = (pen.whole(count, 0.3) for count in (small * rng.randint(1, 12), small))
        if is_usual:
            words = ["divide", "A", "into", "B"]
            return written(pen, "cut_in", words, lambda index, _: (first, second)[index])
        return around(pen, "long division", first, second)
    whole, bottom = 100 * rng.choice((1, 1, rng.randint(2, 9), 10)), rng.choice((3, 4, 4, 5, 8))
    top = rng.randint(2, bottom - 1)
    name = pen.denominator(bottom, plural=True)
    if is_usual:
        return infixed("counted", pen.cardinal(whole + top), [], name)
    return infixed("gathered", pen.cardinal(whole), [], infixed("counted", pen.cardinal(top), [], name))


def _drill(pen: Pen) -> Marks | None:
    """Words and forms that are rare among cards, so that each is met often enough."""
    rng = pen.rng
    bottom = rng.choice(
        (*DENOMINATORS.values(), rng.randint(21, 199), rng.randint(21, 99), 21, 31, 32, 10**4, 10**5)
    )
    small = Fraction(rng.randint(1, 4), rng.choice((2, 2, 4, 4, rng.randint(2, 10))))
    drills: dict[tuple[Form, Fraction], float] = {
        (forms.spoken_fraction, Fraction(rng.choice((1, 1, 3, 7, 11, rng.randint(1, 130))), bottom)): 8,
        (forms.spoken_fraction, Fraction(rng.randint(101, 999), rng.choice((5, 7, 100, 1000)))): 1.5,
        (forms.in_words, Fraction(rng.randrange(rng.choice((21, 100, 10**4, 10**7, 10**13))))): 5,
        (forms.repeating, Fraction(rng.randint(1, 30), rng.choice((3, 6, 7, 9, 11, 12, 33, 99)))): 2,
        (forms.with_exponent, Fraction(rng.randint(2, 12)) ** rng.choice((2, 2, 3, 3, 4, 5))): 1.5,
        (forms.by_place, Fraction(rng.randint(1, 10 ** rng.randint(2, 7)), rng.choice((1, 1, 10, 100)))): 3.5,
        (forms.with_scale, Fraction(rng.randint(1, 9) * rng.choice((12, 10**3, 10**6, 10**9, 10**12)), 2)): 1,
        (forms.with_scale, Fraction(rng.randint(1, 999) * 10 ** rng.randint(3, 10))): 1.5,
        (forms.in_hundreds, Fraction(rng.randint(1, 9999) * rng.choice((1, 100, 10**5)))): 0.7,
        (forms.mixed, rng.randint(1, rng.choice((9, 9, 30))) * rng.choice((1, 10, 100, 1000)) + small): 2.5,
        (forms.percentage, Fraction(rng.choice((1, 2, 2, 3)), 400)): 0.5,
        (forms.with_over, Fraction(rng.randrange(10 ** rng.randint(2, 8)), rng.randint(2, 100))): 1,
        (forms.part_of_unit, (rng.randint(0, 9) + small % 1) * rng.choice(forms.UNITS)): 5,
    }
    ((form, value),) = rng.choices(list(drills), list(drills.values()))
    return form(pen, value)


_TRAINING_CARDS = {
    _any_card: 30.0,
    _any_phrase: 40,
    school_sums.nested: 4,
    school_sums.lots_and_more: 0.5,
    school_sums.in_units: 0.5,
    _drill: 22,
    _near_another_form: 4.5,
    _of_two_values: 0.6,
    school_sums.school_sum: 4.5,
    school_sums.short_sum: 2.5,
    school_sums.open_ended: 5,
    _any_interval: 6,
    school_sums.shared_unit: 1.5,
    school_sums.power_in_words: 1.5,
    school_sums.no_phrase: 1,
    school_sums.after_million: 0.5,
}


def generated_phrases(
    seed: int, count: int, constructions: Collection[str] = (), left_out: Collection[str] = ()
) -> list[tuple[str, str, Fraction]]:
    """Classroom phrases with no slips, as text, locale and value. Each construction comes in turn."""
    rng, names = Random(f"phrases {seed}"), sorted(constructions) or [one.name for one in _PHRASES]
    cards: list[tuple[str, str, Fraction]] = []
    while len(cards) < count:
        pen = Pen(rng, rng.choice(LOCALES), left_out=frozenset(left_out))
        found = _phrase(pen, CONSTRUCTIONS[names[len(cards) % len(names)]], None)
        if found and len(text := text_of(found[0])) <= MAX_LENGTH:
            cards.append((text, pen.locale, found[1]))
    return cards


def generated_pairs(seed: int, count: int, part: Split = "test", long: bool = False) -> list[Pair]:
    """Half are of one family and half are near misses. `long` gives numbers of twice `MOST_DIGITS` digits.

    Test pairs leave out the cards that have two values. Validation pairs keep them, to calibrate on.
    """
    rng = Random(f"{part} {seed}")
    pairs: list[Pair] = []
    while len(pairs) < count:
        same, locale = len(pairs) % 2 == 0, rng.choice(LOCALES)
        value = _long_family(rng) if long else _family(rng, part)
        other: Value = value if same else _near_miss(value, rng)
        if rng.random() < 0.08:
            other = _interval_by(value, rng, same)
        pens = [Pen(rng, locale, doubtful=part != "test") for _ in range(2)]
        cards = [
            text_of(with_slips(without_joins(write_card(pen, worth)), pen, _TEST_SLIPS))
            for pen, worth in zip(pens, (value, other), strict=True)
        ]
        rng.shuffle(cards)
        if same_family(value, other) == same and cards[0] != cards[1] and max(map(len, cards)) <= MAX_LENGTH:
            pairs.append(
                Pair(cards[0], cards[1], same, locale, "same" if same else "near miss", len(pairs) + 1)
            )
    return pairs


def generated_refusals(seed: int, count: int, part: Split = "test") -> list[tuple[str, str]]:
    """Texts that are no number, each with its locale."""
    rng = Random(f"refuse {part} {seed}")
    pens = [Pen(rng, rng.choice(LOCALES)) for _ in range(count)]
    cards = [(write_card(pen, _family(rng, part)), write_card(pen, _family(rng, part)), pen) for pen in pens]
    return [
        (text_of(no_number(pen, without_joins(first), without_joins(second))), pen.locale)
        for first, second, pen in cards
    ]


def _family(rng: Random, part: Split) -> Fraction:
    while split_of(value := _value(rng)) != part:
        pass
    return value


def _value(rng: Random) -> Fraction:
    style = rng.random()
    if style < 0.12:
        value = Fraction(rng.randint(0, rng.choice((12, 20, 100, 100, 1000))))
    elif style < 0.22:
        value = Fraction(rng.randrange(10 ** rng.choice((3, 3, 4, 4, 5, 6, 7, 9))))
    elif style < 0.3:
        value = Fraction(
            rng.randint(1, rng.choice((9, 30, 999))) * 5 * 10 ** rng.randint(1, 11) // rng.choice((1, 5))
        )
    elif style < 0.33:
        value = Fraction(rng.randint(2, 12), rng.choice((1, 1, 1, 2, 10))) ** rng.choice((2, 2, 3, 4, -1, -2))
    elif style < 0.35:
        value = Fraction(6 * rng.randint(1, 12))
    elif style < 0.58:
        value = Fraction(
            rng.randrange(10 ** rng.choice((1, 2, 2, 3, 3, 4, 5, 7))),
            10 ** rng.choice((1, 1, 2, 2, 2, 3, 3, 4, 6)),
        )
    else:
        bottom = rng.choice(
            (
                2,
                2,
                3,
                3,
                4,
                4,
                5,
                8,
                rng.randint(5, 12),
                rng.randint(5, 20),
                rng.randint(13, 99),
                10 * rng.randint(2, 12),
            )
        )
        value = Fraction(rng.randint(1, bottom * rng.choice((1, 1, 3, 3, 10, 120))), bottom)
    return -value if rng.random() < 0.1 else value


def _long_family(rng: Random) -> Fraction:
    digits = rng.randrange(10 ** (2 * MOST_DIGITS - 2), 10 ** (2 * MOST_DIGITS - 1)) * 10 + rng.choice(
        (1, 3, 7, 9)
    )
    return Fraction(
        digits, rng.choice((1, 1, 10 ** rng.randint(1, 2 * MOST_DIGITS), 100, rng.randint(2, 99)))
    )


def _near_miss(value: Fraction, rng: Random) -> Fraction:
    """A last digit off by one, a rounding, a shifted point, or what a misconception makes of the value."""
    top, bottom = value.as_integer_ratio()
    places = next((places for places in range(40) if 10**places % bottom == 0), rng.randint(2, 6))
    step = Fraction(1, 10**places)
    misses = [
        round(value / step) * step + rng.choice((-1, 0, 1)) * step,
        value + step,
        value * 10,
        value / 10,
    ]
    misses += [
        Fraction(top + rng.choice((-1, 1)), bottom),
        Fraction(top, bottom + 1),
        round(value, max(places - 1, 0)),
    ]
    for tree in (fraction(top, bottom), decimal(value)):
        misses += [slip.value for slip in mistakes(tree) if isinstance(slip.value, Fraction)] if tree else []
    return rng.choice([miss for miss in misses if miss != value])


def _interval_by(value: Fraction, rng: Random, holding: bool) -> Interval:
    step = Fraction(1, rng.choice((1, 1, 1, 1, 2, 4, 10, 10, 100)))
    low = floor(value / step) * step
    if holding == (low == value):
        low += -step if holding else step
    closed = [rng.random() < 0.08 for _ in range(2)]
    return Interval(low, low + step * (2 if low + step == value else 1), *closed)
