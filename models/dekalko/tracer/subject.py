"""Finding the subject of a photo that has a background."""

from functools import cache
from importlib.resources import files
from typing import Any

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from emptyseat.models.dekalko.pixels import Field, Pixels, scaled

INPUT_SIZE = 160
WORKING_SIZE = 320
SHADES = 16  # of red, of green and of blue
COLOUR_ROUNDS = 3
COLOUR_WEIGHT = 1.2
_NEARNESS = np.exp(-1.4 * np.subtract.outer(np.arange(SHADES), np.arange(SHADES)) ** 2)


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
    box = _box_round(_main_parts(chance))
    chance[box] = (chance[box] + 2 * _both_ways(small[box])) / 3
    chance = _sharpened(chance, small)
    kept = cv2.GaussianBlur(_main_parts(chance) * np.uint8(255), (0, 0), 0.8)
    return (cv2.resize(kept, rgb.shape[1::-1]) > 127).astype(np.uint8) * np.uint8(255)


def _both_ways(rgb: Pixels) -> Field:
    """The mean over the photo and its mirror image."""
    return (rough_subject(rgb) + rough_subject(np.ascontiguousarray(rgb[:, ::-1]))[:, ::-1]) / 2


def _main_parts(chance: Field) -> Pixels:
    """The surest part, and those that compare with it. Where nothing is likely, the likeliest."""
    _, parts = cv2.connectedComponents((chance >= chance.max() / 2).view(np.uint8))
    weight = np.bincount(parts.ravel(), chance.ravel() ** 2)
    weight[0] = 0
    return np.asarray((weight >= 0.15 * weight.max())[parts], np.uint8)


def _box_round(mask: Pixels) -> tuple[slice, slice]:
    left, top, width, height = cv2.boundingRect(mask)
    across, down = width // 7 + 6, height // 7 + 6
    return np.s_[max(top - down, 0) : top + height + down, max(left - across, 0) : left + width + across]


def _sharpened(chance: Field, rgb: Pixels) -> Field:
    """The network's borders are soft. As in GrabCut, the colours of subject and background settle them."""
    shades = np.asarray(rgb // (256 // SHADES) @ np.array([SHADES**2, SHADES, 1]), np.intp)
    grey = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY).astype(np.float32)
    doubting = chance.clip(0.02, 0.98)  # so that colour can bring back a handle that the network missed
    log_odds = np.log(doubting / (1 - doubting))
    for _ in range(COLOUR_ROUNDS):
        by_colour = (_log_share(shades, chance) - _log_share(shades, 1 - chance)).clip(-4, 4)[shades]
        evidence = COLOUR_WEIGHT * cv2.GaussianBlur(by_colour, (0, 0), 1.3)
        chance = _snapped(np.asarray(1 / (1 + np.exp(-log_odds - evidence)), np.float32), grey)
    return chance


def _log_share(shades: NDArray[np.intp], belonging: Field) -> Field:
    """How common each shade is among the pixels that belong, with a little shared between near shades."""
    counts = np.bincount(shades.ravel(), belonging.ravel() ** 2, SHADES**3).reshape((SHADES,) * 3)
    for _ in range(3):
        counts = np.tensordot(counts, _NEARNESS, (0, 0))
    return np.asarray(np.log(counts.ravel() / (counts.sum() + 1e-9) + 1e-5), np.float32)


def _snapped(chance: Field, guide: Field, radius: int = 3, softness: float = 100) -> Field:
    """Pull the border onto the edges of `guide`: He, Sun and Tang's guided filter."""

    def mean(values: MatLike) -> Field:
        return np.asarray(cv2.blur(values, (2 * radius + 1, 2 * radius + 1)), np.float32)

    level, usual = mean(guide), mean(chance)
    slope = (mean(guide * chance) - level * usual) / (mean(guide * guide) - level * level + softness)
    return np.asarray(mean(slope) * guide + mean(usual - slope * level), np.float32).clip(0, 1)
