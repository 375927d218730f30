"""What a model's name stands for, found out without loading the model."""

import hashlib
import os
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import distribution
from pathlib import Path

from emptyseat.data.dekalko import model_folder
from emptyseat.data.dekalko.model_folder import ADAPTER, CONFIG, WEIGHTS, Base, Metadata, fingerprint_of
from emptyseat.engine.errors import InputError
from emptyseat.models.plugins import is_plugin

LARGE, SHIPPED = "large", "shipped"
_BUILT_IN = {LARGE: model_folder.LARGE, SHIPPED: model_folder.SHIPPED}
_TITLES = {LARGE: "emptyseat-large", SHIPPED: "emptyseat-sketch-clip"}


def default_model() -> str:
    return os.environ.get("EMPTYSEAT_MODEL") or LARGE


@dataclass(frozen=True)
class Source:
    name: str
    folder: Path | None = None
    metadata: Metadata | None = None

    @property
    def title(self) -> str:
        return _TITLES.get(self.name) or (self.folder.name if self.folder else self.name)

    @property
    def base(self) -> Base | None:
        return self.metadata.base if self.metadata else None

    @property
    def pen(self) -> int | None:
        return self.base.pen if self.base else None

    @property
    def is_sketch_clip(self) -> bool:
        return self.metadata is not None and self.base is None

    @property
    def is_like_large(self) -> bool:
        """`large`, or a model fine-tuned from it."""
        return self.base is not None and self.base.live_padding is not None

    @property
    def has_fast_form(self) -> bool:
        """Other checkpoints have towers of all sorts, which only open_clip is sure to run."""
        return self.is_sketch_clip or self.is_like_large

    @cached_property
    def towers_fingerprint(self) -> str | None:
        """For a folder of ours. Fine-tuning that only moves labels leaves it as it was."""
        if self.folder is None or self.metadata is None:
            return None
        if self.base is None:
            return fingerprint_of([self.folder / CONFIG, self.folder / WEIGHTS])
        base, adapter = self.base, fingerprint_of([self.folder / ADAPTER])
        return hashlib.sha256(f"{base.sha256} {base.side} {base.live_padding} {adapter}".encode()).hexdigest()


def names_a_function(name: str) -> bool:
    """`RN50:openai` only looks like one. Asking open_clip itself would import torch."""
    if not is_plugin(name):
        return False
    configs = Path(str(distribution("open_clip_torch").locate_file("open_clip/model_configs")))
    return name.partition(":")[0] not in {config.stem for config in configs.glob("*.json")}


def find_source(model: str | Path | None = None) -> Source:
    """`large`, `shipped`, a folder, `hf-hub:…` or `ARCHITECTURE:TAG`."""
    name = str(model.absolute()) if isinstance(model, Path) else model or default_model()
    folder = _BUILT_IN.get(name) or Path(name.removeprefix("local-dir:")).expanduser()
    if not folder.is_dir():
        if isinstance(model, Path) or ":" not in name or folder.drive or name.startswith("local-dir:"):
            message = f"{name} is not a model folder, large, shipped, `hf-hub:…` or `ARCHITECTURE:TAG`."
            raise InputError("bad_model", message)
        return Source(name)
    source = Source(name, folder.resolve(), model_folder.read_metadata(folder))
    if source.base is None:
        model_folder.read_json(folder / CONFIG)
        if not any((folder / each).is_file() for each in (WEIGHTS, "open_clip_pytorch_model.safetensors")):
            raise InputError("bad_model", f"{folder} has no {WEIGHTS}. Pickled weights are never loaded.")
    return source
