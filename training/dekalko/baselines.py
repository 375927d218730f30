"""Two plain classifiers to hold the guesser against. The tracer never asks them, so they can judge it.

Once fitted, `hog` and `resnet` are models for `emptyseat eval dekalko --model`.
"""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from emptyseat.data.dekalko import vocabulary
from emptyseat.data.files import cache_folder, write_file
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.drawing import Drawing
from emptyseat.models.dekalko.guesser.guesser import softmax
from emptyseat.models.dekalko.raster import ink_of, shaded

Features = NDArray[np.float32]  # one row a drawing

HOG_SIZE = 64
HOG_BINS = 8
RESNET = "resnet18.a1_in1k"
RESNET_SIZE = 96
_NEVER = -1e4  # the logit of a label that a baseline was not fitted on


@dataclass(frozen=True)
class Baseline:
    """Fixed features and a linear head, which is kept in the cache."""

    name: str
    features: Callable[[Sequence[Drawing]], Features]

    def fit(self, drawings: Sequence[Drawing], labels: Sequence[str]) -> None:
        """`labels` has one entry for each drawing."""
        names = [common_name(label) for label in labels]
        if len(set(names)) < 3:
            raise InputError("bad_training_set", "A baseline needs drawings of three labels at least.")
        scaler = StandardScaler()
        head = LogisticRegression(C=0.02, max_iter=200, tol=1e-3)
        head.fit(scaler.fit_transform(self.features(drawings)), names)
        weights = head.coef_ / scaler.scale_
        stored = io.BytesIO()
        np.savez(stored, labels=head.classes_, weights=weights, bias=head.intercept_ - weights @ scaler.mean_)
        write_file(self._file, stored.getvalue())

    def known_labels(self) -> list[str]:
        return list(map(str, self._head()["labels"]))

    def __call__(self, drawings: Sequence[Drawing], labels: Sequence[str]) -> Features:
        """A row of probabilities a drawing, and a column a label."""
        head = self._head()
        logits = self.features(drawings) @ head["weights"].T + head["bias"]
        known, never = dict(zip(head["labels"], logits.T, strict=True)), np.full(len(drawings), _NEVER)
        return softmax(np.column_stack([known.get(common_name(label), never) for label in labels]))

    @property
    def _file(self) -> Path:
        return cache_folder("baselines") / f"{self.name}.npz"

    def _head(self) -> dict[str, Any]:
        if not self._file.is_file():
            advice = "Run python -m emptyseat.training.dekalko.fit_baselines."
            raise InputError("not_fitted", f"The {self.name} baseline is not fitted yet. {advice}")
        with np.load(self._file) as head:
            return dict(head)


def common_name(label: str) -> str:
    """One name for a thing, whichever data set or language the label comes from."""
    word = vocabulary.find(label)
    return word.en if word else label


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
    """Downloads the ImageNet weights from Hugging Face on first use."""
    import timm

    return timm.create_model(RESNET, pretrained=True, num_classes=0).eval()


def _resnet_features(drawings: Sequence[Drawing]) -> Features:
    """The mean of the last two stages: the earlier one knows more of lines."""
    import torch

    from emptyseat.training.dekalko.device import fast_precision

    rows = []
    for start in range(0, len(drawings), 64):
        grey = np.stack([shaded(ink_of(drawing, RESNET_SIZE)) for drawing in drawings[start : start + 64]])
        pictures = ((torch.from_numpy(grey)[:, None] - 115.0) / 58).expand(-1, 3, -1, -1)
        with torch.inference_mode(), fast_precision():
            batch = pictures.contiguous(memory_format=torch.channels_last)
            stages = _resnet().forward_intermediates(batch, indices=2, intermediates_only=True)
        rows.append(torch.cat([stage.float().mean((2, 3)) for stage in stages], dim=1).sqrt().numpy())
    return np.concatenate(rows)


hog = Baseline("hog", lambda drawings: np.stack([_hog(drawing) for drawing in drawings]))
resnet = Baseline("resnet", _resnet_features)
BASELINES = {baseline.name: baseline for baseline in (hog, resnet)}
