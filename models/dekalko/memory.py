"""Deck memory: a bot knows what its own tracings of each card look like, as a friend who owns the game does.

It is never told which card was dealt.
"""

import contextlib
import functools
import hashlib
from collections.abc import Sequence

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from emptyseat.data.dekalko.model_folder import SHIPPED
from emptyseat.data.files import cache_folder, write_file
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.contours import Contours
from emptyseat.models.dekalko.drawing import Drawing, Strokes, first_part
from emptyseat.models.dekalko.encoder import Vectors
from emptyseat.models.dekalko.guesser import Guesser, softmax
from emptyseat.models.dekalko.polylines import line_length, resampled

SHIPPED_MEMORY = SHIPPED.with_name("memory.safetensors")
_VERSION = 1  # raise it when `rehearsals` changes
_STARTS = 6
# Fitted by benchmarks/dekalko_memory.py, on pictures that are in no deck.
_TEXT_WEIGHT = 0.64
_MEMORY_WEIGHT = 23.0
_LEAST_LIKENESS = 0.53


def rehearsals(contours: Contours) -> list[Strokes]:
    """The tracings of a card that are remembered: finished ones, and outlines begun here and there."""
    if not contours.outline:
        return []
    longest = contours.outline[0]
    loop = resampled(longest, max(line_length(longest), 1) / 200)
    begun = [np.roll(loop, -start * len(loop) // _STARTS, axis=0) for start in range(_STARTS)]
    return [*(contours.plain(inner) for inner in (0, 3, 8, 16)), *(first_part([line], 0.7) for line in begun)]


def key_of(guesser: Guesser, contours: Contours) -> str:
    digest = hashlib.sha256(f"{_VERSION} {guesser.fingerprint}".encode())
    for line in (*contours.outline, *contours.inner):
        digest.update(np.ascontiguousarray(line, np.float32).tobytes())
    return digest.hexdigest()[:24]


@functools.cache
def _shipped() -> dict[str, Vectors]:
    return load_file(SHIPPED_MEMORY) if SHIPPED_MEMORY.is_file() else {}


def remembered(guesser: Guesser, contours: Contours) -> Vectors:
    """The embeddings of a card's rehearsals: shipped, cached or made now."""
    key = key_of(guesser, contours)
    if key in _shipped():
        return _shipped()[key]
    file = cache_folder("memory") / f"{key}.safetensors"
    with contextlib.suppress(OSError, SafetensorError, KeyError):
        return np.asarray(load_file(file)[key])
    embeddings = guesser.embed(rehearsals(contours)).astype(np.float16)
    with contextlib.suppress(InputError):  # a cache that cannot be written only costs time
        write_file(file, save({key: embeddings}))
    return np.asarray(embeddings)


class DeckMemory:
    def __init__(self, guesser: Guesser, cards: Sequence[tuple[str, Contours]]) -> None:
        self._guesser = guesser
        memories = [(label, remembered(guesser, contours)) for label, contours in cards]
        self._labels = [label for label, embeddings in memories for _ in embeddings]
        self._embeddings = np.concatenate(
            [guesser.embed([]), *(rows for _, rows in memories)], dtype=np.float32
        )

    def likeness(self, embeddings: Vectors, labels: Sequence[str]) -> Vectors:
        """For each drawing and label, the similarity of the nearest remembered tracing, or 0."""
        columns = {label: column for column, label in enumerate(labels)}
        owners = np.array([columns.get(label, len(labels)) for label in self._labels], int)
        nearest = np.zeros((len(embeddings), len(labels) + 1), np.float32)
        for row, similarities in zip(nearest, embeddings @ self._embeddings.T, strict=True):
            np.maximum.at(row, owners, similarities)
        return nearest[:, :-1]

    def probabilities(
        self, drawings: Sequence[Drawing], labels: Sequence[str], weight: float = 1.0
    ) -> Vectors:
        """As `Guesser.trusted`, with memory counting for `weight`, from 0 to 1."""
        embeddings = self._guesser.embed(drawings)
        logits = np.hstack([self._guesser.logits(embeddings, labels), self._guesser.rival_logit(embeddings)])
        logits *= 1 + weight * (_TEXT_WEIGHT - 1)
        recognised = np.maximum(self.likeness(embeddings, labels) - _LEAST_LIKENESS, 0)
        logits[:, :-1] += weight * _MEMORY_WEIGHT * recognised
        return softmax(logits)[:, :-1]
