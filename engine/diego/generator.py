"""Seeded decks for three school levels, with look-alike traps across families."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from math import ceil, floor
from random import Random

from emptyseat.engine.diego.deck import FAMILY_SIZES, MAX_FAMILIES, MIN_FAMILIES, Deck, kind_of, make_deck
from emptyseat.engine.diego.expression import Between, Interval, Tree, decimal
from emptyseat.engine.diego.forms import FORMS, plain
from emptyseat.engine.diego.misconceptions import mistakes
from emptyseat.engine.diego.notation import check_locale, write
from emptyseat.engine.errors import InputError

KINDS: tuple[str, ...] = (*FORMS, "interval")
LEVEL_KINDS = {
    1: ("fraction", "decimal", "sum", "difference"),
    2: ("fraction", "decimal", "sum", "difference", "product", "quotient"),
    3: ("fraction", "decimal", "sum", "difference", "product", "quotient", "percentage", "mixed", "interval"),
}
# For each level, the denominators of its families, and the largest value with each.
_LARGEST_VALUE = {
    1: {2: 8, 4: 4},
    2: {2: 5, 4: 3, 5: 3, 10: 4, 20: 1, 100: 1},
    3: {2: 5, 3: 3, 4: 4, 5: 3, 6: 1, 8: 2, 10: 4, 20: 2, 100: 1},
}
_SHEET_CARDS = {
    Fraction(7, 4): ("7/4", "1,75", "28×1/16", "1</<2"),
    Fraction(2, 5): ("2/5", "6/15", "6×1/15"),
    Fraction(5, 2): ("2,5",),
    Fraction(3, 4): (),
    Fraction(1, 2): (),
    Fraction(1, 4): (),
    Fraction(17, 5): ("3,4",),
    Fraction(9, 4): (),
}
_DRAWS = 150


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
    """`kinds` replaces the level's kinds of card. Kinds in `focus` are added, and come up most often."""
    _check_options(families, level, [*(kinds or ()), *focus], family_size)
    check_locale(locale)
    rng = Random(seed)
    chosen = {*(kinds or LEVEL_KINDS[level]), *focus}
    weights = {kind: 5 if kind in focus else 1 for kind in KINDS if kind in chosen}
    pool = _values(level, families, rng)
    cards: dict[Fraction, list[str]] = {}
    traps: dict[Fraction, Tree] = {}
    while pool and len(cards) < families:
        value = pool.pop()
        first = [traps[value]] if value in traps else []
        trees = _family(value, first, weights, family_size, rng)
        if len(trees) < family_size:
            continue
        cards[value] = [write(tree, locale) for tree in trees]
        if not first and (trap := _look_alike(trees[:-1], pool, chosen, rng)):
            pool.append(pool.pop(pool.index(trap[0])))
            traps[trap[0]] = trap[1]
    if len(cards) < families:
        raise InputError(
            "too_few_kinds",
            f"The kinds {', '.join(weights)} do not make {families} families of {family_size} "
            "different cards. Add fraction, sum or product.",
        )
    if "interval" in chosen:
        for value, family in cards.items():
            if ("interval" in focus or rng.random() < 0.6) and (interval := _interval(value, cards)):
                family[-1] = write(interval, locale)
    return make_deck(list(cards.values()), locale)


def sheet_deck(locale: str = "fr") -> Deck:
    """The cards that the rule sheet shows, with more of the same kinds to make eight families."""
    rng = Random(0)
    families = []
    for value, shown in _SHEET_CARDS.items():
        cards = {text.replace(",", "," if locale == "fr" else "."): None for text in shown}
        for tree in _family(value, [], {"fraction": 2, "decimal": 2, "product": 2, "sum": 1}, 12, rng):
            cards.setdefault(write(tree, locale).replace(" × ", "×"))
        families.append(list(cards)[:8])
    return make_deck(families, locale)


def _check_options(families: int, level: int, kinds: Sequence[str], family_size: int) -> None:
    if level not in LEVEL_KINDS:
        raise InputError("unknown_level", f"The level must be 1, 2 or 3, not {level}.")
    if not MIN_FAMILIES <= families <= MAX_FAMILIES:
        raise InputError(
            "family_count", f"A deck has {MIN_FAMILIES} to {MAX_FAMILIES} families, not {families}."
        )
    if family_size not in FAMILY_SIZES:
        raise InputError("family_size", f"A family has 8 or 10 cards, not {family_size}.")
    for kind in kinds:
        if kind not in KINDS:
            raise InputError("unknown_kind", f"No kind of card is called {kind[:30]!r}: {', '.join(KINDS)}.")


def _values(level: int, families: int, rng: Random) -> list[Fraction]:
    """The level's values, the next to use last. Each denominator gets an equal chance."""
    turn: dict[Fraction, float] = {}
    for denominator, largest in _LARGEST_VALUE[level].items():
        count = max(largest * denominator, families + 4 if denominator == 4 and families > 16 else 0)
        for numerator in range(1, count + 1):
            turn.setdefault(Fraction(numerator, denominator), rng.expovariate(1 / count))
    return sorted(turn, key=turn.__getitem__, reverse=True)


def _family(
    value: Fraction, first: list[Tree], weights: Mapping[str, int], size: int, rng: Random
) -> list[Tree]:
    """Up to `size` different cards, opening with the value's plainest forms."""
    kinds = [kind for kind in weights if kind in FORMS]
    plainest = [tree for tree in (plain(value), decimal(value)) if tree and kind_of(tree) in kinds]
    trees = dict.fromkeys([*first, *plainest])
    counts = dict.fromkeys(kinds, 0)
    for _ in range(_DRAWS if kinds else 0):
        if len(trees) == size:
            break
        (kind,) = rng.choices(kinds, [weights[kind] / (1 + counts[kind]) ** 2 for kind in kinds])
        counts[kind] += 1
        if tree := FORMS[kind](value, rng):
            trees.setdefault(tree)
    return list(trees)


def _look_alike(
    trees: Sequence[Tree], pool: Sequence[Fraction], kinds: Collection[str], rng: Random
) -> tuple[Fraction, Tree] | None:
    """A value that a pupil would wrongly give one of these cards, and the card that shows it best."""
    free = set(pool)
    traps = [
        (slip.misconception, slip.value)
        for tree in trees
        for slip in mistakes(tree)
        if isinstance(slip.value, Fraction) and slip.value in free
    ]
    if not traps:
        return None
    _, value = rng.choices(traps, [4 if name == "bar_as_comma" else 1 for name, _ in traps])[0]
    shown = [tree for tree in (decimal(value), plain(value)) if tree and kind_of(tree) in kinds]
    return (value, shown[0]) if shown else None


def _interval(value: Fraction, values: Collection[Fraction]) -> Between | None:
    """The roundest interval that holds this value and no other of the deck."""
    for step in (Fraction(1), Fraction(1, 2), Fraction(1, 10), Fraction(1, 100)):
        span = Interval((ceil(value / step) - 1) * step, (floor(value / step) + 1) * step)
        low, high = decimal(span.low), decimal(span.high)
        if low and high and sum(other in span for other in values) == 1:
            return Between(low, high)
    return None
