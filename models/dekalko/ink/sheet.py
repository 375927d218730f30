"""Finds the sheet in a photo, and evens out its light."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Grid: TypeAlias = NDArray[np.uint8]
Mask: TypeAlias = NDArray[np.bool_]
Corners: TypeAlias = NDArray[np.float32]  # four (x, y) rows, in order round the shape

_WIDEST_PEN = 1 / 42  # of the picture's longer side
_COARSE = 4  # regions are found at a quarter of the size
_STEP = 0.07  # a jump in the log of the light that parts two regions
# A shadow keeps the paper's tint and some of its light. Both are differences of logs.
_SHADOW_TINT = 0.18
_SHADOW_DEPTH = 1.5


@dataclass(frozen=True)
class Sheet:
    darkness: Grid  # the share of the light that each pixel's red, green and blue have lost, out of 255
    inside: Mask
    legible: Mask  # inside, and not on a shadow's edge, which hides a line
    corners: Corners | None  # known when the whole sheet is in the picture


def find_sheet(colours: Grid) -> Sheet:
    height, width = colours.shape[:2]
    smooth = cv2.GaussianBlur(colours, (3, 3), 0.6)
    pen = round(max(height, width) * _WIDEST_PEN) | 1
    # A closing wipes out lines and keeps steps, such as a shadow's edge: what is left is the lit paper.
    # The picture is continued past its edge, or a sliver of desk there would pass for a line.
    padded = cv2.copyMakeBorder(smooth, pen, pen, pen, pen, cv2.BORDER_REPLICATE)
    light = cv2.morphologyEx(padded, cv2.MORPH_CLOSE, np.ones((pen, pen), np.uint8))[pen:-pen, pen:-pen]
    lost = cv2.subtract(light, smooth)
    dimmest = max(48, float(np.percentile(light[::8, ::8], 90)) / 2)  # or noise would be ink in dark places
    darkness = np.asarray(cv2.divide(lost, cv2.max(light, (dimmest,) * 4), scale=255), np.uint8)

    coarse = (width // _COARSE, height // _COARSE)
    coarse_light = np.asarray(cv2.resize(light, coarse), np.uint8)
    grain = np.asarray(cv2.resize(lost[..., 1], coarse, interpolation=cv2.INTER_NEAREST), np.uint8)
    logs = np.log(cv2.medianBlur(coarse_light, 3).astype(np.float32) + 8)
    steps = strongest_colour(cv2.morphologyEx(logs, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)))
    paper = _paper(logs, steps < _STEP, grain)
    filled = _filled_shapes(coarse_light, paper)
    if filled.any():
        darkness[_enlarged(filled, width, height)] = 255
    enlarged = _enlarged(paper, width, height).astype(np.uint8)
    inside = cv2.erode(enlarged, np.ones((9, 9), np.uint8), borderValue=(0,)) > 0
    near_filled = cv2.dilate(filled.astype(np.uint8), np.ones((5, 5), np.uint8)) > 0
    legible = inside & _enlarged((steps < 2 * _STEP) | near_filled, width, height)
    left, top, across, down = cv2.boundingRect(enlarged)
    box = np.s_[top : top + down, left : left + across]
    corners = corners_of(paper)
    if corners is None or corners.min() < 2 or (corners.max(axis=0) > np.array(coarse) - 3).any():
        return Sheet(darkness[box], inside[box], legible[box], None)
    return Sheet(
        darkness[box], inside[box], legible[box], (corners * _COARSE - (left, top)).astype(np.float32)
    )


def strongest_colour(colours: cv2.typing.MatLike) -> NDArray[Any]:
    red, green, blue = cv2.split(colours)
    return np.asarray(cv2.max(cv2.max(red, green), blue))


def corners_of(shape: Mask) -> Corners | None:
    """The corners of the shape's convex hull, if that is a quadrilateral."""
    if not shape.any():
        return None
    hull = _hull(shape)
    corners = cv2.approxPolyDP(hull, 0.02 * cv2.arcLength(hull, closed=True), closed=True)
    if len(corners) != 4 or cv2.contourArea(corners) <= 0.95 * cv2.contourArea(hull):
        return None
    return np.asarray(corners[:, 0], np.float32)


def seen_from_above(ink: Grid, corners: Corners) -> Grid:
    """The sheet as a rectangle, turned no more than it takes to be level."""
    x, y = (corners - corners.mean(axis=0)).T
    corners = corners[np.argsort(np.arctan2(y, x))]
    sides = np.roll(corners, -1, axis=0) - corners
    lengths = np.hypot(*sides.T)
    first = -int(np.argmax(sides[:, 0] / lengths))
    top, right, bottom, left = np.roll(lengths, first)
    width, height = round((top + bottom) / 2), round((left + right) / 2)
    level = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    warp = cv2.getPerspectiveTransform(np.roll(corners, first, axis=0), level)
    return np.asarray(cv2.warpPerspective(ink, warp, (width, height)), np.uint8)


def _paper(logs: NDArray[np.float32], even: Mask, grain: Grid) -> Mask:
    """The bright region in the middle, with those that look like the same paper in a shadow."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(even.astype(np.uint8), connectivity=4)
    regions = [labels == n for n in np.flatnonzero(stats[:, cv2.CC_STAT_AREA] > 0.01 * even.size) if n]
    if not regions:
        return np.ones_like(even)
    central = np.outer(np.hanning(even.shape[0]), np.hanning(even.shape[1])) ** 2
    weight = central * np.exp(2 * logs[..., 1])
    main = max(regions, key=lambda region: weight[region].sum())
    colour, roughness = logs[main].mean(axis=0), np.percentile(grain[main], 70)
    large = [region for region in regions if region.mean() > 0.06]
    paper = main.copy()
    for region in (region for region in regions if region is not main):
        change = colour - logs[region].mean(axis=0)
        hull = _filled_hull(region)
        if (
            np.ptp(change) < _SHADOW_TINT
            and change.mean() < _SHADOW_DEPTH
            and np.percentile(grain[region], 70) <= 1.3 * roughness + 2
            and not any(hull[other].mean() > 0.8 for other in large if other is not region)  # a desk
        ):
            paper |= region
    return _filled_hull(paper)


def _filled_shapes(light: Grid, paper: Mask) -> Mask:
    """Ink wider than a pen. It is darker than a shadow, which also comes in from the sheet's edge."""
    darkest = np.minimum.reduce(cv2.split(light))
    level = np.percentile(darkest[paper], 75)
    count, labels = cv2.connectedComponents((darkest < 0.6 * level).astype(np.uint8))
    inner = cv2.erode(paper.astype(np.uint8), np.ones((5, 5), np.uint8), borderValue=(0,)) > 0
    deep = darkest < 0.33 * level
    is_ink = np.bincount(labels[deep], minlength=count) > 0.4 * np.bincount(labels.ravel())
    is_ink[labels[~inner]] = is_ink[0] = False
    return np.asarray(is_ink[labels])


def _hull(shape: Mask) -> NDArray[np.int32]:
    outlines = cv2.findContours(shape.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return np.asarray(cv2.convexHull(np.concatenate(outlines)), np.int32)


def _filled_hull(shape: Mask) -> Mask:
    return np.asarray(cv2.fillConvexPoly(np.zeros(shape.shape, np.uint8), _hull(shape), (1,)) > 0)


def _enlarged(mask: Mask, width: int, height: int) -> Mask:
    return np.asarray(cv2.resize(mask.astype(np.uint8) * 255, (width, height)) > 127)
