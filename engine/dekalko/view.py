"""What a seat at a Dekalko table may know."""

from dataclasses import dataclass, field
from typing import Literal

from emptyseat.engine.dekalko.moves import Accept, Ready, Thought, Tracing
from emptyseat.engine.dekalko.setup import DekalkoOptions
from emptyseat.engine.protocol import Strict

DekalkoPhase = Literal[
    "ready", "countdown", "tracing", "redraw", "guessing", "accepting", "reveal", "scores", "over"
]
"""From `redraw` to `reveal` runs once a drawing. The last round's last reveal leads to `over`."""


@dataclass(frozen=True)
class Answer(Strict):
    """`seconds` runs from the opening of guessing. Only a person's answer can be accepted."""

    seat: int
    text: str
    right: bool = False
    seconds: float = 0
    by_bot: bool = False


@dataclass(frozen=True)
class Showing(Strict):
    """The drawing on show. `added` indexes the strokes to warn of; `rubbed_out` counts those removed."""

    strokes: Tracing
    drawer: int = 1
    cover: int = 1
    added: tuple[int, ...] = ()
    rubbed_out: int = 0
    wrong_answers: tuple[Answer, ...] = ()
    gave_up: tuple[int, ...] = ()
    typing: tuple[int, ...] = ()
    """Seats that began to type, and have neither a wrong answer nor given up."""


@dataclass(frozen=True)
class BotThoughts(Strict):
    seat: int
    thoughts: tuple[Thought, ...]


@dataclass(frozen=True)
class Reveal(Strict):
    """A drawing's outcome. `accepted` says that the drawer, not the matcher, chose the winner."""

    round: int
    drawer: int
    cover: int
    card: str
    labels: dict[str, str]
    winner: int | None = None
    accepted: bool = False
    answers: tuple[Answer, ...] = ()
    thoughts: tuple[BotThoughts, ...] = ()
    tied: tuple[int, ...] = ()
    """Seats that were right at the same moment as the winner, and lost by their cover or their place."""


@dataclass(frozen=True)
class RoundScore(Strict):
    """One seat's line on a round's score sheet."""

    cover: int
    guessed: bool
    photos: int
    points: int


@dataclass(frozen=True)
class DekalkoView(Strict):
    """Rounds count from 1, seats from 0. `since`, `deadline` and `now` are table seconds."""

    phase: DekalkoPhase
    seat: int | None = 0
    players: int = 3
    bots: tuple[int, ...] = ()
    options: DekalkoOptions = field(default_factory=DekalkoOptions)
    round: int = 1
    rounds: int = 5
    step: int = 0
    since: float = 0
    deadline: float | None = None
    now: float = field(default=0, compare=False)
    ready: tuple[int, ...] = ()

    covers_left: tuple[int, ...] = (3, 2, 1)
    """Top of the pile first."""
    covers: tuple[int | None, ...] = ()
    """By seat."""
    labels: dict[str, str] = field(default_factory=dict)
    """The name of this seat's own photo, by locale."""
    strokes: Tracing = ()
    """This seat's own tracing, as last saved."""
    added: tuple[int, ...] = ()
    """Which of those strokes follow nothing on the photo, once the seat has a cover."""

    showing: Showing | None = None
    answered: bool = False
    """This seat has answered the drawing on show, or given up."""
    answer: str | None = None
    close_answer: Answer | None = None
    """This seat's answer that was close. It has one more try, unless it has `answered` since."""
    typing_until: float | None = None
    has_thought: bool = False

    reveals: tuple[Reveal, ...] = ()
    """Of the whole game so far. In the `reveal` phase, the last is that of the drawing on show."""
    tracings: tuple[Tracing, ...] = ()
    """By seat, in the `scores` and `over` phases: this round's drawings, as they were shown."""
    score_sheets: tuple[tuple[RoundScore, ...], ...] = ()
    """By finished round, then by seat."""
    scores: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    game: Literal["dekalko"] = "dekalko"

    @property
    def may_trace(self) -> bool:
        if self.phase != "tracing" or self.seat is None:
            return False
        return self.seat >= len(self.covers) or self.covers[self.seat] is None

    @property
    def is_guesser(self) -> bool:
        """Another seat's drawing is being redrawn or guessed, and this seat has not answered."""
        if self.phase not in ("redraw", "guessing") or self.showing is None:
            return False
        return self.seat not in (None, self.showing.drawer) and not self.answered

    @property
    def legal_moves(self) -> tuple[Ready | Accept, ...] | None:
        """Each move that this seat may make now. None while it traces or guesses: those have no end."""
        if self.may_trace or (self.is_guesser and self.phase == "guessing"):
            return None
        if self.phase in ("ready", "reveal", "scores") and self.seat not in (None, *self.ready):
            return (Ready(),)
        if self.phase == "accepting" and self.showing is not None and self.showing.drawer == self.seat:
            people = [answer.seat for answer in self.showing.wrong_answers if not answer.by_bot]
            return tuple(map(Accept, (*people, None)))
        return ()
