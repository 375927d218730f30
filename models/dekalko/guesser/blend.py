"""Joins what a pretrained CLIP sees in a drawing to what the sketch CLIP sees.

The first knows the shapes of things, and the second knows doodles and shaky hands.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.guesser.encoder import Vectors, unit


@dataclass(frozen=True)
class Blend:
    """Both embeddings are carried into the pretrained CLIP's space, so one vector a label serves both."""

    carry: Vectors  # from the sketch CLIP's space, at the share that a doodle gets
    gate: Vectors  # from both embeddings and a bias, to the log-odds of a freehand doodle

    def __call__(self, own: Vectors, sketch: Vectors) -> Vectors:
        is_doodle = 1 / (1 + np.exp(-np.hstack([own, sketch]) @ self.gate[:-1] - self.gate[-1]))
        return unit(own + is_doodle[:, None] * (sketch @ self.carry))


def read_blend(file: Path) -> Blend:
    try:
        return Blend(**{name: weight.astype(np.float32) for name, weight in load_file(file).items()})
    except (OSError, SafetensorError, TypeError) as error:
        raise InputError("bad_model", f"Cannot read {file}: {error}.") from error
