"""Evaluates checkers of Diego pairs."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from emptyseat.data.diego.pair_files import Pair, read_pairs
from emptyseat.data.hashes import file_hash
from emptyseat.engine.diego.notation import Locale
from emptyseat.training.evaluation.checkers import REFEREE, SHIPPED, load_candidate
from emptyseat.training.evaluation.clusters import Clusters
from emptyseat.training.evaluation.results import DataSummary, Evaluation, Mistake
from emptyseat.training.evaluation.runner import (
    BadRows,
    Candidate,
    Run,
    Task,
    batches,
    counted,
    ignore,
    rounded,
    sampled,
    score,
)
from emptyseat.training.evaluation.tally import Prediction

_CARD_SHOWN = 120  # characters


def evaluate_checkers(data: list[Path], run: Run, *, locale: Locale = "fr") -> list[Evaluation]:
    """Every file is read before any is scored, so that a wrong path does not end a long run."""
    sets = [_first_pass(path, run, locale, several=len(data) > 1) for path in data]
    candidates = [load_candidate(name) for name in run.models or [SHIPPED, REFEREE]]
    return [_evaluate(each, candidates, run, locale) for each in sets]


@dataclass
class _DataSet:
    path: Path
    bad_rows: BadRows
    ways: set[str]
    total: int = 0


def _first_pass(path: Path, run: Run, locale: Locale, *, several: bool) -> _DataSet:
    data = _DataSet(path, BadRows(run.on_bad_row, path if several else None), set())
    for pair in counted(read_pairs(path, data.bad_rows, locale), run):
        data.total += 1
        data.ways.update(pair.clusters)
    if not data.total:
        raise data.bad_rows.nothing_left("pairs", path)
    return data


def _evaluate(data: _DataSet, candidates: list[Candidate[Pair]], run: Run, locale: Locale) -> Evaluation:
    path, bad_rows, clusters = data.path, data.bad_rows, Clusters(data.ways)
    stream = batches(sampled(read_pairs(path, ignore, locale), data.total, run))
    task = Task(str(path), data.total, stream, clusters, _mistake, _line)
    results, comparisons = score(candidates, task, run)
    summary = DataSummary(
        str(path), file_hash(path), results[0].items, bad_rows.count, bad_rows.first, clusters.counts()
    )
    settings = {"seed": run.seed, "limit": run.limit, "locale": locale}
    return Evaluation("diego", summary, settings, results, comparisons, bad_rows.warnings())


def _mistake(pair: Pair, prediction: Prediction) -> Mistake:
    cards = tuple(map(_shortened, (pair.a, pair.b)))
    readings = tuple(map(_shortened, prediction.readings))
    return Mistake(pair.where, prediction.truth, prediction.answer, prediction.confidence, cards, readings)


def _shortened(text: str) -> str:
    return text if len(text) <= _CARD_SHOWN else text[: _CARD_SHOWN - 1] + "…"


def _line(pair: Pair, prediction: Prediction) -> dict[str, Any]:
    return {
        "probability": next(map(rounded, prediction.probabilities()), None),
        **{name: getattr(pair, name) for name in ("a", "b", "locale", "kind")},
        "readings": prediction.readings,
    }
