"""Finds the pen's path in a picture of a drawing, whatever the paper, the ink and the pen's width."""

import math
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from emptyseat.models.dekalko.ink.paper import distance_from, ink_on_paper
from emptyseat.models.dekalko.ink.stray_marks import (
    without_dots_and_holes,
    without_edge_bars,
    without_frame,
    without_specks,
)

Grid: TypeAlias = NDArray[np.uint8]

_LARGEST_SIDE = 2048
_LEAST_SIDE_WITH_STRAYS = 100  # in a smaller picture, a few pixels are a part of the drawing
_LEAST_CONTRAST = 24
_SOLID_RADIUS = 0.07  # ink wider than twice this share of the drawing is a filled shape, not a line
_NEIGHBOUR_BITS = np.array([[128, 1, 2], [64, 0, 4], [32, 16, 8]], np.float32)  # clockwise from north


def pen_path(image: Image.Image, side: int) -> Grid:
    """Lines one pixel wide (1 on 0), cropped to the ink and at most `side` pixels long."""
    if max(image.size) > _LARGEST_SIDE:
        image = _shrunk(image)
    strength = _ink_strength(image)
    if strength.max() < _LEAST_CONTRAST:
        return np.zeros((1, 1), np.uint8)
    level = _ink_level(strength)
    left, top, width, height = cv2.boundingRect((strength > level).astype(np.uint8))
    cropped = strength[top : top + height, left : left + width]
    scale = side / max(width, height)
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    if scale < 1:  # any ink counts, or thin lines would vanish
        covered = cv2.resize((cropped > level).astype(np.float32), size, interpolation=cv2.INTER_AREA)
        ink = covered > min(0.5, scale * 0.3)
    else:  # a lower level keeps thin slanted lines in one piece
        ink = cv2.resize(cropped, size, interpolation=cv2.INTER_LINEAR) > level * 0.8
    return _centre_lines(np.pad(ink, 1).astype(np.uint8), side)


def _shrunk(image: Image.Image) -> Image.Image:
    colours = image if image.mode in ("L", "RGB", "RGBA") else image.convert("RGBA")
    return colours.reduce(math.ceil(max(image.size) / _LARGEST_SIDE))


def _ink_level(strength: Grid) -> float:
    return float(min(cv2.threshold(strength, 0, 1, cv2.THRESH_OTSU)[0], int(strength.max()) * 0.6))


def _without_strays(strength: Grid) -> Grid:
    if min(strength.shape) < _LEAST_SIDE_WITH_STRAYS or strength.max() < _LEAST_CONTRAST:
        return strength
    # A low level, so that a black frame or speck does not hide a pencil drawing.
    ink = strength > min(_ink_level(strength), _LEAST_CONTRAST)
    kept = without_frame(without_dots_and_holes(ink), in_perspective=False)
    kept = without_specks(without_edge_bars(kept))
    if np.array_equal(kept, ink):
        return strength
    return np.asarray(strength * cv2.dilate(kept.astype(np.uint8), np.ones((3, 3), np.uint8)), np.uint8)


def _ink_strength(image: Image.Image) -> Grid:
    """How far each pixel of the drawing is from the paper."""
    pixels = np.asarray(image.convert("RGBA" if image.has_transparency_data else "RGB"))
    colours = np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB), np.uint8)
    alpha = np.ascontiguousarray(pixels[..., 3:])
    if alpha.min(initial=255) == 255:
        return _on_paper(colours, np.median(_border(colours), axis=0).astype(np.uint8))
    # On clear paper the ink is what is opaque, unless that is itself a light shape with dark lines on it.
    tint = cv2.multiply(255 - colours, cv2.merge([alpha] * 3), scale=1 / 255)
    if tint.max() > alpha.max() / 3:
        return _on_paper(np.asarray(255 - tint, np.uint8), np.full(3, 255, np.uint8))
    return _without_strays(alpha[..., 0] - alpha.min())


def _on_paper(colours: Grid, paper: Grid) -> Grid:
    photographed = ink_on_paper(colours, paper)
    return _without_strays(distance_from(colours, paper)) if photographed is None else photographed


def _border(pixels: Grid) -> Grid:
    """The frame's pixels, and a sample of the rest: ink may run all along the frame."""
    step = max(1, min(pixels.shape[:2]) // 32)
    parts = [pixels[0, ::step], pixels[-1, ::step], pixels[::step, 0], pixels[::step, -1]]
    return np.concatenate([*parts, pixels[:: 2 * step, :: 2 * step].reshape(-1, 3)])


def _centre_lines(ink: Grid, side: int) -> Grid:
    radius = side * _SOLID_RADIUS
    core = cv2.distanceTransform(ink, cv2.DIST_L2, 3) > radius
    if core.any():
        solid = (cv2.distanceTransform((~core).astype(np.uint8), cv2.DIST_L2, 3) <= 3 * radius) & (ink > 0)
        ink = (ink & ~(solid & (cv2.erode(ink, np.ones((3, 3), np.uint8)) > 0))).astype(np.uint8)
    return _thinned(ink)


def _removable(first_pass: bool) -> Grid:
    """Zhang and Suen's thinning rule, for each arrangement of a pixel's eight neighbours."""
    around = (np.arange(256)[:, None] >> np.arange(8)) & 1
    north, east, south, west = around[:, ::2].T
    crossings = (np.roll(around, -1, axis=1) > around).sum(axis=1)
    guarded = east * south * (north | west) if first_pass else north * west * (east | south)
    count = around.sum(axis=1)
    return np.asarray((count >= 3) & (count <= 6) & (crossings == 1) & (guarded == 0), np.uint8)


_PASSES = (_removable(True), _removable(False))


def _thinned(ink: Grid) -> Grid:
    while True:
        before = cv2.countNonZero(ink)
        for removable in _PASSES:
            around = cv2.filter2D(ink, -1, _NEIGHBOUR_BITS, borderType=cv2.BORDER_CONSTANT)
            ink = np.asarray(cv2.subtract(ink, cv2.LUT(around, removable)), np.uint8)
        if cv2.countNonZero(ink) == before:
            return ink
