"""What a game of Dekalko starts from: the rule sheet's facts, the table's options and the cards."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from emptyseat.engine.protocol import WEEK, Strict

PLAYERS = range(3, 7)
COVERS = {3: (3, 2, 1), 4: (4, 3, 2, 1), 5: (4, 3, 2, 2, 1), 6: (4, 3, 3, 2, 2, 1)}
ROUNDS = {3: 5, 4: 5, 5: 4, 6: 4}
PHOTO_POINTS = 2

Limit = Annotated[float, Field(ge=1, le=WEEK)]
Interlude = Annotated[float, Field(ge=0, le=WEEK)]


@dataclass(frozen=True)
class DekalkoOptions(Strict):
    """A table's options. Every seat sees them."""

    ready_seconds: Interlude = 30
    """For people to get ready for a round."""
    countdown_seconds: Interlude = 3
    """Before tracing."""
    trace_seconds: Limit = 90
    """To trace the photo."""
    redraw_seconds: Interlude = 3
    """To draw a tracing again before the others' eyes."""
    guess_seconds: Limit = 25
    """To guess a drawing."""
    typing_seconds: Interlude = 6
    """How long a typist's place is held."""
    same_moment_seconds: Annotated[float, Field(ge=0, le=5)] = 0.3
    """Right answers this close together are a tie."""
    accept_seconds: Interlude = 10
    """For the drawer to accept a refused answer."""
    reveal_seconds: Interlude = 7
    """To look at a revealed photo."""
    score_seconds: Interlude = 15
    """To look at a round's score sheet."""
    second_try: bool = True
    """An answer that is close may be tried again, once."""
    added_strokes: Literal["warn", "rub_out"] = "warn"
    """What is done about strokes that follow nothing on the photo."""


@dataclass(frozen=True)
class DekalkoCard(Strict):
    """A photo as the rules know it: `labels` by locale, and other right answers in any language."""

    id: str
    labels: dict[str, str]
    accepted: tuple[str, ...] = ()


@dataclass(frozen=True)
class DekalkoSetup(Strict):
    """`bots` lists the seats that bots hold at the start. Cards whose ids are in `seen` are dealt last."""

    players: int
    cards: tuple[DekalkoCard, ...]
    options: DekalkoOptions = field(default_factory=DekalkoOptions)
    bots: tuple[int, ...] = ()
    seen: tuple[str, ...] = ()


def cards_needed(players: int) -> int:
    return players * ROUNDS[players]
