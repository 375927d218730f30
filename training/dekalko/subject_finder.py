"""Train the network that finds a photo's subject, on a folder laid out as Caltech-101 with masks.

Run it as `python -m emptyseat.training.dekalko.subject_finder PHOTOS OUT.onnx`.
"""

import io
from pathlib import Path
from typing import Literal

import cv2
import numpy as np
import onnx
import timm
import torch
import typer
from onnx import helper, numpy_helper
from rich.progress import track
from torch import Tensor, nn
from torch.nn import functional

from emptyseat.data.files import write_file
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.pixels import Pixels, scaled
from emptyseat.models.dekalko.tracer.subject import INPUT_SIZE
from emptyseat.training.dekalko.datasets.masked_photos import masked_photos
from emptyseat.training.dekalko.device import CONSOLE, fast_precision

BACKBONE = "resnet18.a1_in1k"
BATCH = 24
Example = tuple[Pixels, Pixels]  # RGB and mask


def _layer(inputs: int, outputs: int, size: int = 3, dilation: int = 1) -> nn.Module:
    convolution = nn.Conv2d(
        inputs, outputs, size, padding=dilation * (size // 2), dilation=dilation, bias=False
    )
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class SubjectNetwork(nn.Module):
    """ResNet-18 without its last stage, and a light decoder. RGB in 0..255 goes in; logits come out."""

    def __init__(self, *, pretrained: bool) -> None:
        super().__init__()
        self.encoder = timm.create_model(
            BACKBONE, pretrained=pretrained, features_only=True, out_indices=range(4)
        )
        for early in (self.encoder.conv1, self.encoder.bn1, self.encoder.layer1):
            early.requires_grad_(False)
        self.narrow = _layer(256, 48, 1)
        self.scene = nn.Linear(256, 48)
        self.place = nn.Parameter(torch.zeros(1, 48, INPUT_SIZE // 16, INPUT_SIZE // 16))
        self.context = nn.ModuleList([_layer(48, 48, dilation=2), _layer(48, 48, dilation=3)])
        self.skips = nn.ModuleList([_layer(128, 48, 1), _layer(64, 32, 1), _layer(64, 16, 1)])
        self.merges = nn.ModuleList([_layer(48, 32), _layer(32, 16), nn.Conv2d(16, 1, 3, padding=1)])

    def forward(self, rgb: Tensor) -> Tensor:
        *shallow, deep = self.encoder((rgb - 115) / 58)
        features: Tensor = self.narrow(deep) + self.scene(deep.mean((2, 3)))[..., None, None]
        features = features + self.place.to(features.dtype)
        for layer in self.context:
            features = features + layer(features)
        for skip, merge, detail in zip(self.skips, self.merges, reversed(shallow), strict=True):
            features = merge(functional.interpolate(features, scale_factor=2, mode="bilinear") + skip(detail))
        return features


def _framed(example: Example, rng: np.random.Generator, zoom: float) -> Example:
    """A random view. At `zoom` 1 it is the whole photo, and at 0 it hugs the subject."""
    rgb, mask = example
    left, top, width, height = cv2.boundingRect(mask)
    centre = (1 - zoom) * np.array([left + width / 2, top + height / 2]) + zoom * np.array(
        mask.shape[::-1]
    ) / 2
    span = np.maximum((1 - zoom) * 1.25 * np.array([width, height]) + zoom * np.array(mask.shape[::-1]), 16)
    centre += rng.normal(0, 0.06, 2) * span
    stretch = INPUT_SIZE / (span * np.exp(rng.normal(0, 0.1, 2))) * (rng.choice([-1, 1]), 1)
    turn = cv2.getRotationMatrix2D((0, 0), rng.normal(0, 10), 1)[:, :2] * stretch[:, None]
    matrix = np.column_stack([turn, INPUT_SIZE / 2 - turn @ centre])
    size = (INPUT_SIZE, INPUT_SIZE)
    return (
        np.asarray(cv2.warpAffine(rgb, matrix, size, borderMode=cv2.BORDER_REPLICATE), np.uint8),
        np.asarray(cv2.warpAffine(mask, matrix, size), np.uint8),
    )


def _clutter(examples: list[Example], rng: np.random.Generator) -> Pixels:
    """A background cut from another photo: of several windows, the busiest that misses its subject."""
    windows = []
    for number in rng.integers(len(examples), size=12):
        rgb, mask = examples[number]
        height, width = (np.array(mask.shape) * rng.uniform(0.25, 0.6, 2)).astype(int) + 1
        top, left = rng.choice([0, mask.shape[0] - height]), rng.choice([0, mask.shape[1] - width])
        box = np.s_[top : top + height, left : left + width]
        busy = np.abs(np.diff(rgb[box][::3, ::3, 1].astype(np.int16))).mean()
        windows.append((min(busy, 15) - mask[box][::3, ::3].mean() / 2, rgb[box]))
    window = max(windows, key=lambda entry: entry[0])[1]
    tiled = cv2.copyMakeBorder(window, 0, window.shape[0] // 2, 0, window.shape[1] // 2, cv2.BORDER_REFLECT)
    return np.asarray(cv2.resize(tiled, (INPUT_SIZE, INPUT_SIZE)), np.uint8)


def _varied(examples: list[Example], rng: np.random.Generator) -> Example:
    example = examples[rng.integers(len(examples))]
    # Subjects fill these photos more than they do in a snapshot, and many stand on plain white.
    pasted = rng.random() < (0.5 if example[0][::8, :4].std() < 8 else 0.15)
    rgb, mask = _framed(example, rng, rng.uniform(0.5, 1) if pasted else rng.choice([0, rng.random(), 1]))
    if pasted:
        shrink = rng.uniform(0.5, 1)
        matrix = np.column_stack([shrink * np.eye(2), rng.uniform(0.1, 0.9, 2) * (1 - shrink) * INPUT_SIZE])
        rgb, mask = (np.asarray(cv2.warpAffine(part, matrix, mask.shape), np.uint8) for part in (rgb, mask))
        share = (
            cv2.GaussianBlur(cv2.erode(mask, np.ones((2, 2), np.uint8)), (3, 3), 0).astype(np.float32) / 255
        )
        rgb = np.asarray(cv2.blendLinear(rgb, _clutter(examples, rng), share, 1 - share), np.uint8)
    grey = rng.choice([0, rng.uniform(-0.3, 0.6), 1], p=[0.4, 0.5, 0.1])
    colours = ((1 - grey) * np.eye(3) + grey / 3) * rng.uniform(0.7, 1.2) * rng.uniform(0.92, 1.08, (3, 1))
    return np.asarray(
        cv2.transform(rgb, np.column_stack([colours, np.full(3, rng.normal(0, 12))])), np.uint8
    ), mask


def _read(path: Path, mode: Literal["photo", "mask"]) -> Pixels:
    pixels = cv2.imread(str(path), cv2.IMREAD_COLOR_RGB if mode == "photo" else cv2.IMREAD_GRAYSCALE)
    if pixels is None:
        raise InputError("bad_image", f"Cannot read the {mode} {path}.")
    return scaled(np.asarray(pixels, np.uint8), 1.4 * INPUT_SIZE / max(pixels.shape))


def _loss(logits: Tensor, masks: Tensor) -> Tensor:
    """Cross-entropy and overlap, both weighted towards borders and thin parts."""
    nearby = functional.avg_pool2d(functional.avg_pool2d(masks, (9, 1), 1, (4, 0)), (1, 9), 1, (0, 4))
    weight, found = 1 + 4 * (masks - nearby).abs(), logits.sigmoid()
    shared = (found * masks * weight).sum((1, 2, 3))
    either = ((found + masks) * weight).sum((1, 2, 3)) - shared
    return (
        functional.binary_cross_entropy_with_logits(logits, masks, weight)
        + 1
        - (shared / (either + 1)).mean()
    )


def _exported(network: SubjectNetwork) -> bytes:
    """ONNX with 8-bit weights. They are widened again at load, so only the file is smaller."""
    buffer = io.BytesIO()
    sample = (torch.zeros(1, 3, INPUT_SIZE, INPUT_SIZE),)
    torch.onnx.export(network.eval(), sample, buffer, input_names=["rgb"], dynamo=False)  # type: ignore[arg-type]
    model = onnx.load_from_string(buffer.getvalue())
    for tensor in list(model.graph.initializer):
        weights, name = numpy_helper.to_array(tensor), tensor.name
        if weights.size < 5000:
            continue
        step = np.abs(weights).max(axis=tuple(range(1, weights.ndim)), keepdims=True) / 127 + np.float32(
            1e-12
        )
        tensor.CopyFrom(numpy_helper.from_array((weights / step).round().astype(np.int8), f"{name}.levels"))
        model.graph.initializer.append(numpy_helper.from_array(step, f"{name}.step"))
        model.graph.node.insert(0, helper.make_node("Mul", [f"{name}.wide", f"{name}.step"], [name]))
        widen = helper.make_node("Cast", [f"{name}.levels"], [f"{name}.wide"], to=onnx.TensorProto.FLOAT)
        model.graph.node.insert(0, widen)
    return bytes(model.SerializeToString())


def train_subject_finder(
    photos: Path, out: Path, steps: int = 2000, seed: int = 0, pretrained: bool = True
) -> None:
    """Fit the subject finder on the training labels of PHOTOS, and write it to OUT."""
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    examples = [
        (_read(one.photo, "photo"), _read(one.mask, "mask")) for one in masked_photos(photos, "train")
    ]
    network = SubjectNetwork(pretrained=pretrained)
    network.to(memory_format=torch.channels_last)
    decoder = [weights for name, weights in network.named_parameters() if not name.startswith("encoder")]
    optimiser = torch.optim.AdamW([{"params": network.encoder.parameters()}, {"params": decoder}], fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, [1.2e-3, 5e-3], total_steps=steps, pct_start=0.08
    )
    for _ in track(range(steps), "Training the subject finder", console=CONSOLE):
        colours, covers = zip(*(_varied(examples, rng) for _ in range(BATCH)), strict=True)
        rgb = torch.from_numpy(np.stack(colours)).permute(0, 3, 1, 2).float()
        masks = functional.avg_pool2d(torch.from_numpy(np.stack(covers))[:, None] / 255, 2)
        with fast_precision():
            logits = network(rgb)
        optimiser.zero_grad()
        _loss(logits.float(), masks).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
    write_file(out, _exported(network))


if __name__ == "__main__":
    typer.run(train_subject_finder)
