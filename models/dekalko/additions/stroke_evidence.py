"""For each stroke of a tracing, the measures that tell whether it follows something on the photo."""

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray
from PIL import Image

from emptyseat.models.dekalko.drawing import Strokes, length
from emptyseat.models.dekalko.pixels import Field, on_white, scaled
from emptyseat.models.dekalko.polylines import Line, line_length, resampled, smoothed
from emptyseat.models.dekalko.tracer.contours import cut_out_mask
from emptyseat.models.dekalko.tracer.subject import rough_subject

Evidence = NDArray[np.float32]  # one row a stroke

# Distances are in pixels of the working size.
WORKING_SIZE = 256
STEP = 2
MOST_POINTS = 10_000  # of one tracing, so that a sheet scribbled black is judged as quickly as any other
SPECK = 4
REACH = 6  # how far from its line an honest pen strays
ASIDE = np.arange(-3 * REACH, 3 * REACH + 1, 1.5, dtype=np.float32)
NEAR = np.abs(ASIDE) <= REACH
WINDOWS = (5, 15)  # points along the stroke over which an edge must keep its direction and its colours


class Backdrop:
    """A photo at the working size: its colours, and where its subject is."""

    def __init__(self, image: Image.Image) -> None:
        self.scale = WORKING_SIZE / max(image.size)
        rgb, alpha = scaled(on_white(image), self.scale), cut_out_mask(image)
        subject = rough_subject(rgb) if alpha is None else scaled(alpha, self.scale) / np.float32(alpha.max())
        lab = cv2.cvtColor(rgb, cv2.COLOR_RGB2Lab) * np.array([1, 1.8, 1.8], np.float32)
        self._layers = cv2.GaussianBlur(np.dstack([lab, subject]).astype(np.float32), (0, 0), 0.9)

    def is_speck(self, stroke: Line) -> bool:
        """A dot for an eye, or a slip of the finger: too small to follow a line, or to spell anything."""
        return len(stroke) == 0 or float(np.ptp(stroke, axis=0).max()) * self.scale < SPECK

    def evidence(self, strokes: Strokes) -> Evidence:
        """Each stroke's own measures, then those of the strokes drawn just before and after, close by.

        A letter or an arrow's head is too small to judge alone.
        """
        step = max(STEP, length(strokes) * self.scale / MOST_POINTS)
        lines = [resampled(stroke * np.float32(self.scale), step) for stroke in strokes]
        own = np.array([[*self._support(line), *_shape(line)] for line in lines], np.float32)
        closeness = _closeness(lines)
        company = closeness.sum(axis=1, keepdims=True)
        return np.hstack([own, (closeness @ own + 0.2 * own) / (company + 0.2), company]).astype(np.float32)

    def _support(self, line: Line) -> list[float]:
        """Is there an edge along the stroke, stronger than those beside it? Is it the subject's border?"""
        heading = np.gradient(smoothed(line, 2), axis=0)
        normal = heading[:, ::-1] * (1, -1) / (np.hypot(*heading.T)[:, None] + 1e-6)
        places = (line[:, None] + ASIDE[:, None] * normal[:, None]).astype(np.float32)
        # The photo, straightened along the stroke: an edge that the stroke follows is now a column.
        strip = cv2.remap(self._layers, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        across = cv2.Sobel(strip, cv2.CV_32F, 1, 0, ksize=1)
        along = _contrast(cv2.Sobel(strip, cv2.CV_32F, 0, 1, ksize=1))[:, NEAR].mean()
        measures = [np.log(along + 1), np.log(_contrast(across)[:, NEAR].mean() + 1)]
        for window in WINDOWS:
            steady = cv2.blur(across, (1, window))
            contrast = _contrast(steady)
            followed = np.sort(np.log(contrast[:, NEAR].max(axis=1) + 1))
            by_chance = np.log(contrast[:, : NEAR.sum() - 1].max(axis=1) + 1)
            by_chance += np.log(contrast[:, 1 - NEAR.sum() :].max(axis=1) + 1)
            border = np.abs(steady[:, NEAR, 3]).max(axis=1).mean() ** 0.5
            measures += [followed.mean(), followed[len(line) // 5], by_chance.mean() / 2, border]
        corner = np.array(self._layers.shape[1::-1])
        on_frame = (np.abs(np.minimum(line, corner - line).min(axis=1)) < REACH).mean()
        return [*measures, strip[:, NEAR, 3].mean(), on_frame]


def _contrast(change: MatLike) -> Field:
    return np.asarray(np.sqrt(change[..., 0] ** 2 + change[..., 1] ** 2 + change[..., 2] ** 2))


def _shape(line: Line) -> list[float]:
    """Size, straightness and sharp turns: the same support means less for a short or a straight stroke."""
    travelled = line_length(line) + 1
    chords = line[2:] - line[:-2]
    heading = np.arctan2(chords[:, 1], chords[:, 0])
    turns = np.abs((heading[2:] - heading[:-2] + np.pi) % (2 * np.pi) - np.pi)
    return [
        np.log(travelled + 4),
        float(np.hypot(*np.ptp(line, axis=0))) / travelled,
        float(np.hypot(*(line[-1] - line[0]))) / travelled,
        turns.sum() / travelled,
        turns.max(initial=0),
    ]


def _closeness(lines: Strokes) -> NDArray[np.float32]:
    sparse = [line[:: len(line) // 40 + 1] @ np.array([1, 1j]) for line in lines]
    closeness = np.zeros((len(lines), len(lines)), np.float32)
    for first, points in enumerate(sparse):
        for apart, others in enumerate(sparse[first + 1 : first + 4]):
            gap = np.abs(points[:, None] - others).min()
            closeness[first, first + 1 + apart] = np.exp(-gap / 10) * 0.7**apart
    return closeness + closeness.T
