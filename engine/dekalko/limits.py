"""What a tracing and an answer may hold."""

import unicodedata

from emptyseat.engine.dekalko.moves import MAX_ANSWER_LENGTH, MAX_POINTS, MAX_STROKES, SHEET, Tracing
from emptyseat.engine.errors import InputError, LimitError


def checked_tracing(strokes: Tracing) -> Tracing:
    """The strokes, as tuples. A pen may stray one sheet's width past each edge."""
    if len(strokes) > MAX_STROKES:
        raise LimitError("too_many_strokes", f"A tracing holds at most {MAX_STROKES} strokes.")
    for number, stroke in enumerate(strokes, 1):
        if len(stroke) != 2 or len(stroke[0]) != len(stroke[1]) or not len(stroke[0]):
            raise InputError("bad_stroke", f"Stroke {number} needs as many xs as ys, and at least one.")
    if sum(len(xs) for xs, _ in strokes) > MAX_POINTS:
        raise LimitError("too_many_points", f"A tracing holds at most {MAX_POINTS} points.")
    tracing = tuple((tuple(map(float, xs)), tuple(map(float, ys))) for xs, ys in strokes)
    for number, (xs, ys) in enumerate(tracing, 1):
        if not all(-SHEET <= value <= 2 * SHEET for value in xs + ys):
            raise InputError(
                "off_the_sheet",
                f"Stroke {number} is off the sheet, whose longer side runs from 0 to {SHEET}.",
            )
    return tracing


def checked_answer(text: str) -> str:
    """The answer on one line, without characters that would steer a terminal or break a database."""
    if len(text) > MAX_ANSWER_LENGTH:
        raise LimitError("answer_too_long", f"An answer holds at most {MAX_ANSWER_LENGTH} characters.")
    spaced = " ".join(text.split())
    answer = "".join(char for char in spaced if unicodedata.category(char) not in ("Cc", "Cf", "Cs")).strip()
    if not answer:
        raise InputError("empty_answer", "An answer needs a word. To make none, give up.")
    return answer
