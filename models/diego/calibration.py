"""From two cards' candidate readings to a calibrated probability that they are of one family."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from emptyseat.engine.diego.expression import Tree, Value, same_family

FEATURES = ("agreement", "best_agree", "doubt")
_CERTAIN = 1 - 1e-4


@dataclass(frozen=True, slots=True)
class Candidate:
    """One reading of a card. What a card's candidates lack of 1 is the chance that it is no number."""

    tree: Tree
    value: Value
    probability: float


def pair_features(first: Sequence[Candidate], second: Sequence[Candidate]) -> tuple[float, ...]:
    """The log odds that the readings agree, whether the best two do (±1), and that sign times the doubt."""
    mass = min(1.0, sum(a.probability for a in first) * sum(b.probability for b in second))
    agreeing = sum(
        a.probability * b.probability for a in first for b in second if same_family(a.value, b.value)
    )
    share = min(max(agreeing / mass, 1 - _CERTAIN), _CERTAIN)
    side = 1.0 if same_family(first[0].value, second[0].value) else -1.0
    return math.log(share / (1 - share)), side, side * (1 - mass)


@dataclass(frozen=True, slots=True)
class Calibration:
    """A fitted scikit-learn logistic regression, as plain numbers."""

    coefficients: tuple[float, ...] = (1.0, 0.0, 0.0)

    def probability(self, features: Sequence[float]) -> float:
        score = sum(c * x for c, x in zip(self.coefficients, features, strict=True))
        return (1 + math.tanh(score / 2)) / 2
