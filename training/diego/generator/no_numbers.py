"""Text that must be refused. At least one of its pieces is tagged unknown."""

from collections.abc import Callable, Sequence

from emptyseat.models.diego.reader.lexicon import LOOK_ALIKES, SIGNS
from emptyseat.models.diego.reader.pieces import normalise
from emptyseat.training.diego.generator.marks import SPACE, WORDS, Marks, spaced, without_joins
from emptyseat.training.diego.generator.other_words import other_words
from emptyseat.training.diego.generator.pen import Pen

_REFUSED = WORDS["refused"]
_KNOWN_SIGNS = "".join(sign for signs in SIGNS.values() for sign in signs) + "‰√∛’«»“”⁺⁻|"
_SCRIPTS = ((0x21, 0x17F), (0x370, 0x4FF), (0x2010, 0x2BFF), (0x4E00, 0x4FFF), (0x1F300, 0x1F6FF))
_OTHER_SIGNS = [
    char
    for start, end in _SCRIPTS
    for char in map(chr, range(start, end))
    if char.isprintable() and not (char.isnumeric() or normalise(char).isascii() or char in _KNOWN_SIGNS)
]


def no_number(pen: Pen, card: Marks, second: Marks) -> Marks:
    """Made from two good cards."""
    while True:
        (spoil,) = pen.rng.choices(list(_SPOILERS), list(_SPOILERS.values()))
        if marks := spoil(pen, card, second):
            return without_joins(marks)


def _unknown(pen: Pen, texts: Sequence[str]) -> Marks:
    return [(pen.rng.choice(texts), "unknown")]


def _word(pen: Pen) -> Marks:
    word = other_words().draw(pen.rng)
    return [(word.capitalize() if pen.chance(0.1) else word, "unknown")]


def _digits(pen: Pen, low: int = 1, high: int = 12, width: int = 1) -> Marks:
    return [(str(pen.rng.randint(low, high)).zfill(width), "digits")]


def _often_short(pen: Pen, card: Marks) -> Marks:
    return without_joins(pen.whole(pen.rng.randint(1, 30), 0.4)) if pen.chance(0.6) else card


def _prose(pen: Pen, card: Marks, second: Marks) -> Marks:
    words = [_word(pen) for _ in range(pen.rng.choice((1, 1, 1, 2, 4)))]
    return spaced(pen.say("the") * pen.chance(0.2), *words)


def _look_alike(pen: Pen, card: Marks, second: Marks) -> Marks:
    """Alone, `for` is a word of its own, and no slip for `four`."""
    return _unknown(pen, LOOK_ALIKES)


def _word_swapped(pen: Pen, card: Marks, second: Marks) -> Marks | None:
    places = [at for at, (text, _) in enumerate(card) if text.isalpha()]
    if not places:
        return None
    at = pen.rng.choice(places)
    return [*card[:at], *_word(pen), *card[at + 1 :]]


def _word_added(pen: Pen, card: Marks, second: Marks) -> Marks:
    card, word = _often_short(pen, card), _word(pen)
    return spaced(*pen.rng.choice(((card, word), (card, word), (word, card), (card, word, second))))


def _with_unit(pen: Pen, card: Marks, second: Marks) -> Marks:
    card = _often_short(pen, card)
    return [*card, *([SPACE] if card[-1][0][-1].isalpha() else pen.gap), *_unknown(pen, _REFUSED["units"])]


def _hedged(pen: Pen, card: Marks, second: Marks) -> Marks:
    return spaced(_unknown(pen, _REFUSED["hedges"]), _often_short(pen, card))


def _symbol(pen: Pen, card: Marks, second: Marks) -> Marks:
    symbol, sign = _unknown(pen, _REFUSED["symbols"]), pen.sign(pen.rng.choice(("plus", "bar", "power")))
    return symbol if pen.chance(0.5) else pen.around(symbol, sign, _digits(pen))


def _stray_sign(pen: Pen, card: Marks, second: Marks) -> Marks:
    at = pen.rng.randint(0, len(card))
    sign = _unknown(pen, _OTHER_SIGNS if pen.chance(0.7) else "!#@`±π∞€°≈≠")
    return sign if pen.chance(0.1) else [*card[:at], *sign, *card[at:]]


