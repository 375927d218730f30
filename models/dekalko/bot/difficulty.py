"""How a bot differs from another: its pen speed, its delay and its mistakes."""

import zlib
from dataclasses import dataclass, replace

import numpy as np

from emptyseat.models.bot import Level
from emptyseat.models.dekalko.drawing import Strokes


@dataclass(frozen=True)
class Difficulty:
    pen_speed: float  # sheet units a second
    shake: float  # as a share of the drawing's size
    delay: float  # seconds to answer when sure
    hesitation: float  # further seconds to answer when quite unsure
    slips: float  # the share of drawings in which it overlooks its best guess
    memory: float  # how far it believes its deck memory, from 0 to 1


DIFFICULTIES: dict[Level, Difficulty] = {
    "easy": Difficulty(pen_speed=190, shake=0.006, delay=8.8, hesitation=6.0, slips=0.4, memory=0.7),
    "medium": Difficulty(pen_speed=250, shake=0.0045, delay=5.5, hesitation=6.0, slips=0.25, memory=0.85),
    "hard": Difficulty(pen_speed=380, shake=0.003, delay=2.0, hesitation=5.0, slips=0.04, memory=1.0),
}


def chance(seed: int, *occasion: int) -> np.random.Generator:
    """The same draws each time that a bot thinks one occasion over."""
    return np.random.default_rng([number % 2**64 for number in (seed, *occasion)])


def checksum(strokes: Strokes) -> int:
    """Part of an occasion, so that luck differs between drawings even under one seed and round."""
    return zlib.crc32(b"".join(stroke.tobytes() for stroke in strokes))


def difficulty_of(usual: Difficulty, seed: int, seat: int) -> Difficulty:
    """One bot's take on its level: a hasty bot is quicker, but shakier and more often wrong.

    Seed 0, which a caller who sends none gets, is the level itself.
    """
    if seed == 0:
        return usual
    pen_haste, voice_haste = np.exp(chance(seed, seat, 1).uniform(-0.2, 0.2, 2)).tolist()
    return replace(
        usual,
        pen_speed=usual.pen_speed * pen_haste,
        shake=usual.shake * pen_haste,
        delay=usual.delay / voice_haste,
        slips=usual.slips * voice_haste,
    )
