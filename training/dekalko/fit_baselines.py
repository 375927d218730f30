"""Fit a baseline on people's doodles and on plain tracings of pictures.

Run it as `python -m emptyseat.training.dekalko.fit_baselines hog|resnet DOODLES PICTURES...`.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Literal

import numpy as np
import typer

from emptyseat.data.dekalko.drawing_sets import read_drawings
from emptyseat.models.dekalko.drawing import Drawing, read_strokes
from emptyseat.models.dekalko.tracer.hand import shaky
from emptyseat.training.dekalko.baselines import BASELINES
from emptyseat.training.dekalko.datasets.traced import traced_pictures
from emptyseat.training.dekalko.device import CONSOLE
from emptyseat.training.dekalko.guesser.sketch_clip.teachers import with_labels

Lesson = tuple[Drawing, str]
DOODLE_LABELS = 338


def _doodles(path: Path, count: int) -> Iterator[Lesson]:
    """The first of a shuffled set."""
    for one in islice(read_drawings(path, CONSOLE.print), count):
        yield read_strokes(one.drawing) if isinstance(one.drawing, list) else one.drawing, one.label


def _tracings(sources: list[Path], per_label: int, rng: np.random.Generator) -> Iterator[Lesson]:
    traced = with_labels([one for source in sources for one in traced_pictures(source)])
    taken: Counter[str] = Counter()
    for one in (traced[number] for number in rng.permutation(len(traced))):
        if one.label and taken[one.label] < per_label:
            taken[one.label] += 1
            yield shaky(one.contours.plain(), rng), one.label


def fit_baseline(
    name: Literal["hog", "resnet"], doodles: Path, pictures: list[Path], per_label: int = 8, seed: int = 0
) -> None:
    """Fit NAME on about as many DOODLES as tracings of PICTURES, and keep it in the cache."""
    lessons = [
        *_doodles(doodles, per_label * DOODLE_LABELS),
        *_tracings(pictures, per_label, np.random.default_rng(seed)),
    ]
    baseline = BASELINES[name]
    baseline.fit([drawing for drawing, _ in lessons], [label for _, label in lessons])
    CONSOLE.print(f"Fitted {name} on {len(lessons):,} drawings of {len(baseline.known_labels())} labels.")


if __name__ == "__main__":
    typer.run(fit_baseline)
