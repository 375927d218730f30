"""From two cards' candidate readings to a calibrated probability that they are of one family."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from emptyseat.engine.diego.expression import same_family
from emptyseat.models.diego.reader.parser import Candidate

FEATURES = ("agreement", "best_agree")
_CERTAIN = 1 - 1e-4


def pair_features(first: Sequence[Candidate], second: Sequence[Candidate]) -> tuple[float, ...]:
    """The log odds that the readings agree, and whether the best two do (±1)."""
    agreeing = sum(
        a.probability * b.probability for a in first for b in second if same_family(a.value, b.value)
    )
    share = min(max(agreeing / _both_read(first, second), 1 - _CERTAIN), _CERTAIN)
    return math.log(share / (1 - share)), 1.0 if same_family(first[0].value, second[0].value) else -1.0


def _both_read(first: Sequence[Candidate], second: Sequence[Candidate]) -> float:
    return min(1.0, sum(a.probability for a in first) * sum(b.probability for b in second))


@dataclass(frozen=True, slots=True)
class Calibration:
    """A fitted scikit-learn logistic regression, as plain numbers."""

    coefficients: tuple[float, ...] = (1.0, 0.0)

    def probability(self, first: Sequence[Candidate], second: Sequence[Candidate]) -> float:
        """As far as a card may be none of its readings, the verdict is a toss of a coin."""
        score = sum(c * x for c, x in zip(self.coefficients, pair_features(first, second), strict=True))
        return (1 + _both_read(first, second) * math.tanh(score / 2)) / 2
