"""One model's running counts. They grow with the number of items only where items share clusters."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from emptyseat.training.evaluation import intervals
from emptyseat.training.evaluation.clusters import Clusters
from emptyseat.training.evaluation.intervals import Bin, Estimate, proportion
from emptyseat.training.evaluation.results import Confusion, Group, Mistake, Result

CALIBRATION_BINS = 15
MISTAKES_KEPT = 24
CONFUSIONS_KEPT = 15


@dataclass(frozen=True, slots=True)
class Prediction:
    """A model's answer on one item. `answer` is None where it refused, which counts as wrong."""

    truth: str
    answer: str | None
    confidence: float
    group: str
    rank: int | None = None
    probabilities: Callable[[], list[float]] = list  # of each label, or of the same family
    readings: tuple[str, ...] = ()

    @property
    def right(self) -> bool:
        return self.answer == self.truth


class Tally:
    def __init__(self, clusters: Clusters) -> None:
        self._clusters = clusters
        self.rights: list[bool] = []  # this and the next two stay empty where there are no clusters
        self._item_ranks: list[int] = []
        self._places: defaultdict[str | int, list[int]] = defaultdict(list)  # by group, and by bin
        self.milliseconds: list[float] = []
        self.trained_on: Counter[bool | None] = Counter()
        self._items = 0
        self._answers: Counter[tuple[str, str | None]] = Counter()
        self._groups: Counter[tuple[str, bool]] = Counter()
        self._ranks: Counter[int] = Counter()
        self._bins = [Bin() for _ in range(CALIBRATION_BINS)]
        self._worst: list[tuple[float, int, Mistake]] = []

    def add(self, prediction: Prediction, describe: Callable[[Prediction], Mistake]) -> None:
        """`describe` may be slow: it runs only for a mistake that is among the worst so far."""
        self._items += 1
        self._answers[prediction.truth, prediction.answer] += 1
        self._groups[prediction.group, prediction.right] += 1
        if prediction.rank is not None:
            self._ranks[prediction.rank] += 1
        number = min(int(prediction.confidence * CALIBRATION_BINS), CALIBRATION_BINS - 1)
        if self._clusters.ways:
            self._places[prediction.group].append(len(self.rights))
            if prediction.answer is not None:
                self._places[number].append(len(self.rights))
            self.rights.append(prediction.right)
            self._item_ranks.append(prediction.rank or 1)
        if prediction.answer is not None:
            chosen = self._bins[number]
            chosen.items += 1
            chosen.right += prediction.right
            chosen.total_confidence += prediction.confidence
        if prediction.right:
            return
        if len(self._worst) < MISTAKES_KEPT:
            heapq.heappush(self._worst, (prediction.confidence, -self._items, describe(prediction)))
        elif prediction.confidence > self._worst[0][0]:
            heapq.heapreplace(self._worst, (prediction.confidence, -self._items, describe(prediction)))

    def result(self, model: str, sha256: str | None, settings: Mapping[str, object]) -> Result:
        right = sum(each.right for each in self._bins)
        wrong_answers = [(key, items) for key, items in self._answers.most_common() if key[0] != key[1]]
        effect = self._clusters.design_effect(self.rights)

        def accuracy(key: str | int, right: int, items: int) -> Estimate:
            return proportion(right, items, effect.among(self._places[key]))

        def group(name: str) -> Group:
            right, wrong = self._groups[name, True], self._groups[name, False]
            return Group(name, right + wrong, accuracy(name, right, right + wrong))

        return Result(
            model=model,
            sha256=sha256,
            settings=settings,
            items=self._items,
            right=right,
            read=sum(each.items for each in self._bins),
            design_effect=effect.among(),
            figures=self._figures(right, effect.among()),
            groups=[group(name) for name in sorted({name for name, _ in self._groups})],
            reliability=[
                Group(
                    round(each.total_confidence / each.items, 6),
                    each.items,
                    accuracy(n, each.right, each.items),
                )
                for n, each in enumerate(self._bins)
                if each.items
            ],
            confusions=[Confusion(*key, items) for key, items in wrong_answers[:CONFUSIONS_KEPT]],
            mistakes=[mistake for _, _, mistake in sorted(self._worst, reverse=True)],
            trained_on=self.trained_on[True] if self.trained_on[None] < self._items else None,
        )

    def _figures(self, right: int, effect: float) -> dict[str, Estimate]:
        """`effect` is that of accuracy. It also serves the figures that are no mean over items."""
        classes: Counter[str] = Counter()
        for (truth, _), items in self._answers.items():
            classes[truth] += items
        recalls = [(self._answers[truth, truth], items) for truth, items in classes.items()]
        figures = {
            "accuracy": proportion(right, self._items, effect),
            "mean_recall": intervals.mean_recall(recalls, effect),
        }
        if self._ranks:
            in_five = self._clusters.design_effect([rank <= 5 for rank in self._item_ranks]).among()
            figures["top5"] = proportion(sum(self._ranks[rank] for rank in range(1, 6)), self._items, in_five)
            reciprocal = self._clusters.design_effect([1 / rank for rank in self._item_ranks]).among()
            figures["mrr"] = intervals.mean_reciprocal_rank(+self._ranks, reciprocal)
        if any(each.items for each in self._bins):
            figures["ece"] = intervals.calibration_error(self._bins, effect)
        if self.milliseconds:
            figures["latency_ms"] = intervals.median(self.milliseconds)
        return figures
