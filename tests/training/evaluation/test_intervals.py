from collections import Counter
from functools import cache

import numpy as np
import pytest
from scipy.stats import binomtest, multinomial

from emptyseat.training.evaluation import intervals
from emptyseat.training.evaluation.intervals import Bin

TRIALS = 400


@cache
def paired_outcomes(items):
    counts = ((won, lost) for won in range(items + 1) for lost in range(items + 1 - won))
    return {each: intervals.paired_difference(*each, items) for each in counts}


def coverage(estimate, truth):
    rng = np.random.default_rng(0)
    return np.mean([each.low <= truth <= each.high for each in (estimate(rng) for _ in range(TRIALS))])


@pytest.mark.parametrize(("right", "items"), [(0, 5), (1, 1), (7, 10), (440, 446)])
def test_a_proportion_has_wilsons_interval(right, items):
    found = intervals.proportion(right, items)
    expected = binomtest(right, items).proportion_ci(method="wilson")
    assert (found.low, found.high) == pytest.approx(tuple(expected), abs=1e-6)


@pytest.mark.parametrize(("won", "lost"), [(10, 2), (0, 6), (5, 5), (300, 350)])
def test_the_paired_test_is_the_exact_binomial_one(won, lost):
    assert intervals.mcnemar(won, lost) == pytest.approx(binomtest(won, won + lost).pvalue)


def test_models_that_always_agree_do_not_differ():
    assert intervals.mcnemar(0, 0) == 1


@pytest.mark.parametrize(("gain", "loss"), [(0.12, 0.04), (0.3, 0), (0.2, 0.2), (0.01, 0.6)])
def test_the_paired_interval_covers_the_true_gain(gain, loss):
    chance = sum(
        multinomial.pmf([won, lost, 30 - won - lost], 30, [gain, loss, 1 - gain - loss])
        for (won, lost), found in paired_outcomes(30).items()
        if found.low <= gain - loss <= found.high
    )
    assert chance >= 0.95


def test_the_paired_interval_and_the_test_always_agree():
    for (won, lost), found in paired_outcomes(30).items():
        assert (found.low > 0 or found.high < 0) == (intervals.mcnemar(won, lost) < 0.05)


def test_on_many_items_the_paired_interval_is_the_normal_one():
    found = intervals.paired_difference(3000, 2000, 100_000)
    reach = 1.96 * (0.05 - 0.01**2) ** 0.5 / 100_000**0.5
    assert (found.low, found.high) == pytest.approx((0.01 - reach, 0.01 + reach), abs=3e-5)


def test_the_interval_of_mean_recall_covers_it_with_rare_classes():
    sizes, recalls = [1, 2, 2, 5, 40, 200] * 5, [0.3, 0.5, 0.6, 0.7, 0.9, 0.9] * 5

    def estimate(rng):
        return intervals.mean_recall(list(zip(rng.binomial(sizes, recalls), sizes, strict=True)))

    assert 0.92 <= coverage(estimate, np.mean(recalls)) <= 0.99


def test_the_interval_of_the_reciprocal_rank_covers_it():
    def estimate(rng):
        return intervals.mean_reciprocal_rank(Counter(rng.choice([1, 2, 10], 80, p=[0.6, 0.2, 0.2]).tolist()))

    assert 0.92 <= coverage(estimate, 0.72) <= 0.99


def test_the_interval_of_the_median_covers_it():
    assert 0.92 <= coverage(lambda rng: intervals.median(rng.lognormal(size=50).tolist()), 1) <= 0.99


@pytest.mark.parametrize("overconfidence", [0, 0.03, 0.2])
def test_the_interval_of_the_calibration_error_covers_it_even_at_zero(overconfidence):
    confidences = np.linspace(0.25, 0.95, 12)

    def estimate(rng):
        rights = rng.binomial(100, confidences - overconfidence)
        return intervals.calibration_error(
            [Bin(100, r, 100 * c) for r, c in zip(rights, confidences, strict=True)]
        )

    assert coverage(estimate, overconfidence) >= 0.94
    one = estimate(np.random.default_rng(0))
    assert one.high - one.low < 0.1
