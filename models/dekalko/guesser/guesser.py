"""Ranks any labels against a drawing."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from safetensors import SafetensorError
from safetensors.numpy import load_file

from emptyseat.data.dekalko import vocabulary
from emptyseat.data.dekalko.model_folder import BLEND, LABELS, fingerprint_of
from emptyseat.engine.errors import InputError
from emptyseat.engine.yielding import giving_way
from emptyseat.models.dekalko.drawing import Drawing
from emptyseat.models.dekalko.guesser.blend import read_blend
from emptyseat.models.dekalko.guesser.encoder import Encoder, Vectors, unit
from emptyseat.models.dekalko.guesser.label_vectors import LabelVectors
from emptyseat.models.dekalko.guesser.onnx_encoder import load_onnx_encoder
from emptyseat.models.dekalko.guesser.sources import SHIPPED, default_model, find_source, names_a_function
from emptyseat.models.dekalko.pixels import on_white
from emptyseat.models.plugins import load_plugin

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

    def __init__(self, encoder: Encoder) -> None:
        self.encoder, self.fingerprint = encoder, encoder.fingerprint
        folder, metadata = encoder.source.folder, encoder.source.metadata
        extras = {name: folder / name for name in (LABELS, BLEND) if metadata and folder}
        extras = {name: file for name, file in extras.items() if file.is_file()}
        self.tuned_labels = _read_labels(extras[LABELS], encoder.width) if LABELS in extras else {}
        self._blend = (read_blend(extras[BLEND]), load_guesser(SHIPPED).encoder) if BLEND in extras else None
        if extras:
            both = f"{self.fingerprint} {fingerprint_of(extras.values())}"
            self.fingerprint = hashlib.sha256(both.encode()).hexdigest()
        self.name = encoder.source.title + (f"-{self.fingerprint[:8]}" if folder else "")
        self._log_scale = metadata.log_scale if metadata else encoder.log_scale
        self._scale_slope = np.array(metadata.scale_slope if metadata else [0], np.float32)
        self._labels = LabelVectors(encoder, self.tuned_labels)
        if encoder.source.has_fast_form:
            self.prepare_vocabulary()

    def prepare_vocabulary(self) -> None:
        for locale in vocabulary.LOCALES:
            self._labels.prepare_vocabulary(locale)

    def embed(self, drawings: Sequence[Drawing]) -> Vectors:
        """A unit vector a drawing. A blank one gets zeros, and so is no nearer to one label than another."""
        embeddings = np.zeros((len(drawings), self.encoder.width), np.float32)
        for row, drawing in zip(embeddings, giving_way(drawings), strict=True):
            row[:] = self.embed_at_once([drawing])[0]
        return embeddings

    def embed_at_once(self, drawings: Sequence[Drawing]) -> Vectors:
        """As `embed`, in one batch, which suits a GPU."""
        own = self.encoder.drawings(drawings)
        if self._blend is None:
            return own
        blend, sketch_clip = self._blend
        return blend(own, sketch_clip.drawings(drawings))

    @property
    def sees_photos(self) -> bool:
        return not self.encoder.source.is_sketch_clip

    def embed_photos(self, photos: Sequence[Image.Image]) -> Vectors:
        """A unit vector a colour picture, for a guesser that `sees_photos`. What is transparent is white."""
        size = (self.encoder.side,) * 2
        squares = [ImageOps.pad(Image.fromarray(on_white(photo)), size, color="white") for photo in photos]
        return unit(np.concatenate([self.encoder.pictures([np.array(each)]) for each in giving_way(squares)]))

    def label_vectors(self, labels: Sequence[str]) -> Vectors:
        if not labels:
            raise InputError("no_labels", "Give at least one label.")
        return self._labels.matrix(tuple(labels))

    def scales(self, embeddings: Vectors) -> Vectors:
        """Each drawing's factor from similarity to logit, as a column."""
        slopes = (embeddings * self._scale_slope).sum(axis=1, keepdims=True)
        return np.asarray(np.exp(self._log_scale + slopes), np.float32)

    def logits(self, embeddings: Vectors, labels: Sequence[str]) -> Vectors:
        return self.scales(embeddings) * (embeddings @ self.label_vectors(labels).T)

    def rival_logit(self, embeddings: Vectors) -> Vectors:
        """The logit of "none of these", as a column: what the whole vocabulary would make of the drawing."""
        logits = self.scales(embeddings) * (embeddings @ self._everyday_things.T)
        top = logits.max(axis=1, keepdims=True)
        total = np.exp(logits - top).sum(axis=1, keepdims=True)
        return np.asarray(top + np.log(_ODDS_OF_ANOTHER_THING * total), np.float32)

    def probabilities(self, drawings: Sequence[Drawing], labels: Sequence[str]) -> Vectors:
        """A row a drawing, given that it shows one of the labels."""
        return softmax(self.logits(self.embed(drawings), labels))

    def trusted(self, embeddings: Vectors, labels: Sequence[str]) -> Vectors:
        """A row a drawing, less the chance that it shows something else."""
        return softmax(np.hstack([self.logits(embeddings, labels), self.rival_logit(embeddings)]))[:, :-1]

    def rank(self, drawings: Sequence[Drawing], labels: Sequence[str], top_k: int = 5) -> list[Ranking]:
        labels = list(dict.fromkeys(labels))
        embeddings = self.embed(drawings)
        logits, trusted = self.logits(embeddings, labels), self.trusted(embeddings, labels)
        rows = zip(softmax(logits), trusted, strict=True)
        return [ranking_of(labels, row, fits, top_k) for row, fits in rows]

    @cached_property
    def _everyday_things(self) -> Vectors:
        self._labels.prepare_vocabulary("en")
        return self.label_vectors(vocabulary.labels("en"))


def ranking_of(labels: Sequence[str], probabilities: Vectors, trusted: Vectors, top_k: int) -> Ranking:
    best = np.argsort(-probabilities, kind="stable")[:top_k]
    nothing_fits = bool(trusted.sum() < _LEAST_FIT or trusted.max() < _LEAST_PROBABILITY)
    return Ranking([Guess(labels[n], float(probabilities[n])) for n in best], nothing_fits)


def softmax(logits: Vectors) -> Vectors:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True), np.float32)


def load_guesser(
    model: str | Path | None = None, *, threads: int = 1, reference: bool = False, device: str = "cpu"
) -> Guesser:
    """`large`, `shipped`, a checkpoint (a folder, `hf-hub:…`, `ARCHITECTURE:TAG`) or `file.py:name`.

    `reference` runs a model of ours through open_clip in full precision, and not in its fast form.
    So does any other `device` than the CPU, named as torch names it.
    """
    if not isinstance(model, Path) and names_a_function(name := model or default_model()):
        from emptyseat.models.dekalko.guesser.plugin import PluginGuesser  # it imports this module

        return PluginGuesser(load_plugin(name), threads)
    source = find_source(model)
    if source.has_fast_form and not reference and device == "cpu":
        return Guesser(load_onnx_encoder(source, threads))

    import torch

    from emptyseat.models.dekalko.guesser.torch_encoder import load_torch_encoder

    torch.set_num_threads(threads)
    return Guesser(load_torch_encoder(source, device))


def _read_labels(file: Path, width: int) -> dict[str, Vectors]:
    try:
        return {label: vector.reshape(width) for label, vector in load_file(file).items()}
    except (OSError, SafetensorError, ValueError) as error:
        raise InputError("bad_model", f"Cannot read {file}: {error}.") from error
