"""Any Diego model as a candidate: a checker folder, a named baseline, or the user's own function."""

import inspect
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from types import ModuleType

from emptyseat.data.diego.checker_folder import BUILT_IN
from emptyseat.data.diego.pair_files import Pair
from emptyseat.data.hashes import files_hash
from emptyseat.engine.diego import referee
from emptyseat.engine.diego.expression import same_family
from emptyseat.engine.errors import InputError
from emptyseat.models.diego.checker import Checker, read_compatible
from emptyseat.models.diego.plugin import plugin_probability
from emptyseat.models.plugins import Plugin, is_plugin, load_plugin
from emptyseat.training.diego import baselines
from emptyseat.training.evaluation.runner import Candidate
from emptyseat.training.evaluation.tally import Prediction

SHIPPED, REFEREE = "shipped", "referee"
_ANSWERS = {True: "same", False: "different"}


def load_candidate(name: str) -> Candidate[Pair]:
    predict: Callable[[Pair], Prediction]
    sha256: str | None
    if name == REFEREE:
        predict, sha256 = _by_referee, _source_hash(referee)
    elif name in baselines.BASELINES:
        sha256 = _source_hash(baselines)
        predict = partial(_by_function, Plugin(name, sha256, baselines.BASELINES[name]()))
    elif is_plugin(name):
        plugin = load_plugin(name)
        predict, sha256 = partial(_by_function, plugin), plugin.sha256
    else:
        # With no cache, or a card met before would flatter the latency.
        checker = Checker(read_compatible(BUILT_IN if name == SHIPPED else Path(name)), cached_cards=0)
        predict, sha256 = partial(_by_checker, checker), checker.fingerprint

    def predict_all(pairs: Sequence[Pair]) -> list[Prediction]:
        return [predict(pair) for pair in pairs]

    return Candidate(name, sha256, predict_all)


def _source_hash(module: ModuleType) -> str:
    """A model with no weights is known by the code of its folder."""
    folder = Path(inspect.getfile(module)).parent
    return files_hash((file, file.name) for file in sorted(folder.glob("*.py")))


def _by_referee(pair: Pair) -> Prediction:
    try:
        a, b = (referee.read(card, pair.locale).value for card in (pair.a, pair.b))
    except InputError as error:
        return _prediction(pair, None, error.message)
    return _prediction(pair, float(same_family(a, b)), str(a), str(b))


def _by_checker(checker: Checker, pair: Pair) -> Prediction:
    try:
        verdict = checker.check(pair.a, pair.b, pair.locale)
    except InputError as error:
        return _prediction(pair, None, error.message)
    return _prediction(pair, verdict.probability, str(verdict.a.value), str(verdict.b.value))


def _by_function(plugin: Plugin, pair: Pair) -> Prediction:
    return _prediction(pair, plugin_probability(plugin, pair.a, pair.b, pair.locale))


def _prediction(pair: Pair, probability: float | None, *readings: str) -> Prediction:
    """`probability` is that of the same family, or None for a refusal."""
    truth, kind = _ANSWERS[pair.same], pair.kind or "no kind"
    if probability is None:
        return Prediction(truth, None, 0.0, kind, readings=readings)
    answer, confidence = _ANSWERS[probability > 0.5], max(probability, 1 - probability)
    return Prediction(truth, answer, confidence, kind, None, lambda: [probability], readings)
