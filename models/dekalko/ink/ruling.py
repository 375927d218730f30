"""Finds a sheet's printed lines: straight, meeting at one vanishing point, and longer than a hand's."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from emptyseat.models.dekalko.ink.sheet import Grid, Mask, strongest_colour

_STRIPS = 24  # a line is followed from strip to strip, and may bend by a pixel at each
_SAMPLES = 7  # columns read in each strip
_FAINTEST = 7
_LEAST_LINES = 8
_MANY_LINES = 12
_VOTERS = 4_000
_UNKNOWN = 255  # off the sheet, where any line may go on


@dataclass(frozen=True)
class Ruling:
    darkness: Grid
    is_ruled: bool  # otherwise these are a few lines from edge to edge: a margin, a fold, a sheet's side


def find_ruling(darkness: Grid, legible: Mask, shortest: float) -> Ruling:
    """`shortest` is the least share of the picture that ruled lines cross."""
    rows = _Family(darkness, legible)
    columns = _Family(
        np.asarray(cv2.transpose(darkness), np.uint8), cv2.transpose(legible.astype(np.uint8)) > 0
    )
    spans = [family.ruled_span(shortest) for family in (rows, columns)]
    lone_span = min(_STRIPS - 2, max(spans) + 2) if any(spans) else _STRIPS - 2
    across = rows.printed(spans[0] or lone_span, with_background=True)
    down = columns.printed(spans[1] or lone_span, with_background=False)
    return Ruling(np.asarray(cv2.add(across, cv2.transpose(down)), np.uint8), any(spans))


class _Family:
    """The lines that run more across than down. The one at `row` in the middle has `slope + fan * row`."""

    def __init__(self, darkness: Grid, legible: Mask) -> None:
        self._height, self._width = legible.shape
        known = cv2.copyTo(
            np.minimum(darkness, _UNKNOWN - 1), legible.astype(np.uint8), np.full_like(darkness, _UNKNOWN)
        )
        self._slope, self._fan = _direction(strongest_colour(darkness) * legible)
        self._reach = self._height // 2 + round(abs(self._slope) * self._width / 2) + self._height // 8
        count = _STRIPS * _SAMPLES
        row, x = np.meshgrid(
            np.arange(-self._reach, self._reach),
            (np.arange(count) + 0.5) * self._width / count - self._width / 2,
            indexing="ij",
        )
        y = row + x * (self._slope + self._fan * row)
        places = np.dstack([x + self._width / 2, y + self._height / 2]).astype(np.float32)
        level = cv2.remap(
            known, places[..., 0], places[..., 1], cv2.INTER_LINEAR, borderValue=(_UNKNOWN,) * 3
        )
        samples = np.asarray(level, np.uint8).reshape(-1, _STRIPS, _SAMPLES, 3)
        self._strips = _median(list(samples.transpose(2, 0, 1, 3).copy()))

    def ruled_span(self, shortest: float) -> int:
        """How many strips a line must cross to be part of the ruling, or 0 if there is no ruling."""
        strips = strongest_colour(self._strips)
        spans = range(round(shortest * _STRIPS), _STRIPS + 1, 2)
        most = _count_lines(_lasting(strips, spans[0]), strips)
        if most < _LEAST_LINES * spans[0]:
            return 0
        usual = next(n for n in reversed(spans) if _count_lines(_lasting(strips, n), strips) >= 0.8 * most)
        # Lines that stop short of the edges could be a drawn grid, unless there are many.
        return round(0.8 * usual) if usual >= _STRIPS - 1 or most >= _MANY_LINES * usual else 0

    def printed(self, span: int, *, with_background: bool) -> Grid:
        """The darkness of the lines that cross `span` strips, and of the noise between them if asked."""
        lines = _lasting(self._strips, span)
        lines[lines == _UNKNOWN] = 0
        if not with_background:
            lines = np.asarray(
                cv2.morphologyEx(lines, cv2.MORPH_TOPHAT, np.ones((21, 1), np.uint8)), np.uint8
            )
        if lines.max() <= _FAINTEST:
            return np.zeros((self._height, self._width, 3), np.uint8)
        x = np.arange(self._width, dtype=np.float32)[None] - self._width / 2
        y = np.arange(self._height, dtype=np.float32)[:, None] - self._height / 2
        row = (y - x * self._slope) / (1 + x * self._fan) + self._reach
        strip = np.repeat((x / self._width + 0.5) * _STRIPS - 0.5, self._height, axis=0)
        wide = cv2.dilate(lines, np.ones((1, 3), np.uint8))
        return np.asarray(cv2.remap(wide, strip, row, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE), np.uint8)


def _lasting(strips: Grid, span: int) -> Grid:
    """A path opening: the darkness that each place shares with a path through `span` strips."""
    by_strip = np.ascontiguousarray(strips.swapaxes(0, 1))
    paths = by_strip
    for crossed in range(1, span):
        paths = np.minimum(_bent(paths[:-1]), by_strip[crossed:])
    lasting = np.zeros_like(by_strip)
    for start in reversed(range(span)):
        place = slice(start, start + len(paths))
        paths = np.minimum(paths, by_strip[place])
        lasting[place] = np.maximum(lasting[place], paths)
        paths = _bent(paths)
    return np.ascontiguousarray(lasting.swapaxes(0, 1))


def _bent(paths: Grid) -> Grid:
    reached = paths.copy()
    np.maximum(paths[:, 1:], paths[:, :-1], out=reached[:, 1:])
    np.maximum(reached[:, :-1], paths[:, 1:], out=reached[:, :-1])
    return reached


def _median(layers: list[Grid]) -> Grid:
    """By exchanges of whole layers, which is quicker than `np.median` on so few."""
    for last in range(len(layers) - 1, len(layers) // 2 - 1, -1):
        for n in range(last):
            layers[n : n + 2] = np.minimum(layers[n], layers[n + 1]), np.maximum(layers[n], layers[n + 1])
    return layers[len(layers) // 2]


def _count_lines(lasting: Grid, strips: Grid) -> int:
    """The lines of each strip, added up."""
    ridges = cv2.morphologyEx(lasting, cv2.MORPH_TOPHAT, np.ones((9, 1), np.uint8)) > _FAINTEST
    ridges &= cv2.dilate(strips, np.ones((5, 1), np.uint8)) < _UNKNOWN
    return int((ridges[1:] & ~ridges[:-1]).sum())


def _direction(darkness: Grid) -> tuple[float, float]:
    """The slope and fan that most of the picture's straight lines agree on."""
    height, width = darkness.shape
    along = cv2.blur(darkness, (5, 1)).astype(np.int16)
    peaks = (along[2:-2] >= along[1:-3]) & (along[2:-2] > along[3:-1])
    peaks &= along[2:-2] - np.maximum(along[:-4], along[4:]) > 3
    places = np.flatnonzero(peaks) + 2 * width
    voters = np.zeros(darkness.shape, np.uint8)
    voters.flat[np.random.default_rng(0).choice(places, min(len(places), _VOTERS), replace=False)] = 1
    found = cv2.HoughLinesWithAccumulator(
        voters, 2, np.pi / 360, 15, min_theta=np.pi / 4, max_theta=3 * np.pi / 4
    )
    if found is None or not found.size:  # by the version of OpenCV
        return 0, 0
    distance, angle, votes = found.reshape(-1, 3)[:40].T.astype(np.float64)
    slopes = -1 / np.tan(angle)
    rows = distance / np.sin(angle) + slopes * width / 2 - height / 2
    return _consensus(rows, slopes, votes**3, 0.5 / max(height, width))


def _consensus(
    rows: NDArray[np.float64], slopes: NDArray[np.float64], weights: NDArray[np.float64], widest_fan: float
) -> tuple[float, float]:
    fans = np.linspace(-widest_fan, widest_fan, 101)[:, None]
    middles = slopes - fans * rows  # a fan and a line give the slope in the middle of the picture
    agreement = np.exp(-(((middles[:, :, None] - middles[:, None]) / 0.012) ** 2)) @ weights
    agreement *= 1 - 0.05 * np.abs(fans) / widest_fan  # one line alone has no fan
    fan, line = np.unravel_index(agreement.argmax(), agreement.shape)
    return float(middles[fan, line]), float(fans[fan, 0])
