"""Runs a sketch CLIP of ours on ONNX Runtime."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from emptyseat.data.dekalko.model_folder import CONFIG, NOTES, WEIGHTS, fingerprint_of, read_json
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.encoder import Vectors
from emptyseat.models.dekalko.graphs import image_session, text_session
from emptyseat.models.dekalko.ink import Grid
from emptyseat.models.dekalko.raster import PEN, shaded
from emptyseat.models.dekalko.words import tokens_of

_VISION_SETTINGS = {"timm_model_name": "resnet18", "timm_pool": "avg", "timm_proj": "linear"}
_TEXT_SETTINGS = {"context_length", "width", "heads", "layers"}


def can_run_fast(config: dict[str, Any]) -> bool:
    """Whether the config asks for just what the graphs do. Any other is left to open_clip."""
    try:
        model, preprocessing = config["model_cfg"], config["preprocess_cfg"]
        vision = dict(model["vision_cfg"])
        return bool(
            set(model) == {"embed_dim", "vision_cfg", "text_cfg"}
            and set(model["text_cfg"]) == _TEXT_SETTINGS
            and set(vision.pop("timm_model_kwargs")) == {"layers"}
            and isinstance(vision.pop("image_size"), int)
            and vision == _VISION_SETTINGS
            and set(preprocessing["mean"]) == {1}
            and len(set(preprocessing["std"])) == 1
        )
    except (KeyError, TypeError, ValueError):
        return False


class FastEncoder:
    pen = PEN

    def __init__(self, folder: Path, ranges: dict[str, float], threads: int) -> None:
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
        self._context = text["context_length"]
        if weights("positional_embedding").shape != (self._context, text["width"]):
            raise InputError("bad_model", f"The weights in {folder} do not fit its {CONFIG}.")
        self._token_vectors = weights("token_embedding.weight").astype(np.float16)
        layers, spread = vision["timm_model_kwargs"]["layers"], config["preprocess_cfg"]["std"][0]
        try:
            self._image = image_session(weights, ranges, layers, self.size, spread, threads)
        except KeyError as error:
            raise InputError("bad_model", f"{folder / NOTES} has no range for the layer {error}.") from error
        self._text = text_session(weights, text["layers"], text["heads"])

    def drawings(self, inks: Sequence[Grid]) -> Vectors:
        pictures = np.stack([shaded(ink) for ink in inks])[:, None]
        return np.asarray(self._image.run(None, {"input": pictures})[0], np.float32)

    def labels(self, labels: Sequence[str]) -> Vectors:
        tokens = tokens_of(labels, self._context)
        states = self._text.run(None, {"input": self._token_vectors[tokens].astype(np.float32)})[0]
        return np.asarray(states[np.arange(len(tokens)), tokens.argmax(axis=1)], np.float32)
