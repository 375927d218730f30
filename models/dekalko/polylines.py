"""Small geometry on one line: an array of points, x then y."""

import cv2
import numpy as np
from numpy.typing import NDArray

Line = NDArray[np.float32]


def distances_along(line: Line) -> NDArray[np.float32]:
    """How far the pen has travelled at each point."""
    steps = line[1:] - line[:-1]
    along = np.zeros(len(line), np.float32)
    np.cumsum(np.hypot(steps[:, 0], steps[:, 1]), out=along[1:])
    return along


def line_length(line: Line) -> float:
    return float(distances_along(line)[-1])


def is_closed(line: Line) -> bool:
    return len(line) > 3 and bool((line[0] == line[-1]).all())


def resampled(line: Line, step: float) -> Line:
    """The same line, with evenly spaced points at most `step` apart."""
    along = distances_along(line)
    stops = np.linspace(0, along[-1], int(along[-1] / step) + 2, dtype=np.float32)
    points = np.empty((len(stops), 2), np.float32)
    points[:, 0] = np.interp(stops, along, line[:, 0])
    points[:, 1] = np.interp(stops, along, line[:, 1])
    return points


def smoothed(line: Line, reach: int) -> Line:
    """A weighted mean over `reach` points each way. Open lines keep their ends, and loops stay shut."""
    if len(line) <= 2 * reach + 1:
        return line
    if is_closed(line):
        before, after = line[-reach - 1 : -1], line[1 : reach + 1]
    else:
        before, after = 2 * line[0] - line[reach:0:-1], 2 * line[-1] - line[-2 : -reach - 2 : -1]
    padded = np.concatenate([before, line, after])
    blurred = np.asarray(cv2.GaussianBlur(padded, (1, 2 * reach + 1), 0), np.float32)[reach:-reach]
    blurred[-1] = blurred[0] if is_closed(line) else line[-1]
    return blurred


def simplified(line: Line, tolerance: float) -> Line:
    """The fewest points that stay within `tolerance` of the line."""
    if not is_closed(line):
        return np.asarray(cv2.approxPolyDP(line, tolerance, False), np.float32).reshape(-1, 2)
    corners = np.asarray(cv2.approxPolyDP(line[:-1], tolerance, True), np.float32).reshape(-1, 2)
    return np.concatenate([corners, corners[:1]])


def runs(flags: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """The start and the end of each unbroken run of true flags."""
    padded = np.zeros(len(flags) + 2, np.bool_)
    padded[1:-1] = flags
    changes = np.flatnonzero(padded[1:] != padded[:-1]).tolist()
    return list(zip(changes[::2], changes[1::2], strict=True))