def _sign_doubled(pen: Pen, card: Marks, second: Marks) -> Marks | None:
    places = [at for at, (text, tag) in enumerate(card) if text in ",/+^%×÷:" and tag not in ("", "skip")]
    if not places:
        return None
    at = pen.rng.choice(places)
    return [*card[:at], *[(card[at][0], "unknown")] * 2, *card[at + 1 :]]


def _sign_left_over(pen: Pen, card: Marks, second: Marks) -> Marks:
    card = _often_short(pen, card)
    sign = _unknown(pen, pen.rng.choice(("/×÷^*:", "/×÷^*:", "+-(<")))
    if sign[0][0] in "+-(<" or pen.chance(0.6):
        return [*card, *pen.gap, *sign]
    return [*sign, *pen.gap, *card]


def _equation(pen: Pen, card: Marks, second: Marks) -> Marks:
    left = _often_short(pen, card) if pen.chance(0.7) else _unknown(pen, "xyn")
    return pen.around(left, _unknown(pen, "====_?"), second)


def _algebra(pen: Pen, card: Marks, second: Marks) -> Marks:
    term = [*_digits(pen), *_unknown(pen, "xxxxXyntb")]
    return pen.around(term, pen.sign(pen.rng.choice(("plus", "minus", "minus"))), _digits(pen))


def _date_or_time(pen: Pen, card: Marks, second: Marks) -> Marks:
    year, month, day = _digits(pen, 1900, 2099), _digits(pen, 1, 12, 2), _digits(pen, 1, 31, 2)
    hours, minutes, seconds = _digits(pen, 0, 23, 2), _digits(pen, 0, 59, 2), _digits(pen, 0, 59, 2)
    mark, (first, *rest) = pen.rng.choice(
        (
            ("-", [year, month, day]),
            ("-", [day, month, year]),
            (":", [hours, minutes, seconds]),
            ("h", [hours, minutes]),
        )
    )
    return [*first, *(bit for part in rest for bit in ((mark, "unknown"), *part))]


def _list(pen: Pen, card: Marks, second: Marks) -> Marks:
    """`1,2,3`, `1.2.3`, `1..2`, `3b4`, and `3…` with nothing to carry on."""
    joint, count = pen.rng.choice(
        (
            ([(",", "unknown"), *pen.gap], pen.rng.randint(2, 3)),
            ([(".", "unknown")], pen.rng.randint(2, 3)),
            ([("..", "unknown")], 1),
            (_unknown(pen, "abcdfgmnpqrstuvwyz"), 1),
            (_unknown(pen, ("..", "...", "…")), 0),
        )
    )
    rest = [mark for _ in range(count) for mark in (*joint, *_digits(pen))]
    return [*_digits(pen), *(rest or joint)]


def _word_out_of_place(pen: Pen, card: Marks, second: Marks) -> Marks:
    """A word that is part of a number elsewhere: `5 cents`, the French `trillion`."""
    if pen.locale == "en" or pen.chance(0.4):
        return spaced(_digits(pen, 1, 99), [("cents" if pen.locale == "en" else "centimes", "unknown")])
    count = pen.rng.choice((1, 2, 3, pen.rng.randint(2, 200)))
    number = pen.digits(str(count), "5") if pen.chance(0.2) else pen.whole(count, 0.6)
    return spaced(without_joins(number), [("trillions" if count > 1 else "trillion", "unknown")])


_SPOILERS: dict[Callable[[Pen, Marks, Marks], Marks | None], float] = {
    _prose: 20,
    _look_alike: 3,
    _word_swapped: 30,
    _word_added: 22,
    _with_unit: 8,
    _hedged: 3,
    _symbol: 3,
    _stray_sign: 8,
    _sign_doubled: 4,
    _sign_left_over: 4,
    _equation: 4,
    _algebra: 4,
    _date_or_time: 2.5,
    _list: 3,
    _word_out_of_place: 2,
}
