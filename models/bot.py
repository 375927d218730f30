"""What every bot is: a function from a seat's view to a move and a thinking time."""

from dataclasses import dataclass
from typing import Any, Generic, Literal, Protocol, TypeVar, get_args

from emptyseat.engine.errors import InputError

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)


def check_level(name: str) -> Level:
    for level in LEVELS:
        if level == name:
            return level
    raise InputError("unknown_level", f"The levels are {', '.join(LEVELS)}, not {name!r}.")


MoveT_co = TypeVar("MoveT_co", covariant=True)
ViewT_contra = TypeVar("ViewT_contra", contravariant=True)


@dataclass(frozen=True)
class Decision(Generic[MoveT_co]):
    """Play `move` once `seconds` have passed since the view's `now`, unless the view changes first."""

    move: MoveT_co
    seconds: float = 0


class Bot(Protocol[ViewT_contra, MoveT_co]):
    """A bot is seeded and keeps no state between views: the same view gets the same decision.

    It is asked again whenever its view changes, so it should count its time from the view's `since`.
    """

    def decide(self, view: ViewT_contra) -> Decision[MoveT_co] | None:
        """None: nothing to do until the view changes."""
        ...


AnyBot = Bot[Any, Any]
