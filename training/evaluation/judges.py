"""Any judge of Diego pairs as a candidate: a checker folder, a named baseline, or the user's own function."""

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
from emptyseat.training.evaluation.runner import SHIPPED, Candidate
from emptyseat.training.evaluation.tally import Outcome

REFEREE = "referee"
_ANSWERS = {True: "same", False: "different"}


def judge_candidate(name: str) -> Candidate[Pair]:
    judge: Callable[[Pair], Outcome]
    sha256: str | None
    if name == REFEREE:
        judge, sha256 = _by_referee, _source_hash(referee)
    elif name in baselines.BASELINES:
        sha256 = _source_hash(baselines)
        judge = partial(_by_function, Plugin(name, sha256, baselines.BASELINES[name]()))
    elif is_plugin(name):
        plugin = load_plugin(name)
        judge, sha256 = partial(_by_function, plugin), plugin.sha256
    else:
        # With no cache, or a card met before would flatter the latency.
        checker = Checker(read_compatible(BUILT_IN if name == SHIPPED else Path(name)), cached_cards=0)
        judge, sha256 = partial(_by_checker, checker), checker.fingerprint

    def judge_all(pairs: Sequence[Pair]) -> list[Outcome]:
        return [judge(pair) for pair in pairs]

    return Candidate(name, sha256, judge_all)


def _source_hash(module: ModuleType) -> str:
    """A judge with no weights is known by the code of its folder."""
    folder = Path(inspect.getfile(module)).parent
    return files_hash((file, file.name) for file in sorted(folder.glob("*.py")))


def _by_referee(pair: Pair) -> Outcome:
    try:
        a, b = (referee.read(card, pair.locale).value for card in (pair.a, pair.b))
    except InputError as error:
        return _outcome(pair, None, error.message)
    return _outcome(pair, float(same_family(a, b)), str(a), str(b))


def _by_checker(checker: Checker, pair: Pair) -> Outcome:
    try:
        verdict = checker.check(pair.a, pair.b, pair.locale)
    except InputError as error:
        return _outcome(pair, None, error.message)
    return _outcome(pair, verdict.probability, str(verdict.a.value), str(verdict.b.value))


def _by_function(plugin: Plugin, pair: Pair) -> Outcome:
    return _outcome(pair, plugin_probability(plugin, pair.a, pair.b, pair.locale))


def _outcome(pair: Pair, probability: float | None, *readings: str) -> Outcome:
    """`probability` is that of the same family, or None for a refusal."""
    answer = None if probability is None else _ANSWERS[probability > 0.5]
    confidence = 0.0 if probability is None else max(probability, 1 - probability)
    return Outcome(_ANSWERS[pair.same], answer, confidence, pair.kind or "no kind", readings=readings)
