"""Items that share a photo or a hand succeed and fail together, so they count as fewer than they are."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from emptyseat.training.evaluation.intervals import Z

Numbers = NDArray[np.int64]


@dataclass(frozen=True)
class DesignEffect:
    """By how much clusters multiply a figure's variance. `ways` holds clusters and their correlation."""

    ways: Sequence[tuple[Numbers, float]] = ()
    few_clusters: float = 1

    def among(self, places: Sequence[int] | slice = slice(None)) -> float:
        """Kish's formula, on some of the items or on all."""
        sizes = [(_usual_size(clusters[places]), correlation) for clusters, correlation in self.ways]
        if all(size == 1 for size, _ in sizes):
            return 1
        return self.few_clusters * (1 + sum(correlation * (size - 1) for size, correlation in sizes))


class Clusters:
    """Each item's cluster in each of `ways`, such as `photo` and `hand`. With no way, nothing is kept."""

    def __init__(self, ways: Iterable[str] = ()) -> None:
        self.ways = sorted(ways)
        self._numbers: dict[str, dict[str | int, int]] = {way: {} for way in self.ways}
        self._items = {way: array("q") for way in self.ways}

    def add(self, names: Mapping[str, str]) -> None:
        """An item that names no cluster is one by itself."""
        for way, numbers in self._numbers.items():
            name = names.get(way) or len(self._items[way])
            self._items[way].append(numbers.setdefault(name, len(numbers)))

    def counts(self) -> dict[str, int]:
        """For each way in which items are shared. One cluster alone cannot show how clusters differ."""
        counts = {way: len(numbers) for way, numbers in self._numbers.items()}
        return {way: count for way, count in counts.items() if 1 < count < len(self._items[way])}

    def design_effect(self, values: Sequence[float]) -> DesignEffect:
        """For the mean of one value an item. With few clusters, Student's t stands for the normal law."""
        if not (counts := self.counts()):
            return DesignEffect()
        residuals = np.asarray(values, np.float64) - np.mean(values)
        ways = [np.array(self._items[way], np.int64) for way in counts]
        few_clusters = float(stdtrit(min(counts.values()) - 1, 0.975) / Z) ** 2
        return DesignEffect([(each, _correlation(residuals, each)) for each in ways], few_clusters)


def _correlation(residuals: NDArray[np.float64], clusters: Numbers) -> float:
    """From the cluster-robust variance. It is never under 0, so that clusters never narrow an interval."""
    if np.ptp(residuals) == 0:
        return 0
    totals = np.bincount(clusters, residuals)
    ratio = len(totals) * totals.var(ddof=1) / (len(residuals) * residuals.var(ddof=1))
    return float(np.clip((ratio - 1) / (_usual_size(clusters) - 1), 0, 1))


def _usual_size(clusters: Numbers) -> float:
    """The mean, over items, of the size of the item's cluster."""
    return float((np.unique(clusters, return_counts=True)[1] ** 2).sum() / len(clusters))
