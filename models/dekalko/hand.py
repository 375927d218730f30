"""What a hand does to a line."""

import numpy as np

from emptyseat.models.dekalko.drawing import Strokes
from emptyseat.models.dekalko.polylines import resampled

POINTS_ACROSS = 70


def extent(strokes: Strokes) -> float:
    """The longer side of the box round a drawing."""
    return float(np.ptp(np.concatenate(strokes), axis=0).max()) if strokes else 0.0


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
