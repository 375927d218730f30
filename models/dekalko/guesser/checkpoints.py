"""Loads any checkpoint through open_clip, with its adapter if it has one."""

import hashlib
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import open_clip
import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch.nn.functional import interpolate

from emptyseat.data.dekalko.model_folder import ADAPTER, CONFIG, Base, Metadata, read_json
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.guesser.adapters import Adapter, merge
from emptyseat.models.dekalko.guesser.hub import HUB, checkpoint_of, download
from emptyseat.models.dekalko.guesser.sources import Source


@dataclass
class Checkpoint:
    """`model` has the source's adapter merged in only once `adapt` has been called."""

    source: Source
    name: str  # as open_clip knows it
    model: Any
    sha256: str  # of the weights as they were loaded

    @cached_property
    def adapter(self) -> Adapter:
        if self.source.base is None or self.source.folder is None:
            return {}
        try:
            return load_file(self.source.folder / ADAPTER)
        except (OSError, SafetensorError) as error:
            raise InputError("bad_model", f"Cannot read {self.source.folder / ADAPTER}: {error}.") from error

    def adapt(self) -> None:
        merge(self.model, self.adapter)

    def first_metadata(self, width: int) -> Metadata:
        """For an adapter of this checkpoint, which is someone else's."""
        is_from_hub = self.source.name.startswith(HUB)
        revision = Path(self.name).name if is_from_hub else None  # the hub's cache names a folder after it
        base = Base(str(self.source.folder or self.source.name), self.sha256, revision)
        return Metadata(self.model.logit_scale.item(), [0.0] * width, [], base)

    @cached_property
    def tokenizer(self) -> Any:
        """open_clip's own, which pads every text to the whole context."""
        try:
            if self.name.startswith("local-dir:"):
                return open_clip.get_tokenizer(self.name)
            architecture = self.name.partition(":")[0]
            text = open_clip.get_model_config(architecture).get("text_cfg", {})
            if "/" not in text.get("hf_tokenizer_name", ""):
                return open_clip.get_tokenizer(architecture)
            # From a folder, since some of these repositories lack a file that transformers asks the hub for.
            folder = download(text["hf_tokenizer_name"], with_weights=False)
            settings = {"tokenizer_mode": text.get("tokenizer_mode"), **text.get("tokenizer_kwargs", {})}
            return open_clip.tokenizer.HFTokenizer(str(folder), self.model.context_length, **settings)
        except Exception as error:
            raise _cannot_load(f"the tokenizer of {self.source.name}", error) from error


def load_checkpoint(source: Source) -> Checkpoint:
    name = checkpoint_of(source)
    if not source.is_sketch_clip:
        print(f"Loading {source.base.name if source.base else source.name}.", file=sys.stderr, flush=True)
    if name.startswith("local-dir:"):
        read_json(Path(name.removeprefix("local-dir:"), CONFIG))
    try:
        parts = [name] if name.startswith("local-dir:") else name.split(":", 1)
        model = open_clip.create_model_from_pretrained(*parts, return_transform=False)
    except Exception as error:  # open_clip and the hub client raise all sorts
        raise _cannot_load(f"the model {source.name}", error) from error
    digest = hashlib.sha256()
    for _, weight in sorted(model.state_dict().items()):
        digest.update(weight.flatten().contiguous().view(torch.uint8).numpy())
    if source.base and source.base.sha256 != digest.hexdigest():
        message = f"{name} does not hold the weights of {source.base.name} that {source.name} was trained on."
        raise InputError("bad_model", message)
    if source.base and source.base.side:
        _set_side(model.visual, source.base.side)
    return Checkpoint(source, name, model.eval().requires_grad_(False), digest.hexdigest())


def _set_side(tower: Any, side: int) -> None:
    """timm's own resampling blurs the positions and pulls them in from the edges, which costs six points."""
    trunk, first = tower.trunk, tower.trunk.num_prefix_tokens
    grid = trunk.pos_embed.detach()[:, first:].unflatten(1, trunk.patch_embed.grid_size).permute(0, 3, 1, 2)
    tower.set_input_size(side)
    resampled = interpolate(grid, trunk.patch_embed.grid_size, mode="bicubic", align_corners=True)
    trunk.pos_embed.data[:, first:] = resampled.flatten(2).transpose(1, 2)


def _cannot_load(what: str, error: Exception) -> InputError:
    return InputError("bad_model", f"Cannot load {what}: {' '.join(str(error).split())[:400]}")


def side_of(model: Any) -> int:
    return int(np.min(model.visual.image_size))


def pixels_for(model: Any, pictures: torch.Tensor) -> torch.Tensor:
    """From bytes of shape (pictures, 1 or 3, side, side) to what the image tower takes."""
    mean, spread = (
        torch.tensor(model.visual.preprocess_cfg[key], device=pictures.device).view(3, 1, 1)
        for key in ("mean", "std")
    )
    return (pictures / 255 - mean) / spread
