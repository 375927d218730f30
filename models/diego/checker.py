"""The learned judge: a network reads each card, exact arithmetic values it, and a calibration decides.

It shares the tree and its arithmetic with the referee, and never calls the referee.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from emptyseat.data.diego.checker_folder import BUILT_IN, StoredChecker, read_checker
from emptyseat.engine.diego.expression import Value, check_text, evaluate, refusal, same_family
from emptyseat.engine.diego.notation import LOCALES, check_locale
from emptyseat.engine.diego.two_readings import spellings
from emptyseat.engine.errors import InputError, LimitError
from emptyseat.engine.yielding import give_way
from emptyseat.models.diego.calibration import FEATURES, Calibration, Candidate, pair_features
from emptyseat.models.diego.reader.compose import every_reading
from emptyseat.models.diego.reader.network import REACH, Floats, Reader, likeliest_taggings, weight_shapes
from emptyseat.models.diego.reader.pieces import Piece
from emptyseat.models.diego.reader.set_phrases import pieces_of
from emptyseat.models.diego.reader.tags import TAG_INDEX, TAGS
from emptyseat.models.diego.reader.tokens import unreadable
from emptyseat.models.diego.reader.vocabulary import Vocabulary
from emptyseat.models.plugins import is_plugin, load_plugin

__all__ = ["Candidate", "Checker", "LearnedVerdict", "load_checker"]

# A card is refused when its readings that make a number are together less likely than this.
LEAST_READABLE = 0.4
# Where a card can be read in several ways, the share of its probability that the usual one keeps.
_USUAL_SHARE = 0.8
_SURE = 0.99
_RUN_TOGETHER_LENGTHS = range(6, 21)


@dataclass(frozen=True, slots=True)
class LearnedVerdict:
    """`probability` is that of the same family. `a` and `b` are the readings behind the verdict."""

    same_family: bool
    probability: float
    a: Candidate
    b: Candidate


class Checker:
    """Safe to share between threads."""

    def __init__(self, stored: StoredChecker, cached_cards: int = 4096) -> None:
        self.name = stored.name
        self.fingerprint = stored.fingerprint()
        self.reader = Reader(stored.weights)
        self._vocabulary = Vocabulary(stored.own_words)
        self._calibration = Calibration(stored.coefficients)
        self._cached_read = lru_cache(cached_cards)(self._read)

    def read(self, text: str, locale: str | None = "fr") -> tuple[Candidate, ...]:
        """The card's values, likeliest first, or an `InputError` that names it. No locale means either."""
        check_locale(locale)
        try:
            check_text(text)
            return self._cached_read(text, locale)
        except InputError as cause:
            raise refusal(text, cause) from None

    def check(self, a: str, b: str, locale: str | None = "fr") -> LearnedVerdict:
        first, second = self.read(a, locale), self.read(b, locale)
        probability = self._calibration.probability(pair_features(first, second))
        same = probability > 0.5
        readings = max(
            ((one, other) for one in first for other in second),
            key=lambda pair: (
                same_family(pair[0].value, pair[1].value) == same,
                pair[0].probability * pair[1].probability,
            ),
        )
        return LearnedVerdict(same, probability, *readings)

    def _read(self, text: str, locale: str | None) -> tuple[Candidate, ...]:
        give_way()
        ways, errors = [], []
        for spelling in spellings(text, locale):
            try:
                ways.append(self._read_spelling(spelling, locale))
            except InputError as error:
                if isinstance(error, LimitError) and not ways:
                    raise
                errors.append(error)
        if not ways:
            raise errors[0]
        return _merged(_shared_out(ways))

    def _read_spelling(self, text: str, locale: str | None) -> list[Candidate]:
        pieces = pieces_of(text)
        if not pieces:
            raise unreadable("it is empty")
        locales = LOCALES if locale is None else (locale,)
        odds = [self._probabilities(pieces, one) for one in locales]
        try:
            return _candidates(pieces, odds)
        except LimitError:
            raise
        except InputError:
            parted = self._part_words(pieces, odds[0], locales[0])
            if parted is None:
                raise
        return _candidates(parted, [self._probabilities(parted, one) for one in locales])

    def _probabilities(self, pieces: Sequence[Piece], locale: str) -> Floats:
        return self._vocabulary.restrict(pieces, self.reader.probabilities(pieces, locale))

    def _part_words(self, pieces: Sequence[Piece], odds: Floats, locale: str) -> list[Piece] | None:
        """The card with a missing space put back, as in `troisquarts`, if both words are then sure."""
        no_number = [TAG_INDEX["unknown"], TAG_INDEX["skip"]]
        doubts = odds[:, no_number[0]]
        at = int(doubts.argmax())
        word = pieces[at]
        if word.kind != "word" or len(word.text) not in _RUN_TOGETHER_LENGTHS or (doubts > 0.5).sum() != 1:
            return None
        if self._vocabulary.lists(word.text):
            return None
        before, after = pieces[max(at - REACH, 0) : at], pieces[at + 1 : at + 1 + REACH]
        best, best_chance = None, _SURE
        for cut in range(2, len(word.text) - 2):
            halves = word._replace(text=word.text[:cut]), word._replace(text=word.text[cut:], spaced=True)
            if not all(self._vocabulary.may_know(half.text) for half in halves):
                continue
            rows = self._probabilities([*before, *halves, *after], locale)[len(before) : len(before) + 2]
            rows[:, no_number] = 0
            if (chance := float(rows.max(axis=1).prod())) > best_chance:
                best, best_chance = halves, chance
        return [*pieces[:at], *best, *pieces[at + 1 :]] if best else None


