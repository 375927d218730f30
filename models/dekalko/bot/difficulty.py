"""How a bot differs from another: its pen speed, its delay and its mistakes."""

import zlib
from dataclasses import astuple, dataclass, replace
from typing import Literal

import numpy as np

from emptyseat.engine.dekalko.view import DekalkoView
from emptyseat.models.bot import Level
from emptyseat.models.dekalko.drawing import Strokes

DekalkoLevel = Level | Literal["adaptive"]


@dataclass(frozen=True)
class Difficulty:
    pen_speed: float  # sheet units a second
    shake: float  # as a share of the drawing's size
    seeing: float  # seconds to recognise a clear drawing
    hesitation: float  # further seconds when quite unsure
    typing: float  # seconds a letter
    slips: float  # the share of drawings in which it overlooks its best guess
    memory: float  # how far it believes its deck memory, from 0 to 1


DIFFICULTIES: dict[Level, Difficulty] = {
    "easy": Difficulty(
        pen_speed=190, shake=0.006, seeing=4.6, hesitation=5, typing=0.5, slips=0.32, memory=0.7
    ),
    "medium": Difficulty(
        pen_speed=230, shake=0.0045, seeing=4.4, hesitation=5, typing=0.49, slips=0.3, memory=0.85
    ),
    "hard": Difficulty(
        pen_speed=340, shake=0.003, seeing=2.2, hesitation=4, typing=0.28, slips=0.08, memory=1
    ),
}
_GENTLEST = Difficulty(
    pen_speed=130, shake=0.006, seeing=10, hesitation=5, typing=0.9, slips=0.55, memory=0.7
)
FIRST_SKILL = 1 / 3
_SKILL_PER_POINT = 0.025
_LARGEST_CHANGE = 0.15  # from one game to the next


def at_skill(skill: float) -> Difficulty:
    """0 is gentler than `easy`, which is at 1/3; `medium` is at 2/3, and `hard` at 1."""
    steps = np.array([astuple(step) for step in (_GENTLEST, *DIFFICULTIES.values())])
    return Difficulty(*(float(np.interp(skill, np.linspace(0, 1, len(steps)), field)) for field in steps.T))


def usual_difficulty(level: DekalkoLevel, skill: float, view: DekalkoView) -> Difficulty:
    """An adaptive bot starts at `skill`, and after each round follows the best person's lead."""
    if level != "adaptive":
        return DIFFICULTIES[level]
    return at_skill(skill + _SKILL_PER_POINT * _lead(view))


def next_skill(skill: float, view: DekalkoView) -> float:
    """Where the next game starts, after this one."""
    change = np.clip(_SKILL_PER_POINT / 2 * _lead(view), -_LARGEST_CHANGE, _LARGEST_CHANGE)
    return round(float(np.clip(skill + change, 0, 1)), 3)


def _lead(view: DekalkoView) -> int:
    """The best person's, over the best bot."""
    bots = [points for seat, points in enumerate(view.scores) if seat in view.bots]
    people = [points for seat, points in enumerate(view.scores) if seat not in view.bots]
    return max(people) - max(bots) if people and bots else 0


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
        seeing=usual.seeing / voice_haste,
        slips=usual.slips * voice_haste,
    )
