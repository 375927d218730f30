"""When to stop tracing, and when to speak. Both choices go by expected points."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from emptyseat.engine.dekalko.setup import PHOTO_POINTS

SPREAD = 0.4  # of the logarithm of the time that a rival takes
LEAST_WORTH_SAYING = 0.1  # expected points; under this an answer would only help the others


@dataclass(frozen=True)
class Stop:
    """A point where the pen could stop: how much is drawn by when, and the chance that it is guessed."""

    share: float
    seconds: float
    guessed: float


@dataclass(frozen=True)
class Race:
    """The pile of covers, top first, and the usual tracing time of each rival still at work."""

    elapsed: float
    covers_left: Sequence[int]
    rivals: Sequence[float]


StoppingRule = Callable[[Sequence[Stop], Race], Stop]


def best_stop(stops: Sequence[Stop], race: Race) -> Stop:
    """The stop with the most expected points: the cover that it should get, if the drawing is guessed."""
    return max(stops, key=lambda stop: stop.guessed * expected_cover(race, stop.seconds))


def expected_cover(race: Race, seconds: float) -> float:
    """The mean value of the top cover at `seconds`, given that these rivals have not stopped yet."""
    taken = [1.0]  # the chance that 0, 1, 2… more covers are gone
    for usual in race.rivals:
        stays = _still_tracing(max(seconds, race.elapsed), usual) / _still_tracing(race.elapsed, usual)
        taken = [
            same * stays + fewer * (1 - stays) for same, fewer in zip([*taken, 0], [0, *taken], strict=True)
        ]
    last = len(race.covers_left) - 1
    return sum(chance * race.covers_left[min(gone, last)] for gone, chance in enumerate(taken))


def _still_tracing(seconds: float, usual: float) -> float:
    """Log-logistic, for its long tail: a rival who is already late may well be later still."""
    return 1 / (1 + math.pow(max(seconds, 0) / usual, 1.8 / SPREAD))


def hesitation(probability: float) -> float | None:
    """The share of its patience that a bot waits before an answer, or None if it is not worth giving.

    A seat has one answer, and each wrong one that it hears improves it. So the expected points that a bot
    asks of its answer start at those of a sure thing, and fall as time passes.
    """
    expected = PHOTO_POINTS * probability
    if expected < LEAST_WORTH_SAYING:
        return None
    return (PHOTO_POINTS - expected) / (PHOTO_POINTS - LEAST_WORTH_SAYING)
