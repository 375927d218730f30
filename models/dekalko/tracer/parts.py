"""The borders between a subject's parts, such as a wing or a wheel. Unlike edges, they skip shadows."""

import cv2
import numpy as np

from emptyseat.models.dekalko.pixels import Pixels
from emptyseat.models.dekalko.polylines import Line, runs
from emptyseat.models.dekalko.tracer.contours import CloseUp
from emptyseat.models.dekalko.tracer.segmenter import Place, Segments

_POINTS = 14
_LEAST_QUALITY = 1.0
# In pixels of the working size.
_SHORTEST = 20
_CLEARANCE = 6
_OVERRUN = 3  # so that a border reaches the line that it ends on


def part_borders(segments: Segments, mask: Pixels, close_up: CloseUp, most: int) -> list[Line]:
    """In the close-up's pixels, the surest first, and clear of the outline and of each other."""
    found = [segment for point in _spread_over(mask) for segment in segments.at(point)]
    taken = np.asarray(close_up.subject == 0, np.uint8)
    cv2.polylines(taken, [line.astype(np.int32) for line in close_up.outline], False, 1, 2 * _CLEARANCE - 1)
    lines: list[Line] = []
    for segment in sorted(found, key=lambda each: -each.quality):
        if segment.quality < _LEAST_QUALITY or len(lines) >= most:
            break
        part = close_up.cropped(segment.mask((mask.shape[1], mask.shape[0])))
        within = np.count_nonzero(part & close_up.subject)
        if 0.004 < within / np.count_nonzero(close_up.subject) < 0.75 and within > 0.8 * part.sum():
            new = _clear_stretches(part, taken)
            cv2.polylines(taken, [line.astype(np.int32) for line in new], False, 1, 2 * _CLEARANCE + 1)
            lines += new
    return lines[:most]


def _spread_over(mask: Pixels) -> list[Place]:
    """The middles of equal shares of the mask: bands from top to bottom, each cut from left to right."""
    inside = np.argwhere(mask)[:, ::-1] / mask.shape[::-1]
    width, height = np.ptp(inside, axis=0) + 1e-3
    bands = int(np.clip(round(np.sqrt(_POINTS * height / width)), 1, _POINTS))
    cells = (
        cell
        for band in np.array_split(inside, bands)
        for cell in np.array_split(band[band[:, 0].argsort(kind="stable")], round(_POINTS / bands))
    )
    middles = (cell[np.square(cell - cell.mean(axis=0)).sum(axis=1).argmin()] for cell in cells if len(cell))
    return [(float(x), float(y)) for x, y in middles]


def _clear_stretches(part: Pixels, taken: Pixels) -> list[Line]:
    borders, _ = cv2.findContours(part, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    border = np.asarray(max(borders, key=len), np.intp).reshape(-1, 2)
    clear = taken[border[:, 1], border[:, 0]] == 0
    if clear.all():
        return [np.concatenate([border, border[:1]]).astype(np.float32)] if len(border) >= _SHORTEST else []
    first = int(clear.argmin())
    line, clear = np.roll(border, -first, axis=0).astype(np.float32), np.roll(clear, -first)
    return [
        line[max(0, start - _OVERRUN) : end + _OVERRUN]
        for start, end in runs(clear)
        if end - start >= _SHORTEST
    ]
