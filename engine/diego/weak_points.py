"""What a pupil has to practise: a misconception, or a value that they did not recognise."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from emptyseat.engine.diego.expression import quote
from emptyseat.engine.diego.misconceptions import MISCONCEPTIONS
from emptyseat.engine.errors import InputError
from emptyseat.engine.protocol import Strict

MASTERY = 2
"""Right answers in a row that master a weak point."""
MAX_WEAK_POINTS = 12
_VALUE = re.compile(r"-?[1-9][0-9]{0,3}(/[1-9][0-9]{0,3})?")


@dataclass(frozen=True)
class WeakPoint(Strict):
    """Something that a pupil has to practise."""

    topic: Annotated[str, Field(max_length=40)]
    """A misconception's name, or a value such as `5/2`."""
    streak: Annotated[int, Field(ge=0, lt=MASTERY)] = 0
    """Right answers in a row."""


def can_practise(topic: str) -> bool:
    """Zero and numbers of more than four digits make no family that a pupil could work in their head."""
    return topic in MISCONCEPTIONS or bool(_VALUE.fullmatch(topic) and str(Fraction(topic)) == topic)


def check_topic(topic: str) -> None:
    if not can_practise(topic):
        raise InputError(
            "unknown_topic",
            f"{quote(topic)} cannot be practised. Give a value in lowest terms, such as 5/2, or one of "
            f"{', '.join(MISCONCEPTIONS)}.",
        )
