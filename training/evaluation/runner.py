"""Runs several models over one stream of items, so that each is judged on the very same ones."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, Protocol, TypeVar

import numpy as np
from scipy.special import bdtrc

from emptyseat.data.bad_rows import BadRow, OnBadRow
from emptyseat.engine.errors import InputError
from emptyseat.training.evaluation.clusters import Clusters
from emptyseat.training.evaluation.intervals import mcnemar, paired_difference
from emptyseat.training.evaluation.results import Comparison, Mistake, Result
from emptyseat.training.evaluation.tally import Prediction, Tally

PREDICTIONS_VERSION = 1
BAD_ROWS_KEPT = 1000
TIMED_ITEMS = 50
BATCH = 64
_CHANCE_MATCHES = 0.0005


class Labelled(Protocol):
    @property
    def where(self) -> str: ...

    @property
    def clusters(self) -> Mapping[str, str]: ...


Item = TypeVar("Item")
LabelledT = TypeVar("LabelledT", bound=Labelled)


@dataclass(frozen=True)
class Run:
    """The choices that both games share, and where news goes while the run lasts."""

    models: Sequence[str] = ()
    limit: int | None = None
    seed: int = 0
    on_bad_row: OnBadRow = lambda row: None
    on_progress: Callable[[str, int, int | None], object] = lambda stage, done, total: None
    on_prediction: Callable[[dict[str, Any]], object] | None = None


@dataclass(frozen=True)
class Candidate(Generic[Item]):
    name: str
    sha256: str | None
    predict: Callable[[Sequence[Item]], Sequence[Prediction]]
    predict_uncached: Callable[[Sequence[Item]], object] | None = None  # to time, where `predict` has a cache
    was_trained_on: Callable[[Item], bool | None] = lambda item: None  # None: it cannot tell
    settings: Mapping[str, object] = field(default_factory=dict)
    warnings: Sequence[str] = ()


@dataclass(frozen=True)
class Task(Generic[Item]):
    """One data set to score. `line` gives the game's own fields in a line of predictions."""

    data: str
    total: int
    stream: Iterable[list[Item]]
    clusters: Clusters
    mistake: Callable[[Item, Prediction], Mistake]
    line: Callable[[Item, Prediction], dict[str, Any]]


@dataclass
class BadRows:
    """Counts every bad row and passes it on, but keeps only the first ones."""

    pass_on: OnBadRow
    data: object = None  # the set to name as it is passed on, where a run has several
    count: int = 0
    first: list[BadRow] = field(default_factory=list)

    def __call__(self, row: BadRow) -> None:
        self.count += 1
        if self.count <= BAD_ROWS_KEPT:
            self.first.append(row)
        self.pass_on(BadRow(f"{self.data}, {row.where}", row.reason) if self.data else row)

    def warnings(self) -> list[str]:
        return [f"Bad rows, left out of every figure: {self.count:,}."] if self.count else []

    def nothing_left(self, what: str, path: object) -> InputError:
        cause = f" Bad rows: {self.count:,}. The first is {self.first[0]}" if self.first else ""
        return InputError("no_items", f"{path} has no {what} to evaluate.{cause}")


def ignore(row: BadRow) -> None:
    """For the second pass over a set: the first has named its bad rows."""


def counted(items: Iterable[Item], run: Run) -> Iterator[Item]:
    """The first pass, whose length is not known yet."""
    for done, item in enumerate(items):
        if done % 1000 == 0:
            run.on_progress("Reading", done, None)
        yield item


def positions(total: int, wanted: int, seed: int) -> set[int]:
    return set(np.random.default_rng(seed).choice(total, min(wanted, total), replace=False).tolist())


def sampled(items: Iterable[Item], total: int, run: Run) -> Iterable[Item]:
    """A seeded sample, not the first items: sets are often sorted by label."""
    if run.limit is None or run.limit >= total:
        return items
    chosen = positions(total, run.limit, run.seed)
    return (item for position, item in enumerate(items) if position in chosen)


