"""Labelled drawings and tracings, and the batches drawn from them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image

from emptyseat.data.dekalko.drawing_sets import Sample
from emptyseat.data.dekalko.vocabulary import find, labels
from emptyseat.models.dekalko.drawing import Stroke, Strokes
from emptyseat.models.dekalko.raster import ink_of, shaded
from emptyseat.training.dekalko.augment import scribble, varied_doodle, varied_tracing
from emptyseat.training.dekalko.towers import SIZE
from emptyseat.training.dekalko.traced import Traced, strokes_of

NOTHING = -1  # the target of a scribble
_TRACING_SHARE = 0.38
_SCRIBBLE_SHARE = 0.01
_KIND_WEIGHTS = {"photo": 1.0, "illustration": 1.0, "icon": 0.3}
_RARE_LABEL_PRIOR = 0.05


@dataclass(frozen=True, slots=True)
class Doodle:
    """A person's drawing, packed: half a million of them are held at once."""

    label: str
    points: Stroke
    ends: tuple[int, ...]

    @classmethod
    def of(cls, sample: Sample) -> Self:
        word = find(sample.label)
        drawn = sample.drawing
        layout = [line.T.tolist() for line in strokes_of(drawn)] if isinstance(drawn, Image.Image) else drawn
        points = np.array([[value for line in layout for value in line[axis]] for axis in (0, 1)], np.float32)
        ends = np.cumsum([len(line[0]) for line in layout])
        return cls(word.en if word else sample.label, points.T, tuple(ends[:-1].tolist()))

    @property
    def strokes(self) -> Strokes:
        return np.split(self.points, self.ends) if len(self.points) else []


@dataclass(frozen=True)
class Batch:
    pictures: torch.Tensor
    targets: torch.Tensor
    # How common each label is among examples of each row's sort. Added to the logits in training, it spares
    # the model from learning that a realistic drawing must be one of the things that we have photos of.
    log_priors: torch.Tensor


def pictures_of(drawings: Iterable[Strokes], side: int = SIZE) -> torch.Tensor:
    return torch.from_numpy(np.stack([shaded(ink_of(drawing, side)) for drawing in drawings]))


class Examples:
    def __init__(self, doodles: Sequence[Doodle], tracings: Sequence[Traced], left_out: Iterable[str] = ()):
        unwanted = set(left_out)
        self.doodles = [doodle for doodle in doodles if doodle.label not in unwanted and len(doodle.points)]
        self.tracings = [tracing for tracing in tracings if tracing.label not in unwanted]
        drawn = {doodle.label for doodle in self.doodles} | {tracing.label for tracing in self.tracings}
        # Words with no example still serve as wrong answers.
        self.labels = sorted((drawn | set(labels("en"))) - unwanted)
        self.drawn = [label in drawn for label in self.labels]
        self._numbers = {label: number for number, label in enumerate(self.labels)}
        self._order = np.random.default_rng(0).permutation(len(self.doodles))
        counts = Counter(tracing.label for tracing in self.tracings)
        weights = np.array([_KIND_WEIGHTS[t.kind] / max(counts[t.label], 6) ** 0.6 for t in self.tracings])
        self._tracing_odds = weights / weights.sum()
        self._doodle_prior = self._log_prior([d.label for d in self.doodles], np.ones(len(self.doodles)))
        self._tracing_prior = self._log_prior([t.label for t in self.tracings], weights)

    def batch(self, size: int, side: int, seed: int, step: int) -> Batch:
        """The same for the same seed and step, so that a resumed run sees what it would have seen."""
        rng = np.random.default_rng([seed, step])
        traced = round(size * _TRACING_SHARE) if self.tracings else 0
        scribbled = round(size * _SCRIBBLE_SHARE)
        drawn = size - traced - scribbled
        first = seed * 100_003 + step * drawn
        doodles = [self.doodles[n] for n in self._order.take(range(first, first + drawn), mode="wrap")]
        chosen = rng.choice(len(self.tracings), traced, p=self._tracing_odds) if traced else range(0)
        tracings = [self.tracings[n] for n in chosen]
        drawings = [varied_doodle(doodle.strokes, rng) for doodle in doodles]
        drawings += [varied_tracing(tracing.contours, rng) for tracing in tracings]
        drawings += [scribble(rng) for _ in range(scribbled)]
        names = [doodle.label for doodle in doodles] + [tracing.label for tracing in tracings]
        priors = [self._doodle_prior] * drawn + [self._tracing_prior] * traced
        return Batch(
            pictures_of(drawings, side),
            torch.tensor([self._numbers[name] for name in names] + [NOTHING] * scribbled),
            torch.stack(priors + [torch.zeros(len(self.labels))] * scribbled),
        )

    def _log_prior(self, names: list[str], weights: NDArray[np.float64]) -> torch.Tensor:
        numbers = np.array([self._numbers[name] for name in names], int)
        totals = np.bincount(numbers, weights, len(self.labels))
        usual = totals[totals > 0].mean() if names else 1
        return torch.tensor(np.log(totals / usual + _RARE_LABEL_PRIOR), dtype=torch.float32)
