"""Dekalko's moves: a person's, a bot's, and the table's own."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from emptyseat.engine.protocol import Move, Strict, Takeover, Timeout

SHEET = 1000
"""Strokes are in sheet units: the photo's pixels, scaled so that its longer side is this long."""

MAX_STROKES = 300
MAX_POINTS = 10_000
MAX_SAVES = 1000
MAX_ANSWER_LENGTH = 80
MAX_THOUGHTS = 5
KEYSTROKE_SECONDS = 0.5
"""The least time between two `Typing` moves of a seat, since each is logged."""

Stroke = tuple[tuple[float, ...], tuple[float, ...]]
"""The xs, then the ys."""
Tracing = tuple[Stroke, ...]


@dataclass(frozen=True)
class Ready(Move):
    """Ready to trace, or done with a reveal or a score sheet. Bots always are."""

    type: Literal["ready"] = "ready"


@dataclass(frozen=True)
class Draw(Move):
    """Save the tracing so far: the first `keep` strokes already saved, then `strokes`."""

    strokes: Tracing
    keep: int = 0
    type: Literal["draw"] = "draw"


@dataclass(frozen=True)
class TakeCover(Move):
    """Stop tracing and take the top cover. `strokes` is the whole tracing; by default, the saved one."""

    strokes: Tracing | None = None
    type: Literal["take_cover"] = "take_cover"


@dataclass(frozen=True)
class Typing(Move):
    """A keystroke. An answer is timed from the first, as long as no pause lasts `typing_seconds`."""

    type: Literal["typing"] = "typing"


@dataclass(frozen=True)
class Guess(Move):
    """The seat's one answer to the drawing on show. After one that is close, it has a second try."""

    text: str
    type: Literal["guess"] = "guess"


@dataclass(frozen=True)
class GiveUp(Move):
    """No answer to the drawing on show."""

    type: Literal["give_up"] = "give_up"


@dataclass(frozen=True)
class Accept(Move):
    """When every answer has failed, the drawer accepts that of the seat `guesser`, or none (null)."""

    guesser: int | None
    type: Literal["accept"] = "accept"


@dataclass(frozen=True)
class Thought(Strict):
    label: str
    """What the drawing may show."""
    probability: float
    """From 0 to 1."""


@dataclass(frozen=True)
class Think(Move):
    """What a bot makes of the drawing on show, best first. It is no answer, and shows at the reveal."""

    thoughts: tuple[Thought, ...]
    type: Literal["think"] = "think"


@dataclass(frozen=True)
class JudgedGuess(Move):
    """A `Guess` with the matcher's verdict."""

    text: str
    right: bool
    close: bool = False
    type: Literal["judged_guess"] = "judged_guess"


@dataclass(frozen=True)
class JudgedCover(Move):
    """A `TakeCover` with the indices of the strokes that follow nothing on the photo."""

    strokes: Tracing
    added: tuple[int, ...] = ()
    type: Literal["judged_cover"] = "judged_cover"


@dataclass(frozen=True)
class JudgedTimeout(Timeout):
    """The end of tracing time, with the added strokes of each seat's saved tracing."""

    added: tuple[tuple[int, ...], ...] = ()
    type: Literal["judged_timeout"] = "judged_timeout"  # type: ignore[assignment]


_BY_TYPE = Field(discriminator="type")
_PersonMoves = Ready | Draw | TakeCover | Typing | Guess | GiveUp | Accept
_TableMoves = JudgedGuess | JudgedCover | JudgedTimeout | Timeout | Takeover

DekalkoMove = Annotated[_PersonMoves, _BY_TYPE]
DekalkoBotMove = Annotated[_PersonMoves | Think, _BY_TYPE]
DekalkoLoggedMove = Annotated[_PersonMoves | Think | _TableMoves, _BY_TYPE]
