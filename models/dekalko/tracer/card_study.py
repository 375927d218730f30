"""What a bot needs to know of a card: which inner lines help, and how likely each stage is to be guessed.

It all comes from a few trial drawings, which depend on the card's contours alone.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from emptyseat.models.dekalko.drawing import Strokes, length
from emptyseat.models.dekalko.guesser.embedding_cache import trusted
from emptyseat.models.dekalko.guesser.guesser import Guesser
from emptyseat.models.dekalko.tracer.contours import Contours

# The group of each inner line, best line first. There must be 3, 7 or 15 groups: a card costs one
# embedding more than that.
GROUPS = np.repeat([0, 1, 2], [3, 4, 8])
FEWEST_INNER_LINES = 4
SURE_ENOUGH = 0.3  # under this, a photo with no label is not traced towards the guesser's hunch
USUAL_INNER_LINES = 10  # where the guesser has no preference
STANDING_OUT = 0.05  # what one place in the contours' own ranking is worth, in log-odds
FRAGMENT_POWER = 1.5  # a share of the outline has the whole outline's chance, times the share to this power
# A Hadamard design: each group is in half of the trials, independently of every other group.
# The first trial is the outline alone.
_PRESENT = np.array(
    [[(trial & (group + 1)).bit_count() % 2 for group in GROUPS.tolist()] for trial in range(GROUPS[-1] + 2)]
)


@dataclass(frozen=True)
class Study:
    """`helpful` indexes inner lines, best first. With `shares` of their length drawn come `chances`."""

    helpful: tuple[int, ...]
    shares: tuple[float, ...]
    chances: tuple[float, ...]

    def chance_of_outline(self, share: float) -> float:
        return float(self.chances[0] * share**FRAGMENT_POWER)

    def chance_with_inner(self, share: float) -> float:
        return float(np.interp(share, self.shares, self.chances))


def trial_drawings(contours: Contours) -> list[Strokes]:
    return [
        [*contours.outline, *(line for line, is_in in zip(contours.inner, row, strict=False) if is_in)]
        for row in _PRESENT
    ]


@lru_cache(maxsize=1024)
def study_of(
    guesser: Guesser, contours: Contours, labels: tuple[str, ...], label: str | None, on_disk: bool
) -> Study:
    """`label` names the photo, and is one of `labels`."""
    probabilities = trusted(guesser, trial_drawings(contours), labels, on_disk=on_disk)
    target = labels.index(label) if label is not None else int(probabilities.mean(axis=0).argmax())
    confidence = probabilities[:, target].astype(np.float64).clip(1e-6, 1 - 1e-6)
    log_odds = np.log(confidence / (1 - confidence))
    groups = GROUPS[: len(contours.inner)]
    # The mean log-odds with a group, less that without it, shared among its lines.
    gain = log_odds @ (2 * _PRESENT[:, : len(groups)] - 1) / (len(_PRESENT) / 2) / np.bincount(groups)[groups]
    if label is None and confidence.mean() < SURE_ENOUGH:
        gain[:] = 0
    # A line that stands out on the photo tells people something, even where the guesser is unmoved.
    worth = gain + STANDING_OUT * (USUAL_INNER_LINES - 0.5 - np.arange(len(groups)))
    helpful = np.argsort(-worth, kind="stable")[: max(FEWEST_INNER_LINES, np.count_nonzero(worth > 0))]
    if contours.choice:
        helpful = np.arange(len(groups))
    drawn = np.cumsum([0, *(length([contours.inner[number]]) for number in helpful)])
    # Gains overlap, so their sum is believed no further than the best trial.
    reached = np.minimum(np.cumsum([log_odds[0], *gain[helpful]]), log_odds.max())
    return Study(tuple(helpful.tolist()), tuple(drawn / (drawn[-1] or 1)), tuple(1 / (1 + np.exp(-reached))))
