"""Finding the subject of a photo that has a background."""

from functools import cache
from importlib.resources import files
from typing import Any

import cv2
import numpy as np

from emptyseat.models.dekalko.pixels import Field, Pixels, scaled

INPUT_SIZE = 160
WORKING_SIZE = 320


@cache
def _network() -> Any:
    import onnxruntime  # a deck of cut-outs never needs it

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    weights = files("emptyseat.data.dekalko") / "subject" / "finder.onnx"
    return onnxruntime.InferenceSession(weights.read_bytes(), options, providers=["CPUExecutionProvider"])


def rough_subject(rgb: Pixels) -> Field:
    """For each pixel, the chance that it is part of the subject, from one look at the whole photo."""
    square = cv2.resize(rgb, (INPUT_SIZE, INPUT_SIZE), interpolation=cv2.INTER_AREA)
    logits = _network().run(None, {"rgb": square.transpose(2, 0, 1)[None].astype(np.float32)})[0][0, 0]
    return np.asarray(cv2.resize(1 / (1 + np.exp(-logits.clip(-20, 20))), rgb.shape[1::-1]), np.float32)


def find_subject(rgb: Pixels) -> Pixels:
    """A mask of the photo's size, 255 on the subject. It is empty if the picture is all one colour."""
    small = scaled(rgb, WORKING_SIZE / max(rgb.shape))
    if np.ptp(small.reshape(-1, 3), axis=0).max() < 8:
        return np.zeros(rgb.shape[:2], np.uint8)
    chance = _both_ways(small)
    # A second look, close up, sees legs and handles that the first one missed.
    box = _round(_main_parts(chance))
    chance[box] = (chance[box] + 2 * _both_ways(small[box])) / 3
    chance = _snapped(chance, small)
    kept = cv2.GaussianBlur(_main_parts(chance) * np.uint8(255), (0, 0), 0.8)
    return (cv2.resize(kept, rgb.shape[1::-1]) > 127).astype(np.uint8) * np.uint8(255)


def _both_ways(rgb: Pixels) -> Field:
    return (rough_subject(rgb) + rough_subject(np.ascontiguousarray(rgb[:, ::-1]))[:, ::-1]) / 2


def _main_parts(chance: Field) -> Pixels:
    """The surest part, and those that compare with it. Where nothing is likely, the likeliest."""
    _, parts = cv2.connectedComponents((chance >= chance.max() / 2).view(np.uint8))
    weight = np.bincount(parts.ravel(), chance.ravel() ** 2)
    weight[0] = 0
    return np.asarray((weight >= 0.15 * weight.max())[parts], np.uint8)


def _round(mask: Pixels) -> tuple[slice, slice]:
    left, top, width, height = cv2.boundingRect(mask)
    across, down = width // 7 + 6, height // 7 + 6
    return np.s_[max(top - down, 0) : top + height + down, max(left - across, 0) : left + width + across]


def _snapped(chance: Field, rgb: Pixels, radius: int = 4, softness: float = 100) -> Field:
    """Pull the border onto the photo's own edges: He, Sun and Tang's guided filter."""

    def mean(values: Field) -> Field:
        return np.asarray(cv2.blur(values, (2 * radius + 1, 2 * radius + 1)), np.float32)

    for channel in cv2.split(cv2.cvtColor(rgb, cv2.COLOR_RGB2YCrCb)):
        guide = channel.astype(np.float32)
        level, usual = mean(guide), mean(chance)
        slope = (mean(guide * chance) - level * usual) / (mean(guide * guide) - level * level + softness)
        return (mean(slope) * guide + mean(usual - slope * level)).clip(0, 1)
    return chance
