"""A careless hand for tests, on purpose unlike the `shaky` one that the guesser trains on."""

import numpy as np

from emptyseat.models.dekalko.drawing import Strokes
from emptyseat.models.dekalko.polylines import Line, resampled, smoothed
from emptyseat.models.dekalko.tracer.hand import extent

POINTS_ACROSS = 100  # so one point stands for 1 % of the drawing's size


def careless_hand(strokes: Strokes, rng: np.random.Generator) -> Strokes:
    """The strokes with cut corners, gaps, overshoot, and some stretches drawn twice."""
    size = extent(strokes)
    if size == 0:
        return list(strokes)
    drawn: Strokes = []
    for stroke in strokes:
        line = smoothed(resampled(stroke, size / POINTS_ACROSS), int(rng.integers(3, 7)))
        for piece in _with_gaps(line, rng):
            drawn.append(_astray(_overshot(piece, rng), size, rng))
            if len(piece) > 12 and rng.random() < 0.15:
                start = int(rng.integers(len(piece) // 2))
                drawn.append(_astray(piece[start : start + len(piece) // 2][::-1], size, rng))
    return drawn


def _with_gaps(line: Line, rng: np.random.Generator) -> Strokes:
    pieces, start = [], 0
    while start < len(line) - 1:
        end = start + int(rng.integers(30, 130))
        pieces.append(line[start:end])
        start = end + int(rng.integers(0, 4))
    return pieces


def _overshot(line: Line, rng: np.random.Generator) -> Line:
    beyond = line[-1] + (line[-1] - line[-2]) * rng.uniform(0, min(3, len(line) / 5))
    return np.vstack([line, beyond]).astype(np.float32)


def _astray(line: Line, size: float, rng: np.random.Generator) -> Line:
    """The pen lands beside the line, and swings slowly about it."""
    swing = np.sin(np.arange(len(line))[:, None] / rng.uniform(4, 12, 2) + rng.uniform(0, 2 * np.pi, 2))
    return np.asarray(line + size * (rng.normal(0, 0.005, 2) + rng.uniform(0.002, 0.008) * swing), np.float32)
