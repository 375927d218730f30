"""Joins what a pretrained CLIP sees in a drawing to what the sketch CLIP sees.

The first knows the shapes of things, and the second knows doodles and shaky hands.
"""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.guesser.encoder import Vectors, unit


class Blend:
    """Both embeddings are carried into the pretrained CLIP's space, so one vector a label serves both."""

    def __init__(self, weights: Mapping[str, Vectors]) -> None:
        self.weights = {name: weights[name].astype(np.float32) for name in ("up", "down", "sketch", "gate")}

    def __call__(self, own: Vectors, sketch: Vectors) -> Vectors:
        weights = self.weights
        trust = np.exp(np.hstack([own, sketch, np.ones_like(own[:, :1])]) @ weights["gate"])
        corrected = own + own @ weights["down"] @ weights["up"]
        return unit(corrected + trust[:, None] * (sketch @ weights["sketch"]))


def read_blend(file: Path) -> Blend:
    try:
        return Blend(load_file(file))
    except (KeyError, OSError, SafetensorError) as error:
        raise InputError("bad_model", f"Cannot read {file}: {error}.") from error
