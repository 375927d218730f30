"""95 % intervals and the paired test. All are closed forms over counts, so no item needs to be kept."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scipy.special import bdtr

Z = 1.959964
# Agresti and Coull's made-up successes (and as many failures) keep a perfect small sample from looking sure.
_PADDING = Z * Z / 2


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


@dataclass
class Bin:
    """The answers whose confidence fell in one range."""

    items: int = 0
    right: int = 0
    total_confidence: float = 0.0


def proportion(right: float, items: float) -> Estimate:
    """Wilson's interval."""
    share = right / items
    centre = (right + _PADDING) / (items + 2 * _PADDING)
    reach = Z * math.sqrt(items * share * (1 - share) + Z * Z / 4) / (items + 2 * _PADDING)
    return _around(share, centre - reach, centre + reach)


def mean_recall(classes: Sequence[tuple[int, int]]) -> Estimate:
    """From each class's (right, items). Rare classes weigh more, so the set counts as a smaller one."""
    recall = sum(right / items for right, items in classes) / len(classes)
    effective_items = len(classes) ** 2 / sum(1 / items for _, items in classes)
    return proportion(recall * effective_items, effective_items)


def mean_reciprocal_rank(ranks: Mapping[int, int]) -> Estimate:
    """From how many items had each rank."""
    items = sum(ranks.values())
    total = sum(count / rank for rank, count in ranks.items())
    squares = sum(count / rank**2 for rank, count in ranks.items())
    padded = items + 2 * _PADDING
    centre = (total + _PADDING) / padded
    reach = Z * math.sqrt(((squares + _PADDING) / padded - centre**2) / padded)
    return _around(total / items, centre - reach, centre + reach)


def calibration_error(bins: Sequence[Bin]) -> Estimate:
    """ECE. Noise in a bin can only raise it on average, so the interval reaches further down than up."""
    used = [each for each in bins if each.items]
    items = sum(each.items for each in used)
    gaps = [abs(each.right - each.total_confidence) / each.items for each in used]
    error = sum(gap * each.items for gap, each in zip(gaps, used, strict=True)) / items
    accuracies = [(each.right + 1) / (each.items + 2) for each in used]
    noise = [math.sqrt(each.items * p * (1 - p)) / items for p, each in zip(accuracies, used, strict=True)]
    between = sum(each.items * (gap - error) ** 2 for gap, each in zip(gaps, used, strict=True)) / items**2
    reach = Z * math.sqrt(sum(deviation**2 for deviation in noise) + between)
    largest_bias = math.sqrt(2 / math.pi) * sum(noise)
    return _around(error, error - largest_bias - reach, error + reach)


def median(values: Sequence[float]) -> Estimate:
    """Between two order statistics, so that it assumes nothing of the distribution."""
    ordered = sorted(values)
    count = len(ordered)
    outside = max((k for k in range(count // 2) if bdtr(k, count, 0.5) <= 0.025), default=0)
    middle = (ordered[(count - 1) // 2] + ordered[count // 2]) / 2
    return Estimate(middle, ordered[outside], ordered[-1 - outside])


def paired_difference(won: int, lost: int, items: int) -> Estimate:
    """A gain in accuracy on the same items, from those that only one model gets (Bonett and Price)."""
    gain, loss = (won + 1) / (items + 2), (lost + 1) / (items + 2)
    reach = Z * math.sqrt((gain + loss - (gain - loss) ** 2) / (items + 2))
    return _around((won - lost) / items, gain - loss - reach, gain - loss + reach, floor=-1.0)


def mcnemar(won: int, lost: int) -> float:
    """The exact two-sided p-value."""
    return min(1.0, 2 * float(bdtr(min(won, lost), won + lost, 0.5)))


def _around(value: float, low: float, high: float, floor: float = 0.0) -> Estimate:
    return Estimate(value, min(value, max(floor, low)), max(value, min(1.0, high)))
