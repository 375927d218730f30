"""95 % intervals and the paired test. All work from counts, so no item needs to be kept.

`effect` is a design effect: the items count as that many times fewer.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import brentq
from scipy.special import bdtr, betainc, betaincinv

Z = 1.959964
_TAIL = 0.025
_STEPS = 500  # of a numerical integral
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


def proportion(right: float, items: float, effect: float = 1) -> Estimate:
    """Wilson's interval."""
    share = right / items
    right, items = right / effect, items / effect
    centre = (right + _PADDING) / (items + 2 * _PADDING)
    reach = Z * math.sqrt(items * share * (1 - share) + Z * Z / 4) / (items + 2 * _PADDING)
    return _around(share, centre - reach, centre + reach)


def mean_recall(classes: Sequence[tuple[int, int]], effect: float = 1) -> Estimate:
    """From each class's (right, items). Rare classes weigh more, so the set counts as a smaller one."""
    recall = sum(right / items for right, items in classes) / len(classes)
    effective_items = len(classes) ** 2 / sum(1 / items for _, items in classes)
    return proportion(recall * effective_items, effective_items, effect)


def mean_reciprocal_rank(ranks: Mapping[int, int], effect: float = 1) -> Estimate:
    """From how many items had each rank."""
    items = sum(ranks.values()) / effect
    total = sum(count / rank for rank, count in ranks.items()) / effect
    squares = sum(count / rank**2 for rank, count in ranks.items()) / effect
    padded = items + 2 * _PADDING
    centre = (total + _PADDING) / padded
    reach = Z * math.sqrt(((squares + _PADDING) / padded - centre**2) / padded)
    return _around(total / items, centre - reach, centre + reach)


def calibration_error(bins: Sequence[Bin], effect: float = 1) -> Estimate:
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
    wider = math.sqrt(effect)
    return _around(error, error - wider * (largest_bias + reach), error + wider * reach)


def median(values: Sequence[float]) -> Estimate:
    """Between two order statistics, so that it assumes nothing of the distribution."""
    ordered = sorted(values)
    count = len(ordered)
    outside = max((k for k in range(count // 2) if bdtr(k, count, 0.5) <= _TAIL), default=0)
    middle = (ordered[(count - 1) // 2] + ordered[count // 2]) / 2
    return Estimate(middle, ordered[outside], ordered[-1 - outside])


def paired_difference(won: float, lost: float, items: float) -> Estimate:
    """A gain in accuracy on the same items. It excludes zero exactly when `mcnemar` is under 0.05."""
    return _around((won - lost) / items, _least_gain(won, lost, items), -_least_gain(lost, won, items), -1.0)


def _least_gain(won: float, lost: float, items: float) -> float:
    """The gain is `split * (2 * share - 1)`: the models disagree on `split` of the items, `share` are won.

    Each factor has its exact binomial confidence distribution, and the limit melds the two.
    """
    differing = won + lost
    is_gain = won > lost and mcnemar(won, lost) < 2 * _TAIL
    levels = (np.arange(_STEPS) + 0.5) / _STEPS
    if is_gain:
        splits = betaincinv(differing, items - differing + 1, levels)
    else:
        splits = betaincinv(differing + 1, items - differing, levels) if differing < items else np.ones(1)
    if not won:
        return -float(np.quantile(splits, 1 - _TAIL))

    def beyond_tail(gain: float) -> float:
        return float(betainc(won, lost + 1, np.clip((gain / splits + 1) / 2, 0, 1)).mean()) - _TAIL

    return float(brentq(beyond_tail, *((0, 1) if is_gain else (-1, 0))))


def mcnemar(won: float, lost: float) -> float:
    """The exact two-sided p-value, in a form that also takes counts divided by a design effect."""
    fewer, more = sorted((won, lost))
    return min(1.0, 2 * float(betainc(more, fewer + 1, 0.5))) if more else 1.0


def mean_of(estimates: Sequence[Estimate]) -> Estimate:
    """Of independent estimates, each with the same weight. Their reaches add in quadrature (MOVER)."""
    mean = sum(each.value for each in estimates) / len(estimates)
    down = math.hypot(*(each.value - each.low for each in estimates)) / len(estimates)
    up = math.hypot(*(each.high - each.value for each in estimates)) / len(estimates)
    return Estimate(mean, mean - down, mean + up)


def _around(value: float, low: float, high: float, floor: float = 0.0) -> Estimate:
    return Estimate(value, min(value, max(floor, low)), max(value, min(1.0, high)))
