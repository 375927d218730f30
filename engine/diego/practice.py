"""A deck made for one pupil: its traps are for their weak points."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import cycle, islice, product
from math import ceil
from random import Random

from emptyseat.engine.diego.deck import Deck, kind_of, make_deck
from emptyseat.engine.diego.expression import Between, Negative, Operation, Tree, evaluate, same_family
from emptyseat.engine.diego.forms import cards_worth, plain
from emptyseat.engine.diego.generator import check_size, values_of
from emptyseat.engine.diego.levels import SCHOOL_LEVELS, SchoolLevel, school_level
from emptyseat.engine.diego.misconceptions import MISCONCEPTIONS, misread_as, mistakes
from emptyseat.engine.diego.notation import check_locale, plainest, write
from emptyseat.engine.diego.traps import Trap, traps_for
from emptyseat.engine.diego.weak_points import check_topic
from emptyseat.engine.errors import InputError

_FAMILY_SIZE = 8
_MOST_TRAP_CARDS = 3
_CANDIDATES = 24
_PAST_THE_LEVELS = len(SCHOOL_LEVELS) + 1

_Cards = dict[Fraction, list[Tree]]


def practice_deck(
    seed: int, topics: Sequence[str], *, families: int = 8, level: int = 2, locale: str = "fr"
) -> Deck:
    """At least half of the families are about the `topics`, of which the first have priority.

    A misconception takes two families a trap. A value takes its own family, and those that look like it.
    Cards keep to `level` where a topic allows it.
    """
    numbers = school_level(level)
    check_size(families, _FAMILY_SIZE)
    check_locale(locale)
    if not topics:
        raise InputError("unknown_topic", "A practice deck needs something to practise.")
    for topic in topics:
        check_topic(topic)
    misconceptions = [topic for topic in dict.fromkeys(topics) if topic in MISCONCEPTIONS]
    values = [Fraction(topic) for topic in dict.fromkeys(topics) if topic not in MISCONCEPTIONS]
    rng, plan = Random(seed), _Plan(misconceptions)

    traps = [_best_first(traps_for(name), values, level, rng) for name in misconceptions]
    for choices in traps:
        plan.add_trap(choices, families - min(len(values), families // 4), may_stray=True)
    for value in values:
        plan.add(value, families)
    for choices in traps * families:
        if len(plan.cards) < families * 3 / 4:
            plan.add_trap(choices, families, may_stray=len(plan.cards) < families / 2)
    pool = values_of(numbers, 2 * families, rng)
    for value in _look_alikes([*values, *plan.cards], pool):
        plan.add(value, ceil(families / 2))
    for value in sorted(pool[: 3 * families], key=lambda value: plan.sets_stray_trap({value: []})) + pool:
        plan.add(value, families)

    def family(value: Fraction) -> list[str]:
        cards = _family(value, plan, value in values, level, rng)
        return [write(card, locale) for card in cards]

    return make_deck([family(value) for value in plan.cards], locale)


class _Plan:
    """The values of the deck, each with the cards that its family must have."""

    def __init__(self, misconceptions: Collection[str]) -> None:
        self._misconceptions = misconceptions
        self.cards: _Cards = {}

    def add(self, value: Fraction, room: int) -> None:
        self._add_all({value: []}, room)

    def add_trap(self, choices: list[Trap], room: int, may_stray: bool) -> None:
        """Takes the first that fits out of `choices`. One that sets a stray trap is the last resort."""
        for is_last_resort, trap in product((False, True) if may_stray else (False,), choices):
            new = {trap.value: list(trap.cards[:_MOST_TRAP_CARDS]), trap.lure_value: [trap.lure]}
            fits = len(self.cards | new) <= room and (is_last_resort or not self.sets_stray_trap(new))
            if fits and self._add_all(new, room):
                choices.remove(trap)
                return

    def sets_stray_trap(self, new: _Cards) -> bool:
        """Whether a misconception that is not being practised would pair a card with another family."""
        return any(
            (found := misread_as(card, other)) and found.isdisjoint(self._misconceptions)
            for these, those in ((new, self.cards), (self.cards, new))
            for (value, cards), (other_value, others) in product(these.items(), those.items())
            if value != other_value
            for card, other in product(cards, (plainest(other_value), *others))
        )

    def _add_all(self, new: _Cards, room: int) -> bool:
        cards = self.cards | {
            value: list(dict.fromkeys([*self.cards.get(value, []), *added])) for value, added in new.items()
        }
        if len(cards) > room or any(len(family) > _MOST_TRAP_CARDS + 2 for family in cards.values()):
            return False
        intervals = [evaluate(card) for family in cards.values() for card in family if type(card) is Between]
        if any(sum(same_family(interval, value) for value in cards) > 1 for interval in intervals):
            return False
        self.cards = cards
        return True


def _best_first(traps: Sequence[Trap], values: Collection[Fraction], level: int, rng: Random) -> list[Trap]:
    """Those nearest the pupil's level, and among them those on the pupil's own values."""

    def rank(trap: Trap) -> tuple[int, int]:
        needed = max(
            _level_of(trap.value, level, trap.cards[0]), _level_of(trap.lure_value, level, trap.lure)
        )
        return needed, -(trap.value in values) - (trap.lure_value in values)

    def easiest_first(trap: Trap) -> Trap:
        cards = rng.sample(trap.cards, len(trap.cards))
        needed = {card: _level_of(trap.value, level, card) for card in cards}
        return replace(trap, cards=tuple(card for card in cards if needed[card] == min(needed.values())))

    return sorted(map(easiest_first, rng.sample(traps, len(traps))), key=rank)


def _level_of(value: Fraction, least: int, card: Tree) -> int:
    for number, level in SCHOOL_LEVELS.items():
        if number >= least and level.has_value(value) and kind_of(card) in level.kinds and level.admits(card):
            return number
    return _PAST_THE_LEVELS


def _look_alikes(values: Sequence[Fraction], pool: Sequence[Fraction]) -> list[Fraction]:
    """Those of the pool that one of these values is misread as, then the nearest."""
    misread = {
        slip.value for value in values for card in (plain(value), plainest(value)) for slip in mistakes(card)
    }
    return sorted(pool, key=lambda other: (other not in misread, min(abs(other - value) for value in values)))


def _family(value: Fraction, plan: _Plan, is_weak: bool, level: int, rng: Random) -> list[Tree]:
    """The planned cards, then those that set no stray trap. A weak value keeps all its traps."""
    drawn = list(_cards_worth(value, level, rng))
    if not is_weak:
        drawn.sort(key=lambda card: plan.sets_stray_trap({value: [card]}))
    return list(islice(cycle(dict.fromkeys([*plan.cards[value], *drawn])), _FAMILY_SIZE))


def _cards_worth(value: Fraction, level: int, rng: Random) -> Iterator[Tree]:
    """In the kinds of the pupil's level, with the smallest numbers that can write the value."""
    size = abs(value)
    weights = dict.fromkeys(school_level(level).kinds, 1)
    for numbers in (*list(SCHOOL_LEVELS.values())[level - 1 :], _made_to_fit(size)):
        cards = list(islice(cards_worth(size, numbers, weights, rng), _CANDIDATES))
        if len(cards) >= _FAMILY_SIZE:
            break
    for card in cards:
        if value > 0:
            yield card
        elif isinstance(card, Operation) and card.sign == "-":
            yield Operation("-", card.right, card.left)
        else:
            yield Negative(card)


def _made_to_fit(value: Fraction) -> SchoolLevel:
    """For a value of a teacher's own deck that no level has."""
    return replace(
        SCHOOL_LEVELS[len(SCHOOL_LEVELS)],
        denominators=tuple(value.denominator * factor for factor in (1, 2, 3, 4, 5, 10)),
        largest_number=10 * (value.numerator + value.denominator),
        most_hundredths=10 * value.numerator + 100,
        decimal_places=4,
    )
