"""A bot's plan for its photo: the whole tracing, and the points where it could stop."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from emptyseat.engine.dekalko.moves import SHEET, Tracing
from emptyseat.models.dekalko.bot.difficulty import Difficulty, chance
from emptyseat.models.dekalko.bot.stopping import Stop
from emptyseat.models.dekalko.drawing import Strokes, first_part, length
from emptyseat.models.dekalko.tracer.card_study import Study
from emptyseat.models.dekalko.tracer.contours import Contours
from emptyseat.models.dekalko.tracer.hand import extent
from emptyseat.models.dekalko.tracer.tracing import outline_and_inner

LOOK_SECONDS = 1.5  # at the photo, before the first stroke
LIFT_SECONDS = 0.35
OUTLINE_STOPS = (0.25, 0.45, 0.65, 0.85)
INNER_STOPS = (0.0, 0.5, 1.0)
INNER_STOPS_FOR_PEOPLE = (0.3, 0.65, 1.0)


@dataclass(frozen=True)
class Sketch:
    strokes: Strokes  # in sheet units
    stops: tuple[Stop, ...]


@lru_cache(maxsize=1024)
def sketch_of(
    contours: Contours, study: Study, difficulty: Difficulty, for_people: bool, occasion: tuple[int, ...]
) -> Sketch:
    """People get the whole outline and some inner lines at least: they cannot name a fragment."""
    outline, inner = outline_and_inner(contours, study.helpful, chance(*occasion), difficulty.shake)
    strokes = in_sheet_units([*outline, *inner], contours.size)
    edge = length(outline) / (length([*outline, *inner]) or 1)
    chances = {} if for_people else {edge * part: study.chance_of_outline(part) for part in OUTLINE_STOPS}
    for part in INNER_STOPS_FOR_PEOPLE if for_people else INNER_STOPS:
        chances[1 - (1 - edge) * (1 - part)] = study.chance_with_inner(part)
    # A drawing that means little to the guesser may still mean something to others: more, as it grows.
    stops = tuple(
        Stop(share, seconds_to_draw(first_part(strokes, share), difficulty), 0.9 * sure + 0.1 * share**3)
        for share, sure in chances.items()
    )
    return Sketch(strokes, stops)


def seconds_to_draw(strokes: Strokes, difficulty: Difficulty) -> float:
    """A pen slows down on a small subject, whose turns are tighter."""
    speed = difficulty.pen_speed * math.sqrt(max(extent(strokes) / SHEET, 0.5))
    return LOOK_SECONDS + length(strokes) / speed + LIFT_SECONDS * (len(strokes) - 1)


def in_sheet_units(strokes: Strokes, photo_size: tuple[int, int]) -> Strokes:
    return [stroke * np.float32(SHEET / max(photo_size)) for stroke in strokes]


def as_tracing(strokes: Strokes) -> Tracing:
    return tuple((tuple(xs), tuple(ys)) for xs, ys in (stroke.T.round().tolist() for stroke in strokes))


def as_strokes(tracing: Tracing) -> Strokes:
    return [np.array(stroke, np.float32).T for stroke in tracing if stroke[0]]
