"""What a hand does to a line."""

import numpy as np

from emptyseat.engine.errors import LimitError
from emptyseat.models.dekalko.drawing import Strokes, length
from emptyseat.models.dekalko.polylines import Line, is_closed, line_length, resampled

POINTS_ACROSS = 70
_LONGEST = 60  # times its size: a hand then makes under half of the points that a tracing may hold


def extent(strokes: Strokes) -> float:
    """The longer side of the box round a drawing."""
    return float(np.ptp(np.concatenate(strokes), axis=0).max()) if strokes else 0.0


def check_length(strokes: Strokes) -> None:
    if length(strokes) > _LONGEST * extent(strokes):
        raise LimitError("tracing_too_long", "This tracing is too long for a bot to draw. Use fewer lines.")


def shaky(strokes: Strokes, rng: np.random.Generator, shake: float = 0.005) -> Strokes:
    """The strokes with a slow drift and a quicker tremor. `shake` is a share of the drawing's size."""
    size = extent(strokes)
    if size == 0:
        return list(strokes)
    lines = [resampled(stroke, size / POINTS_ACROSS) for stroke in strokes]
    # Each stroke starts further on in the noise, so that it does not begin with the last one's error.
    starts = np.cumsum([0] + [len(line) + 16 for line in lines])
    clock = np.arange(starts[-1])
    error = np.zeros((len(clock), 2), np.float32)
    for period, share in ((14, 1.1), (4, 0.4)):
        knots = rng.normal(0, share * shake * size, (len(clock) // period + 2, 2))
        knot, phase = clock // period, (clock % period / period)[:, None]
        error += knots[knot] + (knots[knot + 1] - knots[knot]) * phase * phase * (3 - 2 * phase)
    return [line + error[start : start + len(line)] for line, start in zip(lines, starts, strict=False)]


def with_pen_lifts(loop: Line, rng: np.random.Generator) -> Strokes:
    """A closed outline as people draw it: either way round, in a few strokes that end at its corners."""
    if not is_closed(loop) or line_length(loop) == 0:
        return [loop]
    corners = loop[:-1][:: rng.choice([-1, 1])]
    arriving = corners - np.roll(corners, 1, axis=0)
    leaving = np.roll(arriving, -1, axis=0)
    lengths = np.hypot(*arriving.T) + 1e-6
    sharpness = 1.01 - (arriving * leaving).sum(axis=1) / (lengths * np.roll(lengths, -1))
    parts = int(rng.integers(2, 5))
    part = ((lengths.cumsum() / lengths.sum() + rng.random()) * parts).astype(int) % parts
    appeal = sharpness * rng.uniform(0.2, 1, len(corners))
    lifts = sorted(int(np.where(part == number, appeal, -1).argmax()) for number in np.unique(part))
    twice = np.concatenate([corners, corners])
    ends = [*lifts[1:], lifts[0] + len(corners)]
    strokes = [twice[start : end + 1] for start, end in zip(lifts, ends, strict=True)]
    first = int(rng.integers(len(strokes)))
    return [*strokes[first:], *strokes[:first]]
