"""The tagger, in NumPy: the characters of each piece, then its neighbours, give it a tag."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from emptyseat.engine.diego.notation import LOCALES
from emptyseat.models.diego.reader.pieces import COPIED_KINDS, Piece, features, shape
from emptyseat.models.diego.reader.tags import COPY_TAGS, TAGS

BUCKETS = 8192
EMBEDDING = 64
WIDTH = 96
DILATIONS = (1, 2, 4, 1)

Floats = NDArray[np.float32]


def weight_shapes() -> dict[str, tuple[int, ...]]:
    """Every tensor of the tagger's weights, as the training network names them."""
    layers = {"widen": (2 * WIDTH, EMBEDDING), "narrow": (WIDTH, 2 * WIDTH), "out": (len(TAGS), WIDTH)}
    layers |= {f"context.{index}": (WIDTH, 3 * WIDTH) for index in range(len(DILATIONS))}
    return {
        "characters.weight": (BUCKETS, EMBEDDING),
        "setting.weight": (2 * len(LOCALES), WIDTH),
        **{f"{name}.weight": size for name, size in layers.items()},
        **{f"{name}.bias": size[:1] for name, size in layers.items()},
    }


def setting_of(piece: Piece, locale: str) -> int:
    return 2 * (locale == "en") + piece.spaced


class Tagger:
    def __init__(self, weights: Mapping[str, NDArray[np.floating]]) -> None:
        self._weights = {name: np.asarray(tensor, np.float32) for name, tensor in weights.items()}

    def __call__(self, pieces: Sequence[Piece], locale: str) -> Floats:
        """For each piece, the probability of each of `TAGS`."""
        bags = [features(shape(piece), BUCKETS) for piece in pieces]
        characters = self._weights["characters.weight"].take([row for bag in bags for row in bag], axis=0)
        starts = np.cumsum([0, *map(len, bags[:-1])])
        state = self._layer("widen", _unit_scale(np.add.reduceat(characters, starts))).clip(min=0)
        state = self._layer("narrow", state)
        state += self._weights["setting.weight"][[setting_of(piece, locale) for piece in pieces]]
        for index, step in enumerate(DILATIONS):
            window = np.zeros((len(pieces), 3, WIDTH), np.float32)
            window[:, 1] = seen = _unit_scale(state)
            window[step:, 0], window[:-step, 2] = seen[:-step], seen[step:]
            state += np.maximum(self._layer(f"context.{index}", window.reshape(len(pieces), -1)), 0)
        scores = self._layer("out", state)
        copied = np.array([piece.kind in COPIED_KINDS for piece in pieces])
        scores[copied, len(COPY_TAGS) :] = scores[~copied, : len(COPY_TAGS)] = -np.inf
        odds: Floats = np.exp(scores - scores.max(axis=1, keepdims=True))
        odds /= odds.sum(axis=1, keepdims=True)
        return odds

    def _layer(self, name: str, inputs: Floats) -> Floats:
        return inputs @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]


def _unit_scale(rows: Floats) -> Floats:
    scaled: Floats = rows / np.sqrt((rows * rows).sum(axis=1, keepdims=True) / rows.shape[1] + 1e-5)
    return scaled
