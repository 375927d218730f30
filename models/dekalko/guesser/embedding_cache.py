"""Embeds a drawing once, however many bots, seats and games ask: it is nearly all that a bot costs."""

import contextlib
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from emptyseat.data.files import cache_folder, write_file
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.drawing import Strokes
from emptyseat.models.dekalko.guesser.encoder import Vectors
from emptyseat.models.dekalko.guesser.guesser import Guesser
from emptyseat.models.dekalko.guesser.plugin import PluginGuesser


def embedded(guesser: Guesser, drawings: Sequence[Strokes], *, on_disk: bool = False) -> Vectors:
    """As `Guesser.embed`. With `on_disk`, the cache folder keeps them for other processes too."""
    key = _key_of(guesser, drawings)
    entry = _entry(guesser, key)
    # No lock: the guesser may pause a caller. At worst two threads do the same work.
    if entry.embeddings is None:
        entry.embeddings = _through_disk(guesser, drawings, key) if on_disk else guesser.embed(drawings)
    return entry.embeddings.copy()


def trusted(
    guesser: Guesser, drawings: Sequence[Strokes], labels: Sequence[str], *, on_disk: bool = False
) -> Vectors:
    """As `Guesser.trusted`, from the drawings themselves, which a user's function needs."""
    if isinstance(guesser, PluginGuesser):
        return guesser.probabilities(drawings, labels)
    return guesser.trusted(embedded(guesser, drawings, on_disk=on_disk), labels)


@dataclass
class _Entry:
    embeddings: Vectors | None = None


@lru_cache(maxsize=2048)
def _entry(guesser: Guesser, key: str) -> _Entry:
    return _Entry()


def _key_of(guesser: Guesser, drawings: Sequence[Strokes]) -> str:
    shapes = [[len(stroke) for stroke in drawing] for drawing in drawings]
    digest = hashlib.sha256(f"{guesser.fingerprint} {shapes}".encode())
    for drawing in drawings:
        for stroke in drawing:
            digest.update(np.asarray(stroke, np.float32).tobytes())
    return digest.hexdigest()[:32]


def _through_disk(guesser: Guesser, drawings: Sequence[Strokes], key: str) -> Vectors:
    file = cache_folder("embeddings") / f"{key}.safetensors"
    with contextlib.suppress(OSError, SafetensorError, KeyError):
        return np.asarray(load_file(file)[key])
    embeddings = np.ascontiguousarray(guesser.embed(drawings), np.float32)
    with contextlib.suppress(InputError):  # a cache that cannot be written only costs time
        write_file(file, save({key: embeddings}))
    return embeddings
