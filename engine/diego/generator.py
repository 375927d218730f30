"""Seeded decks for three school levels, with look-alike traps across families."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import chain, cycle, islice, zip_longest
from math import ceil, floor
from random import Random

from emptyseat.engine.diego.deck import FAMILY_SIZES, MAX_FAMILIES, MIN_FAMILIES, Deck, make_deck
from emptyseat.engine.diego.expression import Between, Interval, Tree, decimal
from emptyseat.engine.diego.forms import FORMS, cards_worth
from emptyseat.engine.diego.levels import SchoolLevel, school_level
from emptyseat.engine.diego.misconceptions import misread_as, mistakes
from emptyseat.engine.diego.notation import check_locale, plainest, write
from emptyseat.engine.errors import InputError

KINDS: tuple[str, ...] = (*FORMS, "interval")
_SHEET_FAMILIES = (
    "7/4;1,75;28×1/16;1</<2;2×14/16;56/32;4/4 + 3/4;1 + 3/4",
    "2/5;6/15;6×1/15;0,4;3×4/30;2×2/10;4/10;1/5 + 1/5",
    "2,5;5/2;30/12;2×1,25;50/20;4×5/8;15/6;2 + 0,5",
    "3/4;0,75;3×0,25;6/8;18/24;9/20 + 6/20;3×3/12;13/20 + 2/20",
    "1/2;0,5;6/12;6×1/12;7×1/14;2×1/4;2/4;10/20",
    "1/4;0,25;2×3/24;3/12;8×1/32;5/20;4×1/16;2/8",
    "3,4;17/5;34/10;2,8 + 0,6;17×1/5;170/50;17×0,2;16/5 + 1/5",
    "9/4;2,25;18×1/8;36/16;25/12 + 2/12;27/12;9×2/8;3×12/16",
)


def generate_deck(
    seed: int,
    *,
    families: int = 8,
    level: int = 2,
    kinds: Collection[str] | None = None,
    locale: str = "fr",
    focus: Collection[str] = (),
    family_size: int = 8,
) -> Deck:
    """`kinds` replaces the level's kinds of card. Kinds in `focus` are added, and come up most often.

    A family repeats its cards where the level and the kinds have too few ways to write enough values.
    """
    numbers = school_level(level)
    check_size(families, family_size)
    _check_kinds([*(kinds or ()), *focus])
    check_locale(locale)
    rng = Random(seed)
    chosen = {*(kinds or numbers.kinds), *focus}
    weights = {kind: 5 if kind in focus else 1 for kind in KINDS if kind in chosen}
    pool = values_of(numbers, families, rng)
    found: dict[Fraction, list[Tree]] = {}
    lures: set[Fraction] = set()
    while pool and sum(len(cards) == family_size for cards in found.values()) < families:
        value = pool.pop(0)
        found[value] = list(islice(cards_worth(value, numbers, weights, rng), family_size))
        if value not in lures and (lure := _lure(found[value][:-1], pool, rng)):
            pool.insert(0, pool.pop(pool.index(lure)))
            lures.add(lure)
    values = sorted(found, key=lambda value: -len(found[value]))[:families]
    if len(values) < families or len(found[values[-1]]) < 2:
        raise InputError(
            "too_few_kinds",
            f"The kinds {', '.join(weights)} do not make {families} families at level {level}. "
            "Add fraction, sum or product.",
        )
    deck = {value: list(islice(cycle(found[value]), family_size)) for value in values}
    if "interval" in chosen:
        for value in values if "interval" in focus else rng.sample(values, ceil(0.6 * families)):
            deck[value][-1] = _interval(value, values) or deck[value][-1]
    return make_deck([[write(card, locale) for card in cards] for cards in deck.values()], locale)


def sheet_deck(locale: str = "fr") -> Deck:
    """The cards that the rule sheet shows, with more of the same kinds to make eight families."""
    mark = "," if locale == "fr" else "."
    return make_deck([family.replace(",", mark).split(";") for family in _SHEET_FAMILIES], locale)


def check_size(families: int, family_size: int) -> None:
    if not MIN_FAMILIES <= families <= MAX_FAMILIES:
        raise InputError(
            "family_count", f"A deck has {MIN_FAMILIES} to {MAX_FAMILIES} families, not {families}."
        )
    if family_size not in FAMILY_SIZES:
        raise InputError("family_size", f"A family has 8 or 10 cards, not {family_size}.")


def values_of(level: SchoolLevel, families: int, rng: Random) -> list[Fraction]:
    """The level's values, shuffled, with its denominators in turn. Larger quarters follow, if need be."""
    first, *others = (
        rng.sample([Fraction(top, bottom) for top in range(1, largest * bottom + 1)], largest * bottom)
        for bottom, largest in level.largest_values.items()
    )
    rng.shuffle(others)
    in_turn = filter(None, chain.from_iterable(zip_longest(first, *others)))
    return list(dict.fromkeys([*in_turn, *(Fraction(top, 4) for top in range(1, families + 1))]))


def _check_kinds(kinds: Sequence[str]) -> None:
    for kind in kinds:
        if kind not in KINDS:
            raise InputError("unknown_kind", f"No kind of card is called {kind[:30]!r}: {', '.join(KINDS)}.")


def _lure(cards: Sequence[Tree], pool: Collection[Fraction], rng: Random) -> Fraction | None:
    """A value that a pupil would wrongly give one of these cards."""
    free = set(pool)
    slips = [
        (slip.value, slip.misconception)
        for card in cards
        for slip in mistakes(card)
        if isinstance(slip.value, Fraction)
        and slip.value in free
        and slip.misconception in misread_as(card, plainest(slip.value))
    ]
    weights = [4 if misconception == "bar_as_comma" else 1 for _, misconception in slips]
    return rng.choices(slips, weights)[0][0] if slips else None


def _interval(value: Fraction, values: Collection[Fraction]) -> Between | None:
    """The roundest interval that holds this value and no other of the deck."""
    for step in (Fraction(1), Fraction(1, 2), Fraction(1, 10), Fraction(1, 100)):
        span = Interval((ceil(value / step) - 1) * step, (floor(value / step) + 1) * step)
        low, high = decimal(span.low), decimal(span.high)
        if low and high and sum(other in span for other in values) == 1:
            return Between(low, high)
    return None
