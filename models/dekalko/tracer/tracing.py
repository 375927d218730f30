"""From a photo's contours to a tracing: which lines to draw, in what order, and by what hand."""

from collections.abc import Sequence

import numpy as np

from emptyseat.data.dekalko import vocabulary
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.drawing import Strokes
from emptyseat.models.dekalko.guesser.guesser import Guesser
from emptyseat.models.dekalko.tracer.card_study import FEWEST_INNER_LINES, study_of
from emptyseat.models.dekalko.tracer.contours import Contours
from emptyseat.models.dekalko.tracer.hand import shaky, with_pen_lifts

MOST_STROKES = 30


class Tracer:
    def __init__(self, guesser: Guesser) -> None:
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
        if not contours.outline:
            raise InputError("nothing_to_trace", "The picture is blank: it has no line to trace.")
        if contours.choice:
            helpful: Sequence[int] = range(len(contours.inner))
        else:
            rivals = with_label(vocabulary.labels("en") if labels is None else labels, label)
            helpful = study_of(self._guesser, contours, rivals, label, on_disk=False).helpful
        outline, inner = outline_and_inner(contours, helpful, rng)
        return [*outline, *inner]


def outline_and_inner(
    contours: Contours, helpful: Sequence[int], rng: np.random.Generator, shake: float = 0.003
) -> tuple[Strokes, Strokes]:
    """One hand's tracing. `helpful` indexes the inner lines to draw, best first."""
    if contours.choice and contours.choice.by_hand:
        return shaky(contours.outline, rng, shake), []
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
