"""What a game of Dekalko starts from: the rule sheet's facts, the table's options and the cards."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from emptyseat.engine.protocol import Strict

PLAYERS = range(3, 7)
COVERS = {3: (3, 2, 1), 4: (4, 3, 2, 1), 5: (4, 3, 2, 2, 1), 6: (4, 3, 3, 2, 2, 1)}
ROUNDS = {3: 5, 4: 5, 5: 4, 6: 4}
PHOTO_POINTS = 2

Limit = Annotated[float, Field(ge=1, le=3600)]
Interlude = Annotated[float, Field(ge=0, le=600)]


@dataclass(frozen=True)
class DekalkoOptions(Strict):
    """A table's options. Every seat sees them."""

    ready_seconds: Interlude = 30
    countdown_seconds: Interlude = 3
    trace_seconds: Limit = 90
    redraw_seconds: Interlude = 3
    guess_seconds: Limit = 25
    typing_seconds: Interlude = 6
    same_moment_seconds: Annotated[float, Field(ge=0, le=5)] = 0.3
    accept_seconds: Interlude = 10
    reveal_seconds: Interlude = 7
    score_seconds: Interlude = 15
    second_try: bool = True
    added_strokes: Literal["warn", "rub_out"] = "warn"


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
