"""A CLIP guesser as an evaluation runs it: on a GPU or on every core, with any prompts, through a cache."""

import inspect
import os
import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from emptyseat.data.hashes import files_hash
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko import raster
from emptyseat.models.dekalko.drawing import Drawing
from emptyseat.models.dekalko.guesser.encoder import Vectors, unit
from emptyseat.models.dekalko.guesser.guesser import load_guesser, softmax
from emptyseat.models.dekalko.guesser.prompts import plain_label
from emptyseat.training.evaluation.vector_cache import VectorCache

_TEXTS_A_BATCH = 64
_PROBE = [np.array([[0, 0], [9, 2], [4, 9], [0, 0]], np.float32)]


@dataclass(frozen=True)
class ClipOptions:
    """With no `prompts`, each model has its own. With no `device`, a GPU is used if there is one."""

    prompts: tuple[str, ...] = ()
    device: str | None = None
    cache: bool = True

    def __post_init__(self) -> None:
        for prompt in self.prompts:
            if "{}" not in prompt:
                message = f'The prompt "{prompt}" has no {{}} for the label, as in "a sketch of a {{}}."'
                raise InputError("bad_prompt", message)


class ClipModel:
    def __init__(self, name: str, options: ClipOptions) -> None:
        self.device = options.device or _best_device()
        self.guesser = load_guesser(name, device=self.device)
        self._encoder = self.guesser.encoder
        self._options = options
        self.prompts = options.prompts or (self._encoder.prompt,)
        self._label_vectors = lru_cache(maxsize=1)(self._embed_labels)

    def probabilities(self, drawings: Sequence[Drawing], labels: Sequence[str], *, cached: bool) -> Vectors:
        if cached and self._options.cache:
            embeddings = self._cache.vectors(drawings, _content, self._embed)
        else:
            embeddings = self._embed(drawings)
        return softmax(self.guesser.scales(embeddings) * (embeddings @ self._label_vectors(tuple(labels)).T))

    def _embed(self, drawings: Sequence[Drawing]) -> Vectors:
        if len(drawings) == 1:  # as when it is timed, which starting a thread would spoil
            return self.guesser.embed(drawings)
        if self.device != "cpu":
            return self.guesser.embed_at_once(drawings)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return np.concatenate(list(pool.map(lambda drawing: self.guesser.embed([drawing]), drawings)))

    def _embed_labels(self, labels: tuple[str, ...]) -> Vectors:
        if self._encoder.source.metadata and not self._options.prompts:  # it has its own way with labels
            return self.guesser.label_vectors(labels)
        texts = [prompt.replace("{}", plain_label(label)) for label in labels for prompt in self.prompts]
        if self._options.prompts and (cut := next(filter(self._encoder.cuts_short, texts), None)):
            raise InputError(
                "bad_prompt", f'{self.guesser.name} cannot read all of "{cut}". Shorten the prompt.'
            )
        batches = [texts[start : start + _TEXTS_A_BATCH] for start in range(0, len(texts), _TEXTS_A_BATCH)]
        vectors = unit(np.concatenate([self._embed_texts(batch) for batch in batches]))
        return unit(vectors.reshape(len(labels), len(self.prompts), -1).mean(axis=1))

    def _embed_texts(self, texts: list[str]) -> Vectors:
        if not self._options.cache:
            return self._encoder.sentences(texts)
        return self._cache.vectors(texts, lambda text: b"text " + text.encode(), self._encoder.sentences)

    @cached_property
    def _cache(self) -> VectorCache:
        """Two probes stand for what the weights' hash misses: the config, the tokenizer and the precision."""
        probes = np.concatenate([self._embed([_PROBE]), self._encoder.sentences(["a probe"])])
        rasteriser = Path(inspect.getfile(raster))
        code = files_hash(
            (file, file.name) for file in [rasteriser, *sorted(rasteriser.parent.glob("ink/*.py"))]
        )
        return VectorCache(
            f"{self._encoder.fingerprint} {code}".encode() + probes.astype(np.float16).tobytes()
        )


def _content(drawing: Drawing) -> bytes:
    if isinstance(drawing, list):
        return repr([len(stroke) for stroke in drawing]).encode() + b"".join(map(np.ndarray.tobytes, drawing))
    return repr(drawing.size).encode() + drawing.convert("RGBA").tobytes()


def _best_device() -> str:
    if not shutil.which("nvidia-smi"):  # importing torch to ask it takes seconds
        return "cpu"
    import torch

    return "cuda" if torch.cuda.is_available() else "cpu"
