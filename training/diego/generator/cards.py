"""Seeded cards and pairs whose values are known by construction, with no judge in the loop."""

import zlib
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import floor
from random import Random
from typing import Literal

from emptyseat.data.diego.pair_files import Pair
from emptyseat.engine.diego.expression import (
    MAX_LENGTH,
    Interval,
    Value,
    decimal,
    evaluate,
    fraction,
    same_family,
)
from emptyseat.engine.diego.misconceptions import mistakes
from emptyseat.engine.diego.notation import LOCALES
from emptyseat.engine.errors import InputError
from emptyseat.models.diego.reader.compose import compose
from emptyseat.models.diego.reader.lexicon import Marks
from emptyseat.models.diego.reader.pieces import Piece, normalise
from emptyseat.models.diego.reader.set_phrases import pieces_of
from emptyseat.models.diego.reader.tags import DENOMINATORS
from emptyseat.training.diego.generator import number_forms as forms
from emptyseat.training.diego.generator.card_forms import named, write_card
from emptyseat.training.diego.generator.no_numbers import no_number
from emptyseat.training.diego.generator.number_forms import Form
from emptyseat.training.diego.generator.pen import Pen
from emptyseat.training.diego.generator.school_sums import school_sum
from emptyseat.training.diego.generator.slips import with_slips

Split = Literal["train", "validation", "test"]
# No number on a training card has more digits than this.
MOST_DIGITS = 15
# Shares of the cards.
_TRAINING_SLIPS, _TEST_SLIPS = (0.25, 1.0), 0.15
_NO_NUMBERS, _DRILLS, _SCHOOL_SUMS = 0.25, 0.25, 0.1
_FEW_MARKS = 9


@dataclass(frozen=True, slots=True)
class TaggedCard:
    pieces: list[Piece]
    tags: list[str]
    locale: str


def split_of(value: Fraction) -> Split:
    """One family in ten is kept for validation and one for tests, but never the simplest, such as 1/2."""
    if max(abs(value.numerator), value.denominator) <= 4:
        return "train"
    splits: dict[int, Split] = {0: "validation", 1: "test"}
    return splits.get(zlib.crc32(str(abs(value)).encode()) % 10, "train")


def text_of(marks: Marks) -> str:
    return "".join(text for text, _ in marks)


def tagged(marks: Marks, locale: str) -> TaggedCard:
    texts = [normalise(text) for text, _ in marks]
    ends = list(accumulate(map(len, texts)))
    pieces = pieces_of("".join(texts))
    return TaggedCard(pieces, [marks[bisect_right(ends, piece.start)][1] for piece in pieces], locale)


def training_cards(rng: Random) -> Iterator[TaggedCard]:
    previous: Marks = [("1", "digits")]
    while True:
        pen = Pen(rng, rng.choice(LOCALES), doubtful=True)
        marks = _training_card(pen)
        # Spelling is the hardest part to learn, so a few words serve again with another slip.
        is_few_words = len(marks) <= _FEW_MARKS and any(len(text) > 2 and text.isalpha() for text, _ in marks)
        for slips in _TRAINING_SLIPS[: 1 + is_few_words]:
            if pen.chance(_NO_NUMBERS):
                card = tagged(no_number(pen, marks, previous), pen.locale)
            else:
                card = tagged(with_slips(marks, pen, slips), pen.locale)
            if longest_number(card.pieces, card.tags) <= MOST_DIGITS:
                yield card
        previous = marks


def _training_card(pen: Pen) -> Marks:
    if pen.chance(_DRILLS) and (marks := _drill(pen)):
        return marks
    if pen.chance(_SCHOOL_SUMS):
        card = tagged(marks := school_sum(pen), pen.locale)
        with suppress(InputError):
            value = evaluate(compose(card.pieces, card.tags))
            if isinstance(value, Fraction) and split_of(value) == "train":
                return marks
    value = _family(pen.rng, "train")
    return write_card(pen, _interval_by(value, pen.rng, True) if pen.chance(0.1) else value)


def _drill(pen: Pen) -> Marks | None:
    """Words and forms that are rare among cards, so that each is met often enough."""
    rng = pen.rng
    bottom = rng.choice((*DENOMINATORS.values(), rng.randint(21, 199), 21, 31, 32, 10**4, 10**5))
    drills: list[tuple[Form, Fraction]] = [
        (forms.spoken_fraction, Fraction(rng.choice((1, 1, 3, 7, 11, rng.randint(1, 130))), bottom)),
        (forms.in_words, Fraction(rng.randrange(rng.choice((21, 100))))),
        (forms.repeating, Fraction(rng.randint(1, 30), rng.choice((3, 6, 7, 9, 11, 12, 33, 99)))),
        (forms.with_exponent, Fraction(rng.randint(2, 12)) ** rng.choice((2, 2, 3, 3, 4, 5))),
        (forms.by_place, Fraction(rng.randint(1, 10 ** rng.randint(2, 6)), rng.choice((1, 1, 10, 100)))),
        (forms.with_scale, Fraction(rng.randint(1, 9) * rng.choice((12, 10**3, 10**6, 10**9, 10**12)), 2)),
        (forms.with_scale, Fraction(rng.randint(1, 999) * 10 ** rng.randint(3, 10))),
        (forms.in_hundreds, Fraction(rng.randint(1, 99) * rng.choice((100, 10**5, 10**7)))),
        (
            forms.mixed,
            rng.randint(1, 9) * rng.choice((1, 10, 100, 1000))
            + Fraction(rng.randint(1, 4), rng.randint(2, 10)),
        ),
        (named, Fraction(rng.randint(2, 5)) ** rng.choice((1, 1, 1, 2, 3))),
    ]
    ((form, value),) = rng.choices(drills, (9, 4, 2, 1.5, 1.5, 1.5, 1, 0.7, 1, 2))
    return form(pen, value) if split_of(value) == "train" else None


def longest_number(pieces: list[Piece], tags: list[str]) -> int:
    longest = size = 0
    for piece, tag in zip(pieces, tags, strict=True):
        if piece.kind == "digits" or tag in ("letter_o", "letter_l"):
            size += len(piece.text)
        elif tag not in ("point", "group", "skip"):
            size = 0
        longest = max(longest, size)
    return longest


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
            text_of(with_slips(write_card(pen, worth), pen, _TEST_SLIPS))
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
    return [(text_of(no_number(pen, first, second)), pen.locale) for first, second, pen in cards]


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