def batches(items: Iterable[Item], weight: Callable[[Item], int] = lambda item: 1) -> Iterator[list[Item]]:
    batch: list[Item] = []
    load = 0
    for item in items:
        batch.append(item)
        load += weight(item)
        if load >= BATCH:
            yield batch
            batch, load = [], 0
    if batch:
        yield batch


def score(
    candidates: Sequence[Candidate[LabelledT]], task: Task[LabelledT], run: Run
) -> tuple[list[Result], list[Comparison]]:
    """Each model's result, and each later model against the first. Both are empty if the stream is."""
    total = min(task.total, run.limit or task.total)
    timed = positions(total, TIMED_ITEMS, run.seed)
    tallies = [Tally(task.clusters) for _ in candidates]
    against_first: list[Counter[tuple[bool, bool]]] = [Counter() for _ in candidates]
    done = 0
    for batch in task.stream:
        to_time = [item for position, item in enumerate(batch, done) if position in timed]
        rights = []
        for item in batch:
            task.clusters.add(item.clusters)
        for candidate, tally, pairs in zip(candidates, tallies, against_first, strict=True):
            if not done:
                candidate.predict(batch[:1])  # the first call also prepares the labels: it is not timed
            # Timed before the batch, or a user's model with a cache would answer from it.
            tally.milliseconds += [_milliseconds(candidate, item) for item in to_time]
            predictions = candidate.predict(batch)
            for item, prediction in zip(batch, predictions, strict=True):
                tally.add(prediction, partial(task.mistake, item))
                tally.trained_on[candidate.was_trained_on(item)] += 1
                if run.on_prediction:
                    run.on_prediction(_line(task, candidate.name, item, prediction))
            rights.append([prediction.right for prediction in predictions])
            pairs.update(zip(rights[-1], rights[0], strict=True))
        done += len(batch)
        run.on_progress(f"Evaluating {task.data}", done, total)
    if not done:
        return [], []
    results = [
        tally.result(each.name, each.sha256, each.settings)
        for each, tally in zip(candidates, tallies, strict=True)
    ]
    comparisons = []
    for result, tally, pairs in list(zip(results, tallies, against_first, strict=True))[1:]:
        gains = [own - first for own, first in zip(tally.rights, tallies[0].rights, strict=True)]
        comparisons.append(_comparison(result, results[0], pairs, task.clusters.design_effect(gains).among()))
    return results, comparisons


def rounded(probability: float) -> float:
    """To significant digits, so that a small probability still has a logarithm."""
    return float(f"{probability:.6g}")


def overlap_warnings(results: Sequence[Result]) -> list[str]:
    """Records of training data are Bloom filters: a few matches in a large set are chance."""
    return [
        f"About {result.trained_on:,} of the {result.items:,} items were in the training data "
        f"of {result.model}, so its figures are too good."
        for result in results
        if result.trained_on and bdtrc(result.trained_on - 1, result.items, _CHANCE_MATCHES) < 0.01
    ]


def _milliseconds(candidate: Candidate[Item], item: Item) -> float:
    start = time.perf_counter()
    (candidate.predict_uncached or candidate.predict)([item])
    return (time.perf_counter() - start) * 1000


def _line(task: Task[LabelledT], model: str, item: LabelledT, prediction: Prediction) -> dict[str, Any]:
    return {
        "version": PREDICTIONS_VERSION,
        "data": task.data,
        "where": item.where,
        **item.clusters,
        "model": model,
        "truth": prediction.truth,
        "answer": prediction.answer,
        "right": prediction.right,
        **task.line(item, prediction),
    }


def _comparison(
    result: Result, first: Result, pairs: Counter[tuple[bool, bool]], effect: float
) -> Comparison:
    won, lost = pairs[True, False], pairs[False, True]
    difference = paired_difference(won / effect, lost / effect, result.items / effect)
    return Comparison(result.model, first.model, won, lost, difference, mcnemar(won / effect, lost / effect))
