"""Evaluates judges of Diego pairs."""

from pathlib import Path

from emptyseat.data.diego.pair_files import Pair, read_pairs
from emptyseat.data.hashes import file_hash
from emptyseat.engine.diego.notation import Locale
from emptyseat.training.evaluation.judges import REFEREE, judge_candidate
from emptyseat.training.evaluation.results import DataSummary, Evaluation, Mistake
from emptyseat.training.evaluation.runner import (
    SHIPPED,
    BadRows,
    Run,
    batches,
    counted,
    ignore,
    sampled,
    score,
)
from emptyseat.training.evaluation.tally import Outcome

_CARD_SHOWN = 120  # characters


def evaluate_judges(path: Path, run: Run, *, locale: Locale = "fr") -> Evaluation:
    bad_rows = BadRows(run.on_bad_row)
    total = sum(1 for _ in counted(read_pairs(path, bad_rows, locale), run))
    if not total:
        raise bad_rows.nothing_left("pairs", path)
    candidates = [judge_candidate(name) for name in run.models or [SHIPPED, REFEREE]]
    pairs = sampled(read_pairs(path, ignore, locale), total, run)
    results, comparisons = score(candidates, batches(pairs), total, _mistake, run)
    summary = DataSummary(str(path), file_hash(path), results[0].items, bad_rows.count, bad_rows.first)
    settings = {"seed": run.seed, "limit": run.limit, "locale": locale}
    return Evaluation("diego", summary, settings, results, comparisons, bad_rows.warnings())


def _mistake(pair: Pair, outcome: Outcome) -> Mistake:
    cards = tuple(map(_shortened, (pair.a, pair.b)))
    readings = tuple(map(_shortened, outcome.readings))
    return Mistake(f"row {pair.row}", outcome.truth, outcome.answer, outcome.confidence, cards, readings)


def _shortened(text: str) -> str:
    return text if len(text) <= _CARD_SHOWN else text[: _CARD_SHOWN - 1] + "…"
