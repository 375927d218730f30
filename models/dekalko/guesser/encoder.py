"""What the guesser needs of a CLIP model."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from emptyseat.models.dekalko.drawing import Drawing
from emptyseat.models.dekalko.guesser.sources import Source
from emptyseat.models.dekalko.ink.pen_path import Grid
from emptyseat.models.dekalko.raster import lines_on_white, shaded_lines

Vectors: TypeAlias = NDArray[np.float32]
_USUAL_SIZE = 6


class Encoder(ABC):
    fingerprint: str
    side: int
    width: int
    log_scale: float  # the factor from similarity to logit, before any calibration

    def __init__(self, source: Source) -> None:
        self.source = source

    def picture(self, drawing: Drawing) -> Grid:
        if self.source.is_sketch_clip:
            return shaded_lines(drawing, self.side)
        return lines_on_white(drawing, self.side, self.source.pen)

    def drawings(self, drawings: Sequence[Drawing]) -> Vectors:
        """A unit vector a drawing. A blank one gets zeros, and so is no nearer to one label than another."""
        pictures = [self.picture(drawing) for drawing in drawings]
        vectors = np.zeros((len(pictures), self.width), np.float32)
        if inked := [place for place, picture in enumerate(pictures) if picture.min() < 255]:
            vectors[inked] = unit(self.pictures([pictures[place] for place in inked]))
        return vectors

    @property
    def prompt(self) -> str:
        """What the text tower reads, with `{}` for the label."""
        return "{}" if self.source.is_sketch_clip else "a drawing of a {}."

    def size_of(self, label: str) -> int:
        """In tokens, for a tower whose work grows with them. Labels of one size go well in a batch."""
        return _USUAL_SIZE

    def labels(self, labels: Sequence[str]) -> Vectors:
        """`labels` are plain ones."""
        return self.sentences([self.prompt.format(label) for label in labels])

    @abstractmethod
    def sentences(self, texts: Sequence[str]) -> Vectors: ...

    @abstractmethod
    def cuts_short(self, text: str) -> bool: ...

    @abstractmethod
    def pictures(self, pictures: Sequence[Grid]) -> Vectors:
        """Each is a square of `side` pixels, grey or in colour."""


def channels_first(picture: Grid) -> Grid:
    return np.ascontiguousarray(
        np.broadcast_to(np.atleast_3d(picture), (*picture.shape[:2], 3)).transpose(2, 0, 1)
    )


def unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9), np.float32)
