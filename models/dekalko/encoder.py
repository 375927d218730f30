"""What the guesser needs of a CLIP model."""

from collections.abc import Sequence
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from emptyseat.models.dekalko.ink import Grid

Vectors: TypeAlias = NDArray[np.float32]


class Encoder(Protocol):
    fingerprint: str
    size: int  # of the square that drawings are inked on
    pen: int
    log_scale: float  # the checkpoint's own factor from similarity to logit

    def drawings(self, inks: Sequence[Grid]) -> Vectors: ...

    def labels(self, labels: Sequence[str]) -> Vectors: ...


def unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9), np.float32)
