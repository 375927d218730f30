"""What the guesser needs of a CLIP model."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from emptyseat.models.dekalko.drawing import Drawing
from emptyseat.models.dekalko.guesser.prompts import by_length, short_prompt
from emptyseat.models.dekalko.guesser.sources import Source
from emptyseat.models.dekalko.ink.pen_path import Grid
from emptyseat.models.dekalko.raster import lines_on_white, shaded_lines

Vectors: TypeAlias = NDArray[np.float32]


class Encoder(ABC):
    fingerprint: str
    side: int
    width: int
    log_scale: float  # the factor from similarity to logit, before any calibration
    tokenizer: Any

    def __init__(self, source: Source) -> None:
        self.source = source

    def picture(self, drawing: Drawing) -> Grid:
        return (shaded_lines if self.source.is_sketch_clip else lines_on_white)(drawing, self.side)

    @property
    def prompt(self) -> str:
        """What the text tower reads, with `{}` for the label."""
        if self.source.is_sketch_clip:
            return "{}"
        return short_prompt("{}") if self.source.has_short_prompts else "a drawing of a {}."

    def labels(self, labels: Sequence[str]) -> Vectors:
        """`labels` are plain ones."""
        return self.sentences([self.prompt.format(label) for label in labels])

    def cuts_short(self, text: str) -> bool:
        return bool(self.tokenizer.encode(text).overflowing)

    def sentences(self, texts: Sequence[str]) -> Vectors:
        vectors = np.empty((len(texts), self.width), np.float32)
        for places, tokens in by_length([self.tokenizer.encode(text).ids for text in texts]):
            vectors[places] = self.texts(tokens)
        return vectors

    @abstractmethod
    def pictures(self, pictures: Sequence[Grid]) -> Vectors:
        """Each is a square of `side` pixels, grey or in colour."""

    @abstractmethod
    def texts(self, tokens: NDArray[np.int64]) -> Vectors: ...


def channels_first(picture: Grid) -> Grid:
    return np.ascontiguousarray(
        np.broadcast_to(np.atleast_3d(picture), (*picture.shape[:2], 3)).transpose(2, 0, 1)
    )


def unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9), np.float32)
