"""Runs several models over one stream of items, so that each is judged on the very same ones."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Generic, TypeVar

import numpy as np
from scipy.special import bdtrc

from emptyseat.data.bad_rows import BadRow, OnBadRow
from emptyseat.engine.errors import InputError
from emptyseat.training.evaluation.intervals import mcnemar, paired_difference
from emptyseat.training.evaluation.results import Comparison, Mistake, Result
from emptyseat.training.evaluation.tally import Outcome, Tally

SHIPPED = "shipped"
BAD_ROWS_KEPT = 1000
TIMED_ITEMS = 50
BATCH = 64
_CHANCE_MATCHES = 0.0005

Item = TypeVar("Item")


@dataclass(frozen=True)
class Run:
    """The choices that both games share, and where news goes while the run lasts."""

    models: Sequence[str] = ()
    limit: int | None = None
    seed: int = 0
    on_bad_row: OnBadRow = lambda row: None
    on_progress: Callable[[str, int, int | None], object] = lambda stage, done, total: None


@dataclass(frozen=True)
class Candidate(Generic[Item]):
    name: str
    sha256: str | None
    judge: Callable[[Sequence[Item]], Sequence[Outcome]]
    was_trained_on: Callable[[Item], bool | None] = lambda item: None  # None: it cannot tell


@dataclass
class BadRows:
    """Counts every bad row and passes it on, but keeps only the first ones."""

    pass_on: OnBadRow
    count: int = 0
    first: list[BadRow] = field(default_factory=list)

    def __call__(self, row: BadRow) -> None:
        self.count += 1
        if self.count <= BAD_ROWS_KEPT:
            self.first.append(row)
        self.pass_on(row)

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
    candidates: Sequence[Candidate[Item]],
    stream: Iterable[list[Item]],
    total: int,
    describe: Callable[[Item, Outcome], Mistake],
    run: Run,
) -> tuple[list[Result], list[Comparison]]:
    """Each model's result, and each later model against the first. Both are empty if the stream is."""
    total = min(total, run.limit or total)
    timed = positions(total, TIMED_ITEMS, run.seed)
    tallies = [Tally() for _ in candidates]
    against_first: list[Counter[tuple[bool, bool]]] = [Counter() for _ in candidates]
    done = 0
    for batch in stream:
        to_time = [item for position, item in enumerate(batch, done) if position in timed]
        rights = []
        for candidate, tally, pairs in zip(candidates, tallies, against_first, strict=True):
            if not done:
                candidate.judge(batch[:1])  # the first call also prepares the labels: it is not timed
            # Timed before the batch, or a model with a cache would answer from it.
            tally.milliseconds += [_milliseconds(candidate, item) for item in to_time]
            outcomes = candidate.judge(batch)
            for item, outcome in zip(batch, outcomes, strict=True):
                tally.add(outcome, partial(describe, item))
                tally.trained_on[candidate.was_trained_on(item)] += 1
            rights.append([outcome.right for outcome in outcomes])
            pairs.update(zip(rights[-1], rights[0], strict=True))
        done += len(batch)
        run.on_progress("Evaluating", done, total)
    if not done:
        return [], []
    results = [tally.result(each.name, each.sha256) for each, tally in zip(candidates, tallies, strict=True)]
    later = zip(results[1:], against_first[1:], strict=True)
    return results, [_comparison(result, results[0], pairs) for result, pairs in later]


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
    candidate.judge([item])
    return (time.perf_counter() - start) * 1000


def _comparison(result: Result, first: Result, pairs: Counter[tuple[bool, bool]]) -> Comparison:
    won, lost = pairs[True, False], pairs[False, True]
    difference = paired_difference(won, lost, result.items)
    return Comparison(result.model, first.model, won, lost, difference, mcnemar(won, lost))
