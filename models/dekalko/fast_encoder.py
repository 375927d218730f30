"""Runs a sketch CLIP of ours on ONNX Runtime."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from emptyseat.data.dekalko.model_folder import CONFIG, WEIGHTS, fingerprint_of, read_json
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.encoder import Vectors
from emptyseat.models.dekalko.graphs import image_session, text_session
from emptyseat.models.dekalko.ink import Grid
from emptyseat.models.dekalko.raster import PEN, shaded
from emptyseat.models.dekalko.words import tokens_of

_HEAD_WIDTH = 64
_KNOWN_SETTINGS = {
    "embed_dim": set(),
    "vision_cfg": {"image_size", "patch_size", "width", "layers", "ls_init_value", "no_ln_pre"},
    "text_cfg": {"context_length", "width", "heads", "layers"},
}


def can_run_fast(config: dict[str, Any]) -> bool:
    """Whether the config has just the settings that the graphs know. Any other is left to open_clip."""
    model = config.get("model_cfg")
    if not isinstance(model, dict):
        return False
    return {
        key: set(part) if isinstance(part, dict) else set() for key, part in model.items()
    } == _KNOWN_SETTINGS


class FastEncoder:
    pen = PEN

    def __init__(self, folder: Path, threads: int) -> None:
        config = read_json(folder / CONFIG)
        vision, text = config["model_cfg"]["vision_cfg"], config["model_cfg"]["text_cfg"]
        try:
            stored = load_file(folder / WEIGHTS)
        except (OSError, SafetensorError) as error:
            raise InputError("bad_model", f"Cannot read {folder / WEIGHTS}: {error}.") from error

        def weights(name: str) -> Vectors:
            if name not in stored:
                raise InputError("bad_model", f"The weights in {folder} are incomplete: {name} is missing.")
            return np.asarray(stored[name], np.float32)

        self.fingerprint = fingerprint_of([folder / CONFIG, folder / WEIGHTS])
        self.size: int = vision["image_size"]
        self.log_scale = float(weights("logit_scale").item())
        self._patch, self._context = vision["patch_size"], text["context_length"]
        self._mean, self._spread = (config["preprocess_cfg"][key][0] for key in ("mean", "std"))
        self._token_vectors = weights("token_embedding.weight").astype(np.float16)
        self._image = image_session(weights, vision["layers"], vision["width"] // _HEAD_WIDTH, threads)
        self._text = text_session(weights, text["layers"], text["heads"])

    def drawings(self, inks: Sequence[Grid]) -> Vectors:
        # One at a time: int8 ranges are set by each call, and no answer should hang on the rest of its batch.
        return np.stack([self._image.run(None, {"input": self._patches(ink)})[0][0, 0] for ink in inks])

    def labels(self, labels: Sequence[str]) -> Vectors:
        tokens = tokens_of(labels, self._context)
        states = self._text.run(None, {"input": self._token_vectors[tokens].astype(np.float32)})[0]
        return np.asarray(states[np.arange(len(tokens)), tokens.argmax(axis=1)], np.float32)

    def _patches(self, ink: Grid) -> Vectors:
        across = self.size // self._patch
        grey = shaded(ink).reshape(across, self._patch, across, self._patch).swapaxes(1, 2)
        patches = grey.reshape(1, across * across, -1).astype(np.float32)
        return np.asarray((patches / 255 - self._mean) / self._spread, np.float32)
