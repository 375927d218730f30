"""How a Diego bot sees the cards: which go together, and which only look as if they did."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import chain, combinations, product

from emptyseat.engine.diego.expression import Interval, Tree, Value, integer, same_family
from emptyseat.engine.diego.misconceptions import confusions, mistakes
from emptyseat.engine.diego.moves import Diego
from emptyseat.engine.diego.view import DiegoView
from emptyseat.engine.errors import InputError
from emptyseat.models.diego.checker import Checker
from emptyseat.models.diego.plugin import PluginChecker

SURE = 0.6
"""A bot leaves alone a card whose best reading is less likely than this."""
_MADE_UP = 1000


@dataclass(frozen=True, eq=False)
class Reading:
    """`name` is the value in its canonical form: comparing names is much quicker than comparing fractions."""

    tree: Tree
    value: Value
    name: str
    is_interval: bool

    @classmethod
    def of(cls, tree: Tree, value: Value) -> "Reading":
        return cls(tree, value, str(value), isinstance(value, Interval))


Reader = Callable[[str, str], Reading | None]
"""From a card's text and locale. None: it cannot be read."""


def reader_of(checker: Checker, view: DiegoView) -> Reader:
    if not isinstance(checker, PluginChecker):
        return _reader_of_values(checker)
    # A user's function only says which cards go together, so each family gets a value that is made up.
    cards = chain(*view.hands, view.targets, *(pair.cards for pair in view.pairs))
    families = checker.families(cards, view.locale)
    return lambda text, locale: Reading.of(integer(0), Fraction(_MADE_UP + families[text]))


@lru_cache(maxsize=4)
def _reader_of_values(checker: Checker) -> Reader:
    @lru_cache(maxsize=8192)
    def read(text: str, locale: str) -> Reading | None:
        try:
            best = checker.read(text, locale)[0]
        except InputError:
            return None
        return Reading.of(best.tree, best.value) if best.probability >= SURE else None

    return read


@lru_cache(maxsize=32768)
def _holds(a: Reading, b: Reading) -> bool:
    return same_family(a.value, b.value)


@lru_cache(maxsize=8192)
def _misread_as(reading: Reading) -> frozenset[str]:
    return frozenset(str(mistake.value) for mistake in mistakes(reading.tree))


@lru_cache(maxsize=32768)
def _seems_to_hold(a: Reading, b: Reading) -> bool:
    return bool(confusions(a.tree, b.tree))


def _overlap(a: Interval, b: Interval) -> bool:
    middle = (max(a.low, b.low) + min(a.high, b.high)) / 2
    return middle in a and middle in b


class Sight:
    """One view's cards, as one reader reads them."""

    def __init__(self, reader: Reader, view: DiegoView) -> None:
        self._reader = reader
        self._view = view

    def families(self, cards: Iterable[str]) -> dict[str, str]:
        """A name for the family of each card that can be read."""
        locale = self._view.locale
        readings = {card: reading for card in cards if (reading := self._reader(card, locale))}
        families = {card: reading.name for card, reading in readings.items()}
        intervals = {card: reading for card, reading in readings.items() if reading.is_interval}
        for card, interval in intervals.items():
            for other, reading in readings.items():
                if other not in intervals and _holds(interval, reading):
                    families[card] = reading.name
                    break
        return families

    def legal_pairs(self) -> list[tuple[str, str, bool]]:
        """What this seat could pair now, on its turn or against a pass, as the arguments of `Diego`."""
        hand = self._view.hands[self._view.active]
        with_targets = [(a, b, False) for a, b in product(hand, self._view.targets)]
        return with_targets + [(a, b, True) for a, b in combinations(self._pairable_hand(), 2)]

    def right_pairs(self) -> list[Diego]:
        """One pair for each family and way of pairing it: its other cards would do the same."""
        hand, targets = self._view.hands[self._view.active], self._view.targets
        families = self.families(chain(hand, targets))
        target_of = {families[card]: card for card in targets if card in families}
        pairs: dict[tuple[str, bool], Diego] = {}
        first_held: dict[str, str] = {}
        for card in hand:
            family = families.get(card)
            if family is None:
                continue
            if family not in first_held:
                first_held[family] = card
                if family in target_of:
                    pairs[family, False] = Diego(card, target_of[family])
            elif self._pairable_hand():
                pairs[family, True] = Diego(first_held[family], card, from_hand=True)
        return list(pairs.values())

    def is_wrong(self, a: str, b: str) -> bool:
        """Surely of two families. Two intervals that overlap may hold the same family's value."""
        first, second = self._reader(a, self._view.locale), self._reader(b, self._view.locale)
        if first is None or second is None or first.name == second.name:
            return False
        if type(first.value) is Interval and type(second.value) is Interval:
            return not _overlap(first.value, second.value)
        return not ((first.is_interval or second.is_interval) and _holds(first, second))

    def is_trap(self, a: str, b: str) -> bool:
        """A wrong pair that a common misconception makes look right."""
        first, second = self._reader(a, self._view.locale), self._reader(b, self._view.locale)
        if first is None or second is None:
            return False
        if first.is_interval or second.is_interval:
            return _seems_to_hold(first, second) and self.is_wrong(a, b)
        may_be = second.name in _misread_as(first) or first.name in _misread_as(second)
        return may_be and _seems_to_hold(first, second)

    def _pairable_hand(self) -> Sequence[str]:
        view = self._view
        return view.hands[view.active] if view.phase == "turn" and view.options.hand_pairs else ()
