"""A drawing as strokes: reading, measuring and cutting it."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from emptyseat.engine.errors import InputError, LimitError
from emptyseat.engine.yielding import giving_way

Stroke: TypeAlias = NDArray[np.float32]  # one (x, y) row a point
Strokes: TypeAlias = list[Stroke]
Drawing: TypeAlias = Strokes | Image.Image
Layout: TypeAlias = list[list[list[float]]]  # Quick, Draw!: [[xs, ys], ...]

MAX_STROKES = 2_000
MAX_POINTS = 50_000
MAX_COORDINATE = 1e9


def read_strokes(layout: Sequence[Any]) -> Strokes:
    """Strokes from Quick, Draw!'s layout. Times, as in its raw files, and empty strokes are left out."""
    numbered = giving_way(enumerate(checked_rows(layout), 1))
    strokes = [_points(xs, ys, number) for number, (xs, ys) in numbered if xs]
    if not strokes:
        raise InputError("no_strokes", "The drawing has no strokes.")
    return strokes


def checked_rows(layout: Sequence[Any]) -> list[tuple[Sequence[Any], Sequence[Any]]]:
    """Each stroke's x and y values. It is quick, since it checks only the layout's shape and size."""
    if not isinstance(layout, list | tuple):
        raise InputError("bad_strokes", "Strokes must be a list: [[[x0, x1, …], [y0, y1, …]], …].")
    if len(layout) > MAX_STROKES:
        raise LimitError("too_many_strokes", f"A drawing has at most {MAX_STROKES:,} strokes.")
    rows = [_coordinates(stroke, number) for number, stroke in enumerate(layout, 1)]
    if sum(len(xs) for xs, _ in rows) > MAX_POINTS:
        raise LimitError("too_many_points", f"A drawing has at most {MAX_POINTS:,} points.")
    return rows


def _coordinates(stroke: Any, number: int) -> tuple[Sequence[Any], Sequence[Any]]:
    rows = stroke if isinstance(stroke, list | tuple) else ()
    if len(rows) not in (2, 3) or not all(isinstance(row, list | tuple) for row in rows):
        raise InputError("bad_strokes", f"Stroke {number} is not of the form [[x0, x1, …], [y0, y1, …]].")
    if len(rows[0]) != len(rows[1]):
        raise InputError("bad_strokes", f"Stroke {number} has {len(rows[0])} x and {len(rows[1])} y values.")
    return rows[0], rows[1]


def _points(xs: Sequence[Any], ys: Sequence[Any], number: int) -> Stroke:
    try:
        points = np.array([xs, ys], np.float64).T
    except (TypeError, ValueError, OverflowError):
        points = np.full((1, 2), np.nan)
    if points.ndim != 2 or not np.isfinite(points).all():
        raise InputError("bad_strokes", f"Stroke {number} has a coordinate that is not a finite number.")
    if np.abs(points).max() > MAX_COORDINATE:
        raise LimitError("coordinate_too_large", f"Stroke {number} has a coordinate past {MAX_COORDINATE:g}.")
    return np.ascontiguousarray(points, np.float32)


def to_layout(strokes: Strokes) -> Layout:
    return [stroke.T.astype(np.float64).round(1).tolist() for stroke in strokes]


def _steps(stroke: Stroke) -> NDArray[np.float32]:
    steps: NDArray[np.float32] = np.hypot(*(stroke[1:] - stroke[:-1]).T)
    return steps


def length(strokes: Strokes) -> float:
    """How far the pen travels on the paper."""
    return float(sum(_steps(stroke).sum() for stroke in strokes))


def first_part(strokes: Strokes, share: float) -> Strokes:
    """The drawing as it stood when `share` of its length was drawn."""
    if share >= 1:
        return list(strokes)
    left = max(share, 0) * length(strokes)
    drawn: Strokes = []
    for stroke in strokes:
        reached = np.concatenate([[0], _steps(stroke).cumsum()])
        if reached[-1] > left:
            tip = [np.interp(left, reached, axis) for axis in stroke.T]
            return [*drawn, np.vstack([stroke[reached < left], tip]).astype(np.float32)]
        drawn.append(stroke)
        left -= reached[-1]
    return drawn
