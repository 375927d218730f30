"""From a photo's contours to a tracing: which lines to draw, in what order, and by what hand."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from emptyseat.data.dekalko import vocabulary
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.contours import Contours
from emptyseat.models.dekalko.drawing import Strokes
from emptyseat.models.dekalko.hand import shaky, with_pen_lifts

if TYPE_CHECKING:
    from emptyseat.models.dekalko.guesser import Guesser

MOST_STROKES = 30
CANDIDATES = 15
FEWEST_INNER_LINES = 4
SURE_ENOUGH = 0.3  # under this, a photo with no label is not traced towards the guesser's hunch
USUAL_INNER_LINES = 10  # where the guesser has no preference
STANDING_OUT = 0.05  # what one place in the contours' own ranking is worth, in log-odds
# A Hadamard design: each line is in half of the trial drawings, independently of every other line,
# so that one batch of 16 guesses weighs all 15.
_TRIALS = np.array(
    [
        [(row & line).bit_count() % 2 == 0 for line in range(1, CANDIDATES + 1)]
        for row in range(CANDIDATES + 1)
    ]
)


class Tracer:
    def __init__(self, guesser: "Guesser") -> None:
        self._guesser = guesser

    def trace(
        self,
        contours: Contours,
        rng: np.random.Generator,
        labels: Sequence[str] | None = None,
        label: str | None = None,
    ) -> Strokes:
        """At most 30 strokes in the photo's pixels: the outline, then the inner lines that help most.

        `label` names the photo, and `labels` what it could be taken for (by default, the vocabulary).
        """
        outline, inner = self.outline_and_inner(contours, rng, labels, label)
        return [*outline, *inner]

    def outline_and_inner(
        self,
        contours: Contours,
        rng: np.random.Generator,
        labels: Sequence[str] | None = None,
        label: str | None = None,
        shake: float = 0.003,
    ) -> tuple[Strokes, Strokes]:
        if not contours.outline:
            raise InputError("nothing_to_trace", "The picture is blank: it has no line to trace.")
        rivals = with_label(vocabulary.labels("en") if labels is None else labels, label)
        helpful = _helpful_lines(self._guesser, contours, rivals, label)
        outline = [*with_pen_lifts(contours.outline[0], rng), *contours.outline[1:]][:MOST_STROKES]
        # Near ranks swap places, and the last lines come and go, so that no two games look alike.
        order = np.argsort(np.arange(len(helpful)) + rng.normal(0, 1, len(helpful)))
        count = min(MOST_STROKES - len(outline), max(FEWEST_INNER_LINES, len(helpful) - int(rng.integers(2))))
        inner = [contours.inner[helpful[place]][:: rng.choice([-1, 1])] for place in order[:count]]
        corner = np.array(contours.size, np.float32) - 1
        drawn = [stroke.clip(0, corner) for stroke in shaky([*outline, *inner], rng, shake)]
        return drawn[: len(outline)], drawn[len(outline) :]


def with_label(labels: Sequence[str], label: str | None) -> tuple[str, ...]:
    return tuple(labels) if label is None or label in labels else (*labels, label)


@lru_cache(maxsize=512)
def _helpful_lines(
    guesser: "Guesser", contours: Contours, labels: tuple[str, ...], label: str | None
) -> list[int]:
    """Indices of inner lines, by how much they raise the guesser's confidence in the label."""
    lines = contours.inner[:CANDIDATES]
    if len(lines) <= FEWEST_INNER_LINES:
        return list(range(len(lines)))
    present = _TRIALS[:, : len(lines)]
    trials = [[*contours.outline, *(lines[number] for number in np.flatnonzero(row))] for row in present]
    probabilities = guesser.probabilities(trials, labels)
    target = labels.index(label) if label is not None else int(probabilities.mean(axis=0).argmax())
    confidence = probabilities[:, target].astype(np.float64).clip(1e-6, 1 - 1e-6)
    # The mean log-odds with each line, less that without it.
    gain = np.log(confidence / (1 - confidence)) @ (2 * present - 1) / (len(trials) / 2)
    if label is None and confidence.mean() < SURE_ENOUGH:
        gain[:] = 0
    # A line that stands out on the photo tells people something, even where the guesser is unmoved.
    worth = gain + STANDING_OUT * (USUAL_INNER_LINES - 0.5 - np.arange(len(lines)))
    best = np.argsort(-worth, kind="stable")[: max(FEWEST_INNER_LINES, np.count_nonzero(worth > 0))]
    return [int(number) for number in best]
