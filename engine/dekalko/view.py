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
    """An answer to the drawing on show."""

    seat: int
    """Who gave it."""
    text: str
    """As typed."""
    right: bool = False
    """The matcher's verdict."""
    seconds: float = 0
    """From the opening of guessing."""
    by_bot: bool = False
    """The drawer can accept only a person's answer."""


@dataclass(frozen=True)
class Showing(Strict):
    """The drawing on show."""

    strokes: Tracing
    """In sheet units. Each stroke is its xs, then its ys."""
    drawer: int = 1
    """The seat that drew it."""
    cover: int = 1
    """The points that the drawer gets if it is guessed."""
    added: tuple[int, ...] = ()
    """Indices of the strokes that follow nothing on the photo, to warn of."""
    rubbed_out: int = 0
    """How many such strokes were removed, at a table that rubs them out."""
    wrong_answers: tuple[Answer, ...] = ()
    """So far. A right answer stays hidden until the reveal."""
    gave_up: tuple[int, ...] = ()
    """The seats that will not answer."""
    typing: tuple[int, ...] = ()
    """Seats that began to type, and have neither a wrong answer nor given up."""


@dataclass(frozen=True)
class BotThoughts(Strict):
    seat: int
    """The bot's."""
    thoughts: tuple[Thought, ...]
    """What it took the drawing for, the likeliest first."""


@dataclass(frozen=True)
class Reveal(Strict):
    """A drawing's outcome."""

    round: int
    """From 1."""
    drawer: int
    """The seat that drew it."""
    cover: int
    """The drawer's cover."""
    card: str
    """The photo's id, as a table's `seen` takes it."""
    labels: dict[str, str]
    """The photo's name, by locale."""
    winner: int | None = None
    """The seat that won the photo. Null if nobody did."""
    accepted: bool = False
    """The drawer, not the matcher, chose the winner."""
    answers: tuple[Answer, ...] = ()
    """Right and wrong."""
    thoughts: tuple[BotThoughts, ...] = ()
    """Of each bot that looked at the drawing."""
    tied: tuple[int, ...] = ()
    """Seats that were right at the same moment as the winner, and lost by their cover or their place."""


@dataclass(frozen=True)
class RoundScore(Strict):
    """One seat's line on a round's score sheet."""

    cover: int
    """The cover that the seat took."""
    guessed: bool
    """Its drawing was guessed, so the cover counts."""
    photos: int
    """How many photos it won."""
    points: int
    """For the round."""


@dataclass(frozen=True)
class DekalkoView(Strict):
    """Rounds count from 1, seats from 0. `since`, `deadline` and `now` are table seconds."""

    phase: DekalkoPhase
    """From `redraw` to `reveal` runs once a drawing, and from `ready` to `scores` once a round."""
    seat: int | None = 0
    """Whose view this is. Null for a spectator."""
    players: int = 3
    """How many seats there are."""
    bots: tuple[int, ...] = ()
    """The seats that the table's bots play now, stand-ins included."""
    options: DekalkoOptions = field(default_factory=DekalkoOptions)
    """The table's time limits and variants."""
    round: int = 1
    """From 1."""
    rounds: int = 5
    """How many the game has."""
    step: int = 0
    """Rises with each phase. Copy it into a move, which is then refused if it comes too late."""
    since: float = 0
    """When this phase began."""
    deadline: float | None = None
    """When this phase runs out. Null once the game is over."""
    now: float = field(default=0, compare=False)
    """The time of this view."""
    ready: tuple[int, ...] = ()
    """In `ready`, `reveal` and `scores`: the seats that are ready to go on."""

    covers_left: tuple[int, ...] = (3, 2, 1)
    """The covers still on the pile, the top one first."""
    covers: tuple[int | None, ...] = ()
    """By seat: the cover that it took this round, or null."""
    labels: dict[str, str] = field(default_factory=dict)
    """The name of this seat's own photo, by locale."""
    strokes: Tracing = ()
    """This seat's own tracing, as last saved."""
    added: tuple[int, ...] = ()
    """Which of those strokes follow nothing on the photo, once the seat has a cover."""

    showing: Showing | None = None
    """The drawing on show, from `redraw` to `reveal`."""
    answered: bool = False
    """This seat has answered the drawing on show, or given up."""
    answer: str | None = None
    """This seat's own answer to the drawing on show."""
    close_answer: Answer | None = None
    """This seat's answer that was close. It has one more try, unless it has `answered` since."""
    typing_until: float | None = None
    """Until then, this seat's answer is timed from its first keystroke."""
    has_thought: bool = False
    """This seat's bot has noted its thoughts on the drawing."""

    reveals: tuple[Reveal, ...] = ()
    """Of the whole game so far. In the `reveal` phase, the last is that of the drawing on show."""
    tracings: tuple[Tracing, ...] = ()
    """By seat, in the `scores` and `over` phases: this round's drawings, as they were shown."""
    score_sheets: tuple[tuple[RoundScore, ...], ...] = ()
    """By finished round, then by seat."""
    scores: tuple[int, ...] = ()
    """By seat, the points of the finished rounds."""
    winners: tuple[int, ...] = ()
    """The seats with the most points, once the game is over."""
    game: Literal["dekalko"] = "dekalko"
    """Tells the games' views apart."""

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
