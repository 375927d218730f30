"""Writes the segmenter's two graphs. `segmenter_for` runs it as a module."""

import logging
import shutil
import warnings
from pathlib import Path
from typing import Any

import torch
from filelock import FileLock
from huggingface_hub import snapshot_download
from torch import nn
from transformers import Sam2Config, Sam2Model

from emptyseat.models.dekalko.tracer.segmenter import (
    DECODER,
    ENCODER,
    REPOSITORY,
    REVISION,
    SIDE,
    graphs_folder,
)

_FILES = ["config.json", "model.safetensors"]
_MEAN, _SPREAD = (123.675, 116.28, 103.53), (58.395, 57.12, 57.375)


class _Encoder(nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, rgb: torch.Tensor) -> Any:
        pixels = (rgb - torch.tensor(_MEAN)) / torch.tensor(_SPREAD)
        return self.model.get_image_embeddings(pixels.permute(2, 0, 1)[None])


class _Decoder(nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(
        self,
        fine: torch.Tensor,
        medium: torch.Tensor,
        coarse: torch.Tensor,
        points: torch.Tensor,
        kinds: torch.Tensor,
    ) -> Any:
        found = self.model(
            image_embeddings=[fine, medium, coarse],
            input_points=points[None, None],
            input_labels=kinds[None, None],
        )
        return found.pred_masks[0, 0], found.iou_scores[0, 0]


def export() -> None:
    """The folder gets its name last, so a kill leaves only a draft, which the next try replaces."""
    checkpoint = Path(snapshot_download(REPOSITORY, revision=REVISION, allow_patterns=_FILES))
    folder = graphs_folder()
    draft = folder.with_suffix(".draft")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not folder.is_dir():
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            _write(_model(checkpoint), draft)
            draft.rename(folder)


def _model(checkpoint: Path) -> Any:
    """At a card's size, which is half the side that it was trained on, and a fifth of the work."""
    config: Any = Sam2Config.from_pretrained(checkpoint)
    config.prompt_encoder_config.image_size = SIDE
    config.vision_config.backbone_feature_sizes = [[SIDE // stride] * 2 for stride in (4, 8, 16)]
    return Sam2Model.from_pretrained(checkpoint, config=config).requires_grad_(False)


def _write(model: Any, folder: Path) -> None:
    encoder, rgb = _Encoder(model).eval(), torch.zeros(SIDE, SIDE, 3, dtype=torch.uint8)
    prompt = (*encoder(rgb), torch.zeros(2, 2), torch.tensor([2, 3]))
    count = {0: torch.export.Dim("count", min=1, max=8)}
    for name, graph, example, axes in (
        (ENCODER, encoder, (rgb,), None),
        (DECODER, _Decoder(model).eval(), prompt, (None, None, None, count, count)),
    ):
        program: Any = torch.onnx.export(graph, example, dynamic_shapes=axes, verbose=False)
        program.save(folder / name)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    torch.set_num_threads(1)  # a server may be running beside it
    export()
