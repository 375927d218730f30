"""Labelled drawings and tracings, and the batches drawn from them."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
import torch
from PIL import Image
from torch.utils.data import DataLoader

from emptyseat.data.dekalko.drawing_sets import Sample
from emptyseat.data.dekalko.vocabulary import find, labels
from emptyseat.models.dekalko.drawing import Stroke, Strokes
from emptyseat.models.dekalko.ink.pen_path import Grid
from emptyseat.training.dekalko.datasets.traced import Traced, strokes_of
from emptyseat.training.dekalko.device import DEVICE
from emptyseat.training.dekalko.simulation.augment import scribble, varied_doodle, varied_tracing

Render = Callable[[Strokes], Grid]

_TRACING_SHARE = 0.38
_SCRIBBLE_SHARE = 0.01
_KIND_WEIGHTS = {"photo": 1.0, "illustration": 1.0, "icon": 0.3}
_MOST_WORKERS = 15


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


class Batch(NamedTuple):
    pictures: torch.Tensor  # grey: the doodles, then the tracings, then the scribbles
    doodles: torch.Tensor  # their labels, as places in `Examples.labels`
    tracings: torch.Tensor  # places in `Examples.tracings`


class Examples:
    def __init__(self, doodles: Sequence[Doodle], tracings: Sequence[Traced], left_out: Iterable[str] = ()):
        self.left_out = set(left_out)
        self.doodles = [each for each in doodles if each.label not in self.left_out and len(each.points)]
        self.tracings = [tracing for tracing in tracings if tracing.title not in self.left_out]
        drawn = {doodle.label for doodle in self.doodles} | {t.label for t in self.tracings if t.label}
        # Words with no example still serve as wrong answers.
        self.labels = sorted((drawn | set(labels("en"))) - self.left_out)
        self.drawn = [label in drawn for label in self.labels]
        self.numbers = {label: number for number, label in enumerate(self.labels)}
        self.doodle_counts = torch.bincount(
            torch.tensor([self.numbers[doodle.label] for doodle in self.doodles], dtype=torch.int64),
            minlength=len(self.labels),
        )
        self._order = np.random.default_rng(0).permutation(len(self.doodles))
        # A thing with many pictures is drawn more often, but not in proportion.
        names = [tracing.title for tracing in self.tracings]
        counts = Counter(filter(None, names))
        weights = np.array([max(counts[name or ""], 6) ** -0.6 for name in names])
        weights *= [_KIND_WEIGHTS[tracing.kind] for tracing in self.tracings]
        self.tracing_odds = weights / weights.sum()
        self.names = (*self.labels, *sorted(counts.keys() - self.numbers.keys()))

    def batch(
        self, size: int, render: Render, seed: int, step: int, tracing_share: float = _TRACING_SHARE
    ) -> Batch:
        """The same for the same seed and step, so that a resumed run sees what it would have seen."""
        rng = np.random.default_rng([seed, step])
        traced = round(size * tracing_share) if self.tracings else 0
        scribbled = round(size * _SCRIBBLE_SHARE)
        drawn = size - traced - scribbled
        first = seed * 100_003 + step * drawn
        doodles = [self.doodles[n] for n in self._order.take(range(first, first + drawn), mode="wrap")]
        chosen = rng.choice(len(self.tracings), traced, p=self.tracing_odds).tolist() if traced else []
        drawings = [varied_doodle(doodle.strokes, rng) for doodle in doodles]
        drawings += [varied_tracing(self.tracings[n].contours, rng) for n in chosen]
        drawings += [scribble(rng) for _ in range(scribbled)]
        return Batch(
            torch.from_numpy(np.stack([render(drawing) for drawing in drawings])),
            torch.tensor([self.numbers[doodle.label] for doodle in doodles]),
            torch.tensor(chosen, dtype=torch.int64),
        )

    def batches(
        self, size: int, render: Render, seed: int, first_step: int, tracing_share: float = _TRACING_SHARE
    ) -> Iterator[Batch]:
        """Endless. A GPU is fed by the processor's spare cores."""
        workers = min((os.cpu_count() or 1) - 1, _MOST_WORKERS) if DEVICE.type == "cuda" else 0
        steps: Any = range(first_step, 2**40)
        make = partial(self.batch, size, render, seed, tracing_share=tracing_share)
        return iter(DataLoader(steps, batch_size=None, collate_fn=make, num_workers=workers))
