"""What a span of a card means, once its parts are joined."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from emptyseat.engine.diego.expression import Between, Expression, Number, Tree, fraction, integer
from emptyseat.engine.errors import InputError
from emptyseat.models.diego.reader.tags import CARDINALS, DENOMINATORS, PLACES

Kind = Literal[
    # One word or sign.
    "digits",
    "decimal",
    "raised",
    "score",  # vingt, which French counts by
    "scale",  # cent, million
    "part",  # demi, tiers, quart
    "moiety",  # moitié, which is always half of something
    "ordinal",  # cinquième
    "first",  # unième, second: they end an ordinal, and are no denominator alone
    "place_name",  # dizaines
    # Quantities.
    "count",
    "said_decimal",
    "said_fraction",
    "a_fraction",  # a half
    "the_part",  # le quart
    "the_ordinal",
    "bar",  # 3/4, 3 sur 4
    "stacked",  # ¾, \frac{3}{4}
    "place",  # 3 dizaines
    "initial",  # 3 d
    "gathered",  # 2 unités et 5 centièmes
    "percent",
    # Calculations and whole cards.
    "bracketed",
    "power",
    "root",
    "quotient",
    "lots",  # 3 paquets de 10
    "result",
    "bound",
    "interval",
    "card",
]
Term = Literal["", "count", "place", "fraction"]
ONE = Fraction(1)
UNIT_NAMES = ("ordinal", "the_ordinal", "part", "the_part", "place_name", "scale")
_NO_NUMBERS = ("raised", "ordinal", "the_ordinal", "first", "place_name", "initial", "bound", "card")
_ROOM = {"dix": 10, "vingt": 10, "soixante": 20, "n80": 20} | {
    f"n{tens}": 10 for tens in (20, 30, 40, 50, 60, 70, 90)
}
_PARTS: dict[str, Kind] = {
    "half": "part",
    "tiers": "part",
    "quarter": "part",
    "d1": "first",
    "second": "first",
}


@dataclass(frozen=True, slots=True)
class Meaning:
    kind: Kind
    tree: Tree
    whole: int | None = None
    """Of a whole number, its value. Of an ordinal or a place's name, the number that it names."""
    term: Term = ""
    """What a quantity ends in, where a smaller term may follow it."""
    unit: Fraction = ONE
    """What that last term counts: 10 for `3 dizaines`, 1/4 for `trois quarts`, 1000 for `deux mille`."""
    room: int = 0
    """A number word below this may be added on: 100 after `deux cents`."""
    scales: tuple[Fraction, ...] = ()
    """The units that another number could share: 100000 and 1000 for `trois cent mille`."""
    after_and: int = 0
    """Of a number in words, what follows its last `and`: 3 for `a hundred and three`."""
    plural: bool = False
    named: bool = False
    """Whether it opens with words of its own, as `the sum of 3 and 4` does."""


def unreadable(cause: str = "its parts do not make a number") -> InputError:
    return InputError("unreadable_card", cause)


def require(condition: object) -> None:
    if not condition:
        raise unreadable()


def number(meaning: Meaning) -> Expression:
    """The tree of a span that stands as a number by itself. `dizaines` and `cinquième` do not."""
    is_lone_plural = meaning.plural and meaning.kind in ("part", "scale")
    if isinstance(meaning.tree, Between) or is_lone_plural or meaning.kind in _NO_NUMBERS:
        raise unreadable()
    return meaning.tree


def unchecked(meaning: Meaning) -> Expression:
    """The tree of any span but an interval, for operations that know which kinds they take."""
    if isinstance(meaning.tree, Between):
        raise unreadable()
    return meaning.tree


def count_of(value: int, unit: Fraction = ONE, room: int = 0, scales: tuple[Fraction, ...] = ()) -> Meaning:
    return Meaning("count", integer(value), value, "count", unit, room, scales)


def ordinal_of(value: int, plural: bool, kind: Kind = "ordinal") -> Meaning:
    return Meaning(kind, fraction(1, value), value, "fraction", Fraction(1, value), plural=plural)


def of_digits(written: Expression) -> Meaning:
    if isinstance(written, Number) and not written.decimals and not written.period:
        return Meaning("digits", written, int(written.whole), "count")
    return Meaning("decimal", written)


def of_word(tag: str, word: str) -> Meaning:
    """A word whose tag is in `CARDINALS`, `DENOMINATORS` or `PLACES`."""
    plural = word.endswith("s") and tag != "tiers"
    if tag in DENOMINATORS:
        kind = "moiety" if word.startswith(("moit", "mot")) and not plural else _PARTS.get(tag, "ordinal")
        return ordinal_of(DENOMINATORS[tag], plural, kind)
    if tag in PLACES:
        return Meaning(
            "place_name", integer(PLACES[tag]), PLACES[tag], unit=Fraction(PLACES[tag]), plural=plural
        )
    value = CARDINALS[tag]
    if value < 100:
        return Meaning(
            "score" if tag == "vingt" else "count", integer(value), value, "count", room=_ROOM.get(tag, 0)
        )
    unit = Fraction(value)
    return Meaning("scale", integer(value), value, "count", unit, value, (unit,), plural=plural)
