"""Which inner lines make a drawing look like its name? There are too many subsets to try.

Each line is taken to add its own worth to the name's log-odds. Trials are chosen by Thompson sampling,
and the worths are fitted to them by Bayesian linear regression.
"""

from collections.abc import Callable, Sequence

import numpy as np

TRIALS = 32
_FEWEST_TRIALS = 8
_SURE = 3.5  # log-odds at which more trials would gain nothing
_WORTH_SPREAD = 0.35
_NOISE = 0.5


def helpful_lines(
    score: Callable[[list[int]], float], priors: Sequence[float], rng: np.random.Generator
) -> list[int]:
    """The lines that are worth drawing, best first. `priors` are their worths before any trial."""
    expected = np.array([0, *priors])  # the first is the score of the outline alone
    precision = np.diag([1e-3, *[_WORTH_SPREAD**-2] * len(priors)])
    evidence = precision @ expected
    scores: list[float] = []
    for _ in range(min(TRIALS, 2 ** len(priors))):
        drawn = rng.multivariate_normal(expected, np.linalg.inv(precision), method="cholesky") > 0
        drawn[0] = True
        scores.append(score(np.flatnonzero(drawn[1:]).tolist()))
        precision += np.outer(drawn, drawn) / _NOISE**2
        evidence += drawn * scores[-1] / _NOISE**2
        expected = np.linalg.solve(precision, evidence)
        if len(scores) >= _FEWEST_TRIALS and min(scores[-4:]) > _SURE:
            break
    worths = expected[1:]
    return [int(line) for line in np.argsort(-worths) if worths[line] > 0]
