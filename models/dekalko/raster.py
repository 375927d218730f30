"""The one rasteriser, shared by training and serving: any drawing, centred, scaled and in one pen."""

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from emptyseat.models.dekalko.drawing import Drawing
from emptyseat.models.dekalko.ink.pen_path import Grid, pen_path

PEN = 3
_OVERSAMPLING = 2
_MARGIN = 0.04
# Enclosed areas are shaded. A hand leaves gaps, so each (gap bridged, as a share of the side) adds a shade.
_SHADES = ((0.02, 45), (0.09, 35), (0.25, 20))


def ink_of(drawing: Drawing, size: int, *, pen: int = PEN) -> Grid:
    """A square of `size` pixels where 255 is ink. `pen` is the line's width in half pixels."""
    side = size * _OVERSAMPLING
    sheet = np.zeros((side, side), np.uint8)
    is_picture = isinstance(drawing, Image.Image)
    strokes = [np.argwhere(pen_path(drawing, side).T)] if isinstance(drawing, Image.Image) else drawing
    if any(len(stroke) for stroke in strokes):
        points = _fitted(np.concatenate(strokes), side)
        sheet[points[:, 1], points[:, 0]] = 255
        if not is_picture:
            ends = np.cumsum([len(stroke) for stroke in strokes])
            cv2.polylines(sheet, np.split(points, ends[:-1]), isClosed=False, color=(255,))
    inked = cv2.dilate(sheet, np.ones((pen, pen), np.uint8))
    return np.asarray(cv2.resize(inked, (size, size), interpolation=cv2.INTER_AREA), np.uint8)


def lines_on_white(drawing: Drawing, size: int, pen: int | None = None) -> Grid:
    return 255 - ink_of(drawing, size, pen=pen or max(PEN, size // 40))


def picture_of(drawing: Drawing, size: int) -> Image.Image:
    """Black lines on white, as a person or a web-trained model expects them."""
    return Image.fromarray(lines_on_white(drawing, size)).convert("RGB")


def shaded_lines(drawing: Drawing, size: int) -> Grid:
    return shaded(ink_of(drawing, size))


def shaded(ink: Grid) -> Grid:
    """What the sketch model sees: black lines on white, with enclosed areas in grey."""
    size = len(ink)
    border = round(size * _SHADES[-1][0] / 2) + 2
    paper = np.pad(ink < 96, border, constant_values=True).astype(np.uint8)
    from_ink = cv2.distanceTransform(paper, cv2.DIST_L2, 3)
    shade = np.zeros(paper.shape, np.uint8)
    for gap, darkness in _SHADES:
        radius = max(1.0, gap * size / 2)
        reached = (from_ink > radius).astype(np.uint8)
        cv2.floodFill(reached, None, (0, 0), (2,))
        from_outside = cv2.distanceTransform((reached != 2).astype(np.uint8), cv2.DIST_L2, 3)
        shade += (from_outside > radius + 0.5).astype(np.uint8) * np.uint8(darkness)
    fill = 255 - shade[border:-border, border:-border]
    return np.asarray(cv2.multiply(fill, 255 - ink, scale=1 / 255), np.uint8)


def _fitted(points: NDArray[np.generic], side: int) -> NDArray[np.int32]:
    """Pixel positions that centre the points and stretch them to the margins."""
    exact = points.astype(np.float64)
    low, high = exact.min(axis=0), exact.max(axis=0)
    scale = side * (1 - 2 * _MARGIN) / (float((high - low).max()) or 1)
    return np.asarray(((exact - (low + high) / 2) * scale + (side - 1) / 2).round(), np.int32)
