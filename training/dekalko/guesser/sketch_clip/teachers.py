"""The pretrained models that a training from scratch learns from. None of them ships."""

import functools
import hashlib
import io
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import torch
import transformers
from rich.progress import track
from torch.nn.functional import normalize

from emptyseat.data.dekalko.vocabulary import labels
from emptyseat.data.files import cache_folder, write_file
from emptyseat.training.dekalko.datasets.traced import Traced
from emptyseat.training.dekalko.device import CONSOLE, fast_precision

SHAPES = "resnet18.a1_in1k"
LOOKS = "google/siglip-base-patch16-224"
ENGLISH = "sentence-transformers/all-mpnet-base-v2"
BILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_SURE = 0.7  # the teacher's probability that names a picture whose own name does not
_PLAUSIBLE = 0.15  # and the one that confirms a word of its name
_BATCH = 64


@functools.cache
def pretrained(name: str, part: str = "AutoModel") -> Any:
    return getattr(transformers, part).from_pretrained(name)


def looks_of_names(names: Sequence[str]) -> torch.Tensor:
    """Unit vectors that are close where the things named look alike."""

    def encode(batch: Sequence[str]) -> Any:
        prompts = [f"a drawing of a {name}." for name in batch]
        tokens = pretrained(LOOKS, "AutoTokenizer")(prompts, padding="max_length", return_tensors="pt")
        return pretrained(LOOKS).text_model(tokens["input_ids"]).pooler_output

    # This teacher is slow, so the vocabulary is asked for once, whichever part of it a run needs.
    lists = [labels("en"), sorted(set(names) - set(labels("en")))]
    looks = {n: v for part in lists if part for n, v in zip(part, _encoded(LOOKS, part, encode), strict=True)}
    return torch.stack([looks[name] for name in names])


def meanings_of_names(names: Sequence[str], teacher: str) -> torch.Tensor:
    """Unit vectors that are close where names mean the same."""

    def encode(batch: Sequence[str]) -> Any:
        tokens = pretrained(teacher, "AutoTokenizer")(list(batch), padding=True, return_tensors="pt")
        states = pretrained(teacher)(**tokens).last_hidden_state
        return (states * tokens["attention_mask"][..., None]).sum(dim=1)

    return _encoded(teacher, names, encode)


def with_labels(tracings: Sequence[Traced]) -> list[Traced]:
    """Those that show something of the vocabulary. The teacher labels clip art, whose names are no guide."""
    labelled = [
        tracing if tracing.label or (tracing.name and not tracing.hints) else _labelled(tracing)
        for tracing in track(tracings, "Labelling pictures", console=CONSOLE, transient=True)
    ]
    return [tracing for tracing in labelled if tracing.label]


@torch.no_grad()
def _labelled(tracing: Traced) -> Traced:
    names, model = labels("en"), pretrained(LOOKS)
    pixels = torch.tensor(np.asarray(tracing.in_colour())).permute(2, 0, 1)[None] / 127.5 - 1
    with fast_precision():
        look = model.vision_model(pixels, interpolate_pos_encoding=True).pooler_output
    logits = normalize(look.float())[0] @ looks_of_names(names).T * model.logit_scale.exp()
    probabilities = dict(zip(names, logits.softmax(dim=0).tolist(), strict=True))
    for candidates, least in ((tracing.hints, _PLAUSIBLE), (names, _SURE)):
        best = max(candidates, key=probabilities.__getitem__, default=None)
        if best and probabilities[best] >= least:
            return replace(tracing, label=best)
    return tracing


def _encoded(teacher: str, names: Sequence[str], encode: Callable[[Sequence[str]], Any]) -> torch.Tensor:
    key = hashlib.sha256("\n".join([teacher, *names]).encode()).hexdigest()[:20]
    file = cache_folder("teachers") / f"{key}.npy"
    if not file.is_file():
        starts = track(range(0, len(names), _BATCH), f"Asking {teacher}", console=CONSOLE, transient=True)
        with torch.no_grad(), fast_precision():
            vectors = torch.cat([encode(names[start : start + _BATCH]).float() for start in starts])
        stored = io.BytesIO()
        np.save(stored, normalize(vectors).numpy())
        write_file(file, stored.getvalue())
    return torch.from_numpy(np.load(file))
