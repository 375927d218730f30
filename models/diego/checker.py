"""The learned judge: two networks read each card, exact arithmetic values it, and a calibration decides.

It shares the tree and its arithmetic with the referee, and never calls the referee.
"""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from emptyseat.data.diego.checker_folder import BUILT_IN, StoredChecker, read_checker
from emptyseat.engine.diego.expression import check_text, refusal, same_family
from emptyseat.engine.diego.notation import check_locale
from emptyseat.engine.errors import InputError
from emptyseat.models.diego.calibration import FEATURES, Calibration
from emptyseat.models.diego.reader import Reader, parser, tagger
from emptyseat.models.diego.reader.operations import ACTIONS
from emptyseat.models.diego.reader.parser import Candidate, ParserNetwork
from emptyseat.models.diego.reader.phrases import KnownPhrases
from emptyseat.models.diego.reader.tagger import Tagger
from emptyseat.models.diego.reader.tags import TAGS
from emptyseat.models.diego.reader.vocabulary import Vocabulary
from emptyseat.models.plugins import is_plugin, load_plugin

__all__ = ["Candidate", "Checker", "LearnedVerdict", "load_checker"]

SURE = 0.9
"""A reading that is less likely than this is doubted."""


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
        phrases = KnownPhrases(stored.phrases)
        vocabulary = Vocabulary(phrases.words, stored.own_words, stored.trusts_tagger)
        self.reader = Reader(Tagger(stored.tagger), vocabulary, ParserNetwork(stored.parser), phrases)
        self._calibration = Calibration(stored.coefficients)
        self._cached_read = lru_cache(cached_cards)(lambda text, locale: self.reader.read(text, locale))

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
        probability = self._calibration.probability(first, second)
        same = probability > 0.5
        readings = max(
            ((one, other) for one in first for other in second),
            key=lambda pair: (
                same_family(pair[0].value, pair[1].value) == same,
                pair[0].probability * pair[1].probability,
            ),
        )
        return LearnedVerdict(same, probability, *readings)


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
    shapes = [
        {name: tensor.shape for name, tensor in weights.items()} for weights in (stored.tagger, stored.parser)
    ]
    found = (shapes, stored.tags, stored.actions, len(stored.coefficients))
    wanted = ([tagger.weight_shapes(), parser.weight_shapes()], TAGS, ACTIONS, len(FEATURES))
    if found != wanted or not set(stored.own_words.values()) <= set(TAGS):
        raise InputError("bad_checker", f"The checker in {folder} has missing weights, or another network's.")
    return stored


@lru_cache(maxsize=1)
def _built_in() -> Checker:
    return Checker(read_compatible(BUILT_IN))
