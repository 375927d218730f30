"""A Diego deck: families of cards that stand for the same number."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from emptyseat.engine.diego.expression import (
    Between,
    Interval,
    Mixed,
    Negative,
    Number,
    Operation,
    Percent,
    Root,
    Tree,
    quote,
)
from emptyseat.engine.diego.notation import check_locale
from emptyseat.engine.diego.referee import Reading, read
from emptyseat.engine.errors import InputError, LimitError

FAMILY_SIZES = (8, 10)
MIN_FAMILIES = 2
MAX_FAMILIES = 30
_KIND_BY_SIGN = {
    "/": "fraction",
    "+": "sum",
    "-": "difference",
    "×": "product",
    "÷": "quotient",
    "^": "power",
}


@dataclass(frozen=True, slots=True)
class Card:
    """`in_digits` is how a card in words was read when the deck was made: `3/4` for `trois quarts`.

    A card with two readings has it too, where its family means the less usual one.
    """

    text: str
    kind: str
    in_digits: str = ""


@dataclass(frozen=True, slots=True)
class Family:
    value: Fraction
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Deck:
    families: tuple[Family, ...]
    locale: str = "fr"


def kind_of(tree: Tree) -> str:
    """One of the generator's `KINDS`. A whole number counts as a decimal."""
    match tree:
        case Negative(operand):
            return kind_of(operand)
        case Operation("/", Operation("^"), _) | Operation("/", _, Operation("^")):
            return "power"
        case Operation(sign):
            return _KIND_BY_SIGN[sign]
    kinds = {Number: "decimal", Mixed: "mixed", Percent: "percentage", Root: "power", Between: "interval"}
    return kinds[type(tree)]


def make_deck(
    families: Sequence[Sequence[str]],
    locale: str = "fr",
    names: Sequence[str] = (),
    in_digits: Mapping[str, str] | None = None,
) -> Deck:
    """Check the cards with the referee, which is given a card's `in_digits` in place of its words.

    An error calls a family by its name in `names`, or by its number.
    """
    check_locale(locale)
    in_digits = in_digits or {}
    if len(families) > MAX_FAMILIES:
        raise LimitError(
            "too_many_families", f"A deck has at most {MAX_FAMILIES} families, not {len(families)}."
        )
    labels = [quote(name) for name in names] or [str(number + 1) for number in range(len(families))]
    readings = [
        _read_family(cards, label, locale, in_digits) for cards, label in zip(families, labels, strict=True)
    ]
    values = [_family_value(cards, label) for cards, label in zip(readings, labels, strict=True)]
    for index, (cards, label, value) in enumerate(zip(readings, labels, values, strict=True)):
        if len(cards) not in FAMILY_SIZES:
            raise InputError("family_size", f"Family {label} has {len(cards)} cards; a family has 8 or 10.")
        if (first := values.index(value)) != index:
            raise InputError("same_value", f"Families {labels[first]} and {label} are both worth {value}.")
        for card in cards:
            _check_interval(card, index, values, labels)
    if len(families) < MIN_FAMILIES:
        raise InputError("too_few_families", f"A deck needs at least {MIN_FAMILIES} families.")
    return Deck(
        tuple(
            Family(
                value,
                tuple(Card(card.text, kind_of(card.tree), in_digits.get(card.text, "")) for card in cards),
            )
            for value, cards in zip(values, readings, strict=True)
        ),
        locale,
    )


def _read_family(
    cards: Sequence[str], label: str, locale: str, in_digits: Mapping[str, str]
) -> list[Reading]:
    if len(cards) > 10 * max(FAMILY_SIZES):
        raise LimitError("family_size", f"Family {label} has {len(cards)} cards; a family has 8 or 10.")
    try:
        return [replace(read(in_digits.get(text, text), locale), text=text) for text in map(str.strip, cards)]
    except InputError as error:
        raise type(error)(error.code, f"Family {label}: {error}") from None


def _family_value(cards: Sequence[Reading], label: str) -> Fraction:
    values = [card.value for card in cards if isinstance(card.value, Fraction)]
    if not values:
        raise InputError("no_value", f"Family {label} needs a card that is a number, not an interval.")
    value = max(values, key=values.count)
    for card in cards:
        if isinstance(card.value, Fraction) and card.value != value:
            raise InputError(
                "wrong_card",
                f"Family {label} is worth {value}, but its card {quote(card.text)} is worth {card.value}.",
            )
    return value


def _check_interval(card: Reading, own: int, values: Sequence[Fraction], labels: Sequence[str]) -> None:
    if not isinstance(card.value, Interval):
        return
    subject = f"Family {labels[own]}: its card {quote(card.text)}"
    if values[own] not in card.value:
        raise InputError("wrong_card", f"{subject} does not contain the family's value, {values[own]}.")
    for index, value in enumerate(values):
        if index != own and value in card.value:
            raise InputError(
                "shared_interval", f"{subject} also contains {value}, the value of family {labels[index]}."
            )
