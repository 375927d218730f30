"""Two plain classifiers to hold the guesser against. The tracer never asks them, so they can judge it."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Self

import cv2
import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.drawing import Drawing
from emptyseat.models.dekalko.raster import ink_of, shaded

Features = NDArray[np.float32]  # one row a drawing

HOG_SIZE = 64
HOG_BINS = 8
RESNET = "resnet18.a1_in1k"
RESNET_SIZE = 96


class Baseline:
    """Fixed features and a linear head. It knows only the labels that it was fitted on."""

    def __init__(self, name: str, features: Callable[[Sequence[Drawing]], Features]) -> None:
        self.name = name
        self.features = features
        self._head = make_pipeline(StandardScaler(), LogisticRegression(C=0.01, max_iter=200, tol=1e-3))

    def fit(self, drawings: Sequence[Drawing], labels: Sequence[str]) -> Self:
        """`labels` has one entry for each drawing."""
        if len(drawings) != len(labels) or len(set(labels)) < 2:
            raise InputError(
                "bad_training_set", "A baseline needs a label for each drawing, and two labels at least."
            )
        self._head.fit(self.features(drawings), list(labels))
        return self

    def probabilities(self, drawings: Sequence[Drawing], labels: Sequence[str]) -> NDArray[np.float32]:
        """One row a drawing, which sums to 1. A label never seen gets next to nothing."""
        known = dict(
            zip(self._head.classes_, self._head.predict_proba(self.features(drawings)).T, strict=True)
        )
        shares = np.column_stack([known.get(label, np.zeros(len(drawings))) for label in labels]) + 1e-12
        return np.asarray(shares / shares.sum(axis=1, keepdims=True), np.float32)


def hog_baseline() -> Baseline:
    return Baseline("HOG, linear head", lambda drawings: np.stack([_hog(drawing) for drawing in drawings]))


def resnet_baseline() -> Baseline:
    """Downloads the ImageNet weights from Hugging Face on first use."""
    return Baseline("frozen ResNet-18, linear head", _resnet_features)


def _hog(drawing: Drawing) -> Features:
    """Histograms of gradient directions on a fine and a coarse grid, with soft bins and cells."""
    ink = cv2.GaussianBlur(ink_of(drawing, HOG_SIZE).astype(np.float32), (0, 0), 1)
    strength, angle = cv2.cartToPolar(cv2.Sobel(ink, cv2.CV_32F, 1, 0), cv2.Sobel(ink, cv2.CV_32F, 0, 1))
    place = angle.ravel() * (HOG_BINS / np.pi)
    lower, pixel = place.astype(np.intp), np.arange(place.size)
    votes = np.zeros((place.size, HOG_BINS), np.float32)
    votes[pixel, lower % HOG_BINS] = strength.ravel() * (1 - (place - lower))
    votes[pixel, (lower + 1) % HOG_BINS] = strength.ravel() * (place - lower)
    grids = [_cells(count) @ votes for count in (7, 3)]
    return np.concatenate([np.sqrt(grid / (grid.sum() + 1e-6)).ravel() for grid in grids])


@cache
def _cells(count: int) -> Features:
    """The share of each pixel in each cell of a `count` by `count` grid."""
    offsets = (np.arange(HOG_SIZE) + 0.5) * count / HOG_SIZE - (np.arange(count)[:, None] + 0.5)
    shares = np.maximum(1 - np.abs(offsets), 0)
    return np.kron(shares, shares).astype(np.float32)


@cache
def _resnet() -> Any:
    import timm

    return timm.create_model(RESNET, pretrained=True, num_classes=0).eval()


def _resnet_features(drawings: Sequence[Drawing]) -> Features:
    """The mean of the last two stages: the earlier one knows more of lines."""
    import torch

    rows = []
    for start in range(0, len(drawings), 64):
        grey = np.stack([shaded(ink_of(drawing, RESNET_SIZE)) for drawing in drawings[start : start + 64]])
        pictures = ((torch.from_numpy(grey)[:, None] - 115.0) / 58).expand(-1, 3, -1, -1)
        with torch.inference_mode(), torch.autocast("cpu", torch.bfloat16):
            batch = pictures.contiguous(memory_format=torch.channels_last)
            stages = _resnet().forward_intermediates(batch, indices=2, intermediates_only=True)
        rows.append(torch.cat([stage.float().mean((2, 3)) for stage in stages], dim=1).sqrt().numpy())
    return np.concatenate(rows)
