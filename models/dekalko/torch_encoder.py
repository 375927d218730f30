"""Runs any open_clip checkpoint through open_clip itself."""

import hashlib
from collections.abc import Sequence
from typing import Any

import numpy as np
import open_clip
import torch
from PIL import Image

from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.encoder import Vectors, unit
from emptyseat.models.dekalko.ink import Grid
from emptyseat.models.dekalko.raster import PEN, pen_for, shaded
from emptyseat.models.dekalko.words import plain_label

_PHRASINGS = ("a sketch of a {}.", "a line drawing of a {}.", "un dessin de {}.")


def load_checkpoint(name: str) -> tuple[Any, Any]:
    """The model and its preprocessing. `name` is `local-dir:…`, `hf-hub:…` or `ARCHITECTURE:TAG`."""
    try:
        model, preprocess = open_clip.create_model_from_pretrained(*_architecture_and_tag(name))
    except Exception as error:  # open_clip and the hub client raise all sorts
        cause = " ".join(str(error).split())[:400]
        raise InputError("bad_model", f"Cannot load the model {name}: {cause}") from error
    return model.eval(), preprocess


def _architecture_and_tag(name: str) -> list[str]:
    return [name] if name.startswith(("local-dir:", "hf-hub:")) else name.split(":", 1)


class TorchEncoder:
    def __init__(self, name: str, *, ours: bool, threads: int) -> None:
        torch.set_num_threads(threads)
        self._ours = ours
        self._model, self._preprocess = load_checkpoint(name)
        self._tokenizer = open_clip.get_tokenizer(_architecture_and_tag(name)[0])
        digest = hashlib.sha256()
        for weight in self._model.state_dict().values():
            digest.update(weight.flatten().contiguous().view(torch.uint8).numpy())
        self.fingerprint = digest.hexdigest()
        self.size = int(np.min(self._model.visual.image_size))
        self.pen = PEN if ours else pen_for(self.size)
        self.log_scale = float(self._model.logit_scale.item())

    @torch.inference_mode()
    def drawings(self, inks: Sequence[Grid]) -> Vectors:
        pictures = [Image.fromarray(shaded(ink) if self._ours else 255 - ink).convert("RGB") for ink in inks]
        batch = torch.stack([self._preprocess(picture) for picture in pictures])
        return np.asarray(self._model.encode_image(batch).numpy(), np.float32)

    @torch.inference_mode()
    def labels(self, labels: Sequence[str]) -> Vectors:
        phrasings = ("{}",) if self._ours else _PHRASINGS
        texts = [phrasing.format(plain_label(label)) for label in labels for phrasing in phrasings]
        vectors = unit(self._model.encode_text(self._tokenizer(texts)).numpy())
        return np.asarray(vectors.reshape(len(labels), len(phrasings), -1).mean(axis=1), np.float32)
