"""The many ways in which one thing may be drawn."""

import numpy as np

from emptyseat.models.dekalko.drawing import Stroke, Strokes, first_part
from emptyseat.models.dekalko.polylines import is_closed, resampled
from emptyseat.models.dekalko.tracer.contours import Contours
from emptyseat.models.dekalko.tracer.hand import extent, shaky


def varied_doodle(strokes: Strokes, rng: np.random.Generator) -> Strokes:
    if rng.random() < 0.08:
        strokes = first_part(strokes, rng.uniform(0.5, 1))
    return _bent(strokes, rng, turn=0.1, warp=0.01)


def varied_tracing(contours: Contours, rng: np.random.Generator) -> Strokes:
    """Some of the lines, at times unfinished, by a hand that shakes and leaves gaps."""
    inner = [line for line in contours.inner[: rng.choice([0, 3, 6, 8, 12, 20])] if rng.random() < 0.85]
    strokes = [_started_anywhere(line, rng) for line in contours.outline]
    if rng.random() < 0.1:
        strokes, inner = first_part(strokes, rng.uniform(0.55, 0.97)), []
    elif rng.random() < 0.2:
        strokes = _with_gaps(strokes, rng)
    strokes = [*strokes, *inner]
    if rng.random() < 0.6:
        strokes = shaky(strokes, rng, rng.uniform(0.001, 0.008))
    # A thing may lie at any angle in a photo.
    return _bent(strokes, rng, turn=1.0 if rng.random() < 0.15 else 0.18, warp=rng.uniform(0, 0.04))


def scribble(rng: np.random.Generator) -> Strokes:
    """Lines that show nothing."""
    strokes = []
    for _ in range(rng.integers(1, 7)):
        steps = rng.integers(6, 60)
        heading = rng.uniform(0, 7) + rng.normal(rng.normal(0, 0.3), rng.uniform(0.3, 1.8), steps).cumsum()
        moves = np.column_stack([np.cos(heading), np.sin(heading)]) * rng.uniform(0.03, 0.25)
        line = rng.random((steps // 3, 2)) if rng.random() < 0.25 else rng.random(2) + moves.cumsum(axis=0)
        strokes.append(line.astype(np.float32))
    return strokes


def _started_anywhere(line: Stroke, rng: np.random.Generator) -> Stroke:
    if len(line) < 4 or not is_closed(line):
        return line
    start = rng.integers(len(line) - 1)
    return np.vstack([line[start:-1], line[: start + 1]])


def _with_gaps(strokes: Strokes, rng: np.random.Generator) -> Strokes:
    size = extent(strokes) or 1.0
    line = resampled(strokes[0], size / 60)
    cuts = np.sort(rng.integers(0, len(line), rng.integers(1, 5)))
    pieces = [piece[rng.integers(1, 8) :] for piece in np.split(line, cuts)]
    return [*(piece for piece in pieces if len(piece)), *strokes[1:]] or strokes


def _bent(strokes: Strokes, rng: np.random.Generator, turn: float, warp: float) -> Strokes:
    """Mirrored, turned, stretched, seen at a slant and gently warped."""
    points = np.concatenate(strokes)
    low, high = points.min(axis=0), points.max(axis=0)
    points = (points - (low + high) / 2) / (float((high - low).max()) or 1)
    waves = np.sin(points @ rng.normal(0, 4, (2, 3)) + rng.uniform(0, 7, 3))
    points = points + waves @ rng.normal(0, warp, (3, 2))
    points = points / (1 + points @ rng.normal(0, 5 * warp, 2).clip(-0.5, 0.5))[:, None]
    angle = rng.normal(0, turn)
    rotation = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    stretch = np.array([[rng.choice([-1, 1]) * np.exp(rng.normal(0, 0.1)), 0], [rng.normal(0, 0.06), 1]])
    ends = np.cumsum([len(stroke) for stroke in strokes])
    return np.split((points @ stretch @ rotation).astype(np.float32), ends[:-1])
