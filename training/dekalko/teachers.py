"""The pretrained models that a training from scratch learns from. None of them ships."""

import functools
import hashlib
import io
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from PIL import Image
from rich.progress import track
from torch.nn.functional import normalize

from emptyseat.data.dekalko.vocabulary import labels
from emptyseat.data.files import cache_folder, write_file
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.pixels import on_white
from emptyseat.training.dekalko.processor import CONSOLE, fast_precision, has_bfloat16

SHAPES = "resnet18.a1_in1k"
LOOKS = "google/siglip-base-patch16-224"
ENGLISH = "sentence-transformers/all-mpnet-base-v2"
BILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_PICTURE_SIDE = 160  # half the cost of the model's own 224 px, and enough for clip art
_BATCH = 64


@functools.cache
def pretrained(name: str, part: str = "AutoModel") -> Any:
    try:
        import transformers
    except ImportError as error:
        message = "Training from scratch needs the `pretrain` extra: pip install '.[pretrain]'."
        raise InputError("missing_extra", message) from error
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


def picture_probabilities(picture: Image.Image, names: torch.Tensor) -> torch.Tensor:
    """How likely each row of `looks_of_names` is to name the picture."""
    page = Image.new("RGB", (max(picture.size),) * 2, "white")
    corner = ((page.width - picture.width) // 2, (page.height - picture.height) // 2)
    page.paste(Image.fromarray(on_white(picture)), corner)
    pixels = torch.tensor(np.asarray(page.resize((_PICTURE_SIDE,) * 2))).permute(2, 0, 1)[None] / 127.5 - 1
    model = pretrained(LOOKS)
    tower = model.vision_model.to(torch.bfloat16 if has_bfloat16() else torch.float32)
    with torch.no_grad():
        look = tower(
            pixels.to(tower.post_layernorm.weight.dtype), interpolate_pos_encoding=True
        ).pooler_output
        return torch.softmax(normalize(look.float())[0] @ names.T * model.logit_scale.exp(), dim=0)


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
