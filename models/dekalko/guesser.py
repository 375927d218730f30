"""Ranks any labels against a drawing."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path

import numpy as np

from emptyseat.data.dekalko import vocabulary
from emptyseat.data.dekalko.model_folder import CONFIG, SHIPPED, WEIGHTS, Notes, read_json, read_notes
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.drawing import Drawing
from emptyseat.models.dekalko.encoder import Encoder, Vectors, unit
from emptyseat.models.dekalko.fast_encoder import FastEncoder, can_run_fast
from emptyseat.models.dekalko.raster import ink_of

_BATCH = 32
_LABELS_KEPT = 20_000
# The odds, before looking, that a drawing shows an everyday thing which is not among the labels.
_ODDS_OF_ANOTHER_THING = 0.02
_LEAST_FIT = 0.25
_LEAST_PROBABILITY = 0.05


@dataclass(frozen=True)
class Guess:
    label: str
    probability: float


@dataclass(frozen=True)
class Ranking:
    guesses: list[Guess]
    nothing_fits: bool  # the first guess is only the least bad of the labels


class Guesser:
    """Safe to share between threads."""

    def __init__(self, encoder: Encoder, name: str, notes: Notes | None = None) -> None:
        self.name, self.fingerprint = name, encoder.fingerprint
        self._encoder = encoder
        self._log_scale = notes.log_scale if notes else encoder.log_scale
        self._scale_slope = np.array(notes.scale_slope if notes else [0], np.float32)
        self._label_vectors: OrderedDict[str, Vectors] = OrderedDict()
        self._lock = threading.Lock()
        self._label_matrix = lru_cache(maxsize=32)(self._embed_labels)
        self._everyday_things = tuple(vocabulary.labels("en"))

    def embed(self, drawings: Sequence[Drawing]) -> Vectors:
        """A unit vector a drawing. A blank one gets zeros, and so is no nearer to one label than another."""
        parts = []
        for start in range(0, len(drawings), _BATCH):
            batch = drawings[start : start + _BATCH]
            inks = [ink_of(drawing, self._encoder.size, pen=self._encoder.pen) for drawing in batch]
            parts.append(unit(self._encoder.drawings(inks)) * np.array([[ink.any()] for ink in inks]))
        return np.concatenate(parts) if parts else self._label_matrix(self._everyday_things)[:0]

    def logits(self, embeddings: Vectors, labels: Sequence[str]) -> Vectors:
        if not labels:
            raise InputError("no_labels", "Give at least one label.")
        scales = np.exp(self._log_scale + (embeddings * self._scale_slope).sum(axis=1, keepdims=True))
        return np.asarray(scales * (embeddings @ self._label_matrix(tuple(labels)).T), np.float32)

    def rival_logit(self, embeddings: Vectors) -> Vectors:
        """The logit of "none of these", as a column: what the whole vocabulary would make of the drawing."""
        logits = self.logits(embeddings, self._everyday_things)
        top = logits.max(axis=1, keepdims=True)
        total = np.exp(logits - top).sum(axis=1, keepdims=True)
        return np.asarray(top + np.log(_ODDS_OF_ANOTHER_THING * total), np.float32)

    def probabilities(self, drawings: Sequence[Drawing], labels: Sequence[str]) -> Vectors:
        """A row a drawing, given that it shows one of the labels."""
        return softmax(self.logits(self.embed(drawings), labels))

    def trusted(self, drawings: Sequence[Drawing], labels: Sequence[str]) -> Vectors:
        """A row a drawing, less the chance that it shows something else."""
        embeddings = self.embed(drawings)
        return softmax(np.hstack([self.logits(embeddings, labels), self.rival_logit(embeddings)]))[:, :-1]

    def rank(self, drawings: Sequence[Drawing], labels: Sequence[str], top_k: int = 5) -> list[Ranking]:
        labels = list(dict.fromkeys(labels))
        embeddings = self.embed(drawings)
        logits = self.logits(embeddings, labels)
        trusted = softmax(np.hstack([logits, self.rival_logit(embeddings)]))[:, :-1]
        return [
            Ranking(
                [Guess(labels[n], float(row[n])) for n in np.argsort(-row, kind="stable")[:top_k]],
                nothing_fits=bool(fits.sum() < _LEAST_FIT or fits.max() < _LEAST_PROBABILITY),
            )
            for row, fits in zip(softmax(logits), trusted, strict=True)
        ]

    def _embed_labels(self, labels: tuple[str, ...]) -> Vectors:
        with self._lock:
            known = self._label_vectors
            new = iter([label for label in dict.fromkeys(labels) if label not in known])
            while batch := list(islice(new, _BATCH)):
                known.update(zip(batch, unit(self._encoder.labels(batch)), strict=True))
            matrix = np.stack([known[label] for label in labels])
            while len(known) > _LABELS_KEPT:
                known.popitem(last=False)
            return matrix


def softmax(logits: Vectors) -> Vectors:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True), np.float32)


def load_guesser(model: str | Path | None = None, *, threads: int = 1, reference: bool = False) -> Guesser:
    """The shipped guesser, or any open_clip checkpoint: a folder, `hf-hub:…` or `ARCHITECTURE:TAG`.

    `reference` runs a sketch CLIP of ours through open_clip in full precision, not on the int8 path.
    """
    name = str(model or SHIPPED).removeprefix("local-dir:")
    folder = Path(name).expanduser()
    if not folder.is_dir():
        if isinstance(model, Path) or ":" not in name or folder.drive:
            raise InputError("bad_model", f"{name} is not a model folder, `hf-hub:…` or `ARCHITECTURE:TAG`.")
        return Guesser(_through_open_clip(name, ours=False, threads=threads), name)
    config, notes = read_json(folder / CONFIG), read_notes(folder)
    if not any((folder / weights).is_file() for weights in (WEIGHTS, "open_clip_pytorch_model.safetensors")):
        raise InputError("bad_model", f"{folder} has no {WEIGHTS}. Pickled weights are never loaded.")
    encoder: Encoder
    if notes and notes.ranges and can_run_fast(config) and not reference:
        encoder = FastEncoder(folder, notes.ranges, threads)
    else:
        encoder = _through_open_clip(f"local-dir:{folder}", ours=notes is not None, threads=threads)
    title = folder.resolve().name if model else "emptyseat-sketch-clip"
    return Guesser(encoder, f"{title}-{encoder.fingerprint[:8]}", notes)


def _through_open_clip(name: str, *, ours: bool, threads: int) -> Encoder:
    from emptyseat.models.dekalko.torch_encoder import TorchEncoder

    return TorchEncoder(name, ours=ours, threads=threads)
