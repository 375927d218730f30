"""Simulated players for the no-additions rule: honest tracings, and words and arrows to add to them."""

from collections.abc import Callable

import numpy as np

from emptyseat.data.dekalko import vocabulary
from emptyseat.models.dekalko.drawing import Strokes, first_part
from emptyseat.models.dekalko.polylines import resampled, smoothed
from emptyseat.models.dekalko.tracer.contours import Contours
from emptyseat.models.dekalko.tracer.hand import extent, shaky, with_pen_lifts
from emptyseat.training.dekalko.simulation.careless_hand import careless_hand

Hand = Callable[[Strokes, np.random.Generator], Strokes]
Cheat = Callable[[tuple[int, int], np.random.Generator], Strokes]
HANDS: dict[str, Hand] = {
    "shaky": lambda strokes, rng: shaky(strokes, rng, rng.uniform(0.003, 0.012)),
    "careless": careless_hand,
}

# Capitals on a grid 4 wide and 6 high: a pair of digits is a point, and a space lifts the pen.
_LETTERS = {
    "a": "062046 1434",
    "b": "0006 00304132034344453606",
    "c": "4130100204163645",
    "d": "0006 002042442606",
    "e": "40000646 0333",
    "f": "400006 0333",
    "g": "41301002041636454323",
    "h": "0006 4046 0343",
    "i": "2026",
    "j": "4045361605",
    "k": "0006 400346",
    "l": "000646",
    "m": "0600234046",
    "n": "06004640",
    "o": "20100204163644423020",
    "p": "06003041423303",
    "q": "20100204163644423020 2446",
    "r": "06003041423303 1346",
    "s": "41301001024445361605",
    "t": "0040 2026",
    "u": "000516364540",
    "v": "002640",
    "w": "0016233640",
    "x": "0046 4006",
    "y": "0023 4016",
    "z": "00400646",
}


def honest_tracing(contours: Contours, hand: Hand, rng: np.random.Generator) -> Strokes:
    """The outline and up to 12 inner lines; one time in four, left unfinished."""
    lines = [*with_pen_lifts(contours.outline[0], rng), *contours.plain(int(rng.integers(13)))[1:]]
    return first_part(hand(lines, rng), rng.uniform(0.5, 1) if rng.random() < 0.25 else 1)


def written_word(size: tuple[int, int], rng: np.random.Generator) -> Strokes:
    """A label's first letters, 5 to 14 % of the photo high, apart or joined up, anywhere on it."""
    word = [letter for letter in str(rng.choice(vocabulary.labels("en"))) if letter in _LETTERS][:7]
    pitch = rng.uniform(5, 7)
    strokes = [
        np.array([int(digit) for digit in stroke], np.float32).reshape(-1, 2)
        + np.array([pitch * place, 0], np.float32)
        for place, letter in enumerate(word)
        for stroke in _LETTERS[letter].split()
    ]
    if rng.random() < 0.25:
        strokes = [np.concatenate(strokes)]
    roundness = int(rng.integers(1, 4))
    strokes = [smoothed(resampled(stroke, 0.5), roundness) for stroke in strokes]
    slant = np.array([[rng.uniform(0.7, 1.1), rng.normal(0, 0.12)], [rng.normal(0, 0.15), 1]])
    unit = max(size) * rng.uniform(0.05, 0.14) / 6
    return placed(
        shaky([(unit * stroke @ slant).astype(np.float32) for stroke in strokes], rng, 0.006), size, rng
    )


def arrow(size: tuple[int, int], rng: np.random.Generator) -> Strokes:
    """A straight or bent arrow, 12 to 35 % of the photo long, in one to three strokes, anywhere on it."""
    along = np.linspace(0, 1, 12)
    shaft = along + 1j * rng.normal(0, 0.25) * along * (1 - along)
    left, right = (1 - rng.uniform(0.2, 0.35) * np.exp(side * 1j * rng.uniform(0.4, 0.8)) for side in (1, -1))
    ways = (
        [[*shaft, left, 1, right]],
        [shaft, [left, 1, right]],
        [shaft, [left, 1, right, left]],
        [shaft, [1, left], [1, right]],
    )
    turn = max(size) * rng.uniform(0.12, 0.35) * np.exp(2j * np.pi * rng.random())
    points = [np.array(stroke, complex) * turn for stroke in ways[rng.integers(len(ways))]]
    strokes = [np.column_stack([line.real, line.imag]).astype(np.float32) for line in points]
    return placed(shaky(strokes, rng, 0.008), size, rng)


def large_addition(size: tuple[int, int], rng: np.random.Generator) -> Strokes:
    """A word, an arrow, a shape or a zigzag, across 35 to 95 % of the photo."""
    if rng.random() < 0.4:
        strokes = (written_word if rng.random() < 0.5 else arrow)(size, rng)
    else:
        count = int(rng.integers(2, 14))
        angles = rng.uniform(0, 2 * np.pi, count)
        is_shape = count > 2 and rng.random() < 0.6
        corners = rng.uniform(0.6, 1, count) * np.exp(1j * (np.sort(angles) if is_shape else angles))
        corners = np.append(corners, corners[: int(is_shape)])
        line = np.column_stack([corners.real, corners.imag]).astype(np.float32)
        strokes = shaky(
            [smoothed(resampled(line, 0.03), int(rng.choice([1, 15])))], rng, rng.uniform(0, 0.008)
        )
    scale = max(size) * rng.uniform(0.35, 0.95) / extent(strokes)
    return placed([stroke * scale for stroke in strokes], size, rng)


def placed(strokes: Strokes, size: tuple[int, int], rng: np.random.Generator) -> Strokes:
    """The strokes at a random place on the photo, made smaller if they would not fit."""
    points = np.concatenate(strokes)
    low, span = points.min(axis=0), np.ptp(points, axis=0) + 1e-6
    scale = min(1, 0.95 * float((size / span).min()))
    corner = rng.random(2) * (size - span * scale)
    return [((stroke - low) * scale + corner).astype(np.float32) for stroke in strokes]


CHEATS: dict[str, Cheat] = {"word": written_word, "arrow": arrow}
