"""One model's running counts. Their size depends on the number of labels, never on the number of items."""

import heapq
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from emptyseat.training.evaluation import intervals
from emptyseat.training.evaluation.intervals import Bin, Estimate, proportion
from emptyseat.training.evaluation.results import Confusion, Group, Mistake, Result

CALIBRATION_BINS = 15
MISTAKES_KEPT = 24
CONFUSIONS_KEPT = 15


@dataclass(frozen=True, slots=True)
class Outcome:
    """A model's answer on one item. `answer` is None where it refused, which counts as wrong."""

    truth: str
    answer: str | None
    confidence: float
    group: str
    rank: int | None = None
    readings: tuple[str, ...] = ()

    @property
    def right(self) -> bool:
        return self.answer == self.truth


class Tally:
    def __init__(self) -> None:
        self.milliseconds: list[float] = []
        self.trained_on: Counter[bool | None] = Counter()
        self._items = 0
        self._answers: Counter[tuple[str, str | None]] = Counter()
        self._groups: Counter[tuple[str, bool]] = Counter()
        self._ranks: Counter[int] = Counter()
        self._bins = [Bin() for _ in range(CALIBRATION_BINS)]
        self._worst: list[tuple[float, int, Mistake]] = []

    def add(self, outcome: Outcome, describe: Callable[[Outcome], Mistake]) -> None:
        """`describe` may be slow: it runs only for a mistake that is among the worst so far."""
        self._items += 1
        self._answers[outcome.truth, outcome.answer] += 1
        self._groups[outcome.group, outcome.right] += 1
        if outcome.rank is not None:
            self._ranks[outcome.rank] += 1
        if outcome.answer is not None:
            chosen = self._bins[min(int(outcome.confidence * CALIBRATION_BINS), CALIBRATION_BINS - 1)]
            chosen.items += 1
            chosen.right += outcome.right
            chosen.total_confidence += outcome.confidence
        if outcome.right:
            return
        if len(self._worst) < MISTAKES_KEPT:
            heapq.heappush(self._worst, (outcome.confidence, -self._items, describe(outcome)))
        elif outcome.confidence > self._worst[0][0]:
            heapq.heapreplace(self._worst, (outcome.confidence, -self._items, describe(outcome)))

    def result(self, model: str, sha256: str | None) -> Result:
        right = sum(each.right for each in self._bins)
        wrong_answers = [(key, items) for key, items in self._answers.most_common() if key[0] != key[1]]
        return Result(
            model=model,
            sha256=sha256,
            items=self._items,
            right=right,
            read=sum(each.items for each in self._bins),
            figures={"accuracy": proportion(right, self._items), **self._other_figures()},
            groups=[self._group(name) for name in sorted({name for name, _ in self._groups})],
            reliability=[
                Group(
                    round(each.total_confidence / each.items, 6),
                    each.items,
                    proportion(each.right, each.items),
                )
                for each in self._bins
                if each.items
            ],
            confusions=[Confusion(*key, items) for key, items in wrong_answers[:CONFUSIONS_KEPT]],
            mistakes=[mistake for _, _, mistake in sorted(self._worst, reverse=True)],
            trained_on=self.trained_on[True] if self.trained_on[None] < self._items else None,
        )

    def _group(self, name: str) -> Group:
        right, wrong = self._groups[name, True], self._groups[name, False]
        return Group(name, right + wrong, proportion(right, right + wrong))

    def _other_figures(self) -> dict[str, Estimate]:
        classes: Counter[str] = Counter()
        for (truth, _), items in self._answers.items():
            classes[truth] += items
        recalls = [(self._answers[truth, truth], items) for truth, items in classes.items()]
        figures = {"mean_recall": intervals.mean_recall(recalls)}
        if self._ranks:
            figures["top5"] = proportion(sum(self._ranks[rank] for rank in range(1, 6)), self._items)
            figures["mrr"] = intervals.mean_reciprocal_rank(+self._ranks)
        if any(each.items for each in self._bins):
            figures["ece"] = intervals.calibration_error(self._bins)
        if self.milliseconds:
            figures["latency_ms"] = intervals.median(self.milliseconds)
        return figures
