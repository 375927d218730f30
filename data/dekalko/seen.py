"""Which stroke drawings a model was trained on, as a Bloom filter kept in its folder."""

import functools
import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save

from emptyseat.data.files import write_file

SEEN = "seen.safetensors"
_BITS = 1 << 23  # with half a million drawings, about 3 strangers in 10,000 are taken for seen
_PROBES = 12


def mark_of(points: NDArray[np.float32]) -> bytes:
    """A drawing's mark, from its (x, y) rows."""
    return hashlib.shake_128(points.round().astype("<i4").tobytes()).digest(4 * _PROBES)


def was_trained_on(layout: Sequence[Sequence[Sequence[float]]], folder: Path) -> bool:
    points = np.array([[value for line in layout for value in line[axis]] for axis in (0, 1)], np.float32).T
    places = _places(mark_of(points))
    return bool((_stored(folder)[places // 8] >> (7 - places % 8) & 1).all())


def write_seen(folder: Path, marks: Iterable[bytes], earlier: Path | None) -> None:
    """`earlier` is the folder of the model that training went on from."""
    bits = np.unpackbits(_stored(earlier))
    bits[_places(b"".join(marks))] = 1
    write_file(folder / SEEN, save({"bits": np.packbits(bits)}))
    _stored.cache_clear()


def _places(marks: bytes) -> NDArray[np.uint32]:
    return np.asarray(np.frombuffer(marks, "<u4") % _BITS, np.uint32)


@functools.lru_cache(maxsize=4)
def _stored(folder: Path | None) -> NDArray[np.uint8]:
    if folder is None or not (folder / SEEN).is_file():
        return np.zeros(_BITS // 8, np.uint8)
    return np.asarray(load_file(folder / SEEN)["bits"], np.uint8)