def _candidates(pieces: Sequence[Piece], odds_by_locale: Sequence[Floats]) -> list[Candidate]:
    found: list[Candidate] = []
    errors = []
    for odds in odds_by_locale:
        for probability, tags in likeliest_taggings(odds):
            chance = probability / len(odds_by_locale)
            try:
                usual, *others = every_reading(pieces, tags)
                ways = [[Candidate(usual, evaluate(usual), chance)]]
            except InputError as error:
                if isinstance(error, LimitError) and not found:
                    raise
                errors.append(error)
                continue
            for tree in others:
                with suppress(InputError):
                    ways.append([Candidate(tree, evaluate(tree), chance)])
            found += _shared_out(ways)
    if sum(candidate.probability for candidate in found) < LEAST_READABLE:
        raise errors[0] if errors else unreadable()
    return found


def _shared_out(ways: Sequence[Sequence[Candidate]]) -> list[Candidate]:
    """The candidates of every way to read a card, of which the first is the usual one."""
    others = len(ways) - 1
    shares = [_USUAL_SHARE, *[(1 - _USUAL_SHARE) / others] * others] if others else [1.0]
    return [
        replace(candidate, probability=candidate.probability * share)
        for way, share in zip(ways, shares, strict=True)
        for candidate in way
    ]


def _merged(candidates: Iterable[Candidate]) -> tuple[Candidate, ...]:
    found: dict[Value, Candidate] = {}
    for candidate in candidates:
        known = found.get(candidate.value, replace(candidate, probability=0))
        found[candidate.value] = replace(known, probability=known.probability + candidate.probability)
    return tuple(sorted(found.values(), key=lambda candidate: -candidate.probability))


def load_checker(model: str | Path | None = None) -> Checker:
    """`shipped` (the default), a folder that `emptyseat train diego` wrote, or `file.py:name`."""
    if model in (None, "shipped"):
        return _built_in()
    if is_plugin(str(model)):
        from emptyseat.models.diego.plugin import PluginChecker  # it imports this module

        return PluginChecker(load_plugin(str(model)))
    return Checker(read_compatible(Path(str(model))))


def read_compatible(folder: Path) -> StoredChecker:
    stored = read_checker(folder)
    shapes = {name: tensor.shape for name, tensor in stored.weights.items()}
    if shapes != weight_shapes() or stored.tags != TAGS or len(stored.coefficients) != len(FEATURES):
        raise InputError("bad_checker", f"The checker in {folder} has missing weights, or another network's.")
    return stored


@lru_cache(maxsize=1)
def _built_in() -> Checker:
    return Checker(read_compatible(BUILT_IN))
