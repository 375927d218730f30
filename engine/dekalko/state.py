"""A game of Dekalko with all its secrets. Seats get a view of it, never this."""

from dataclasses import dataclass

from emptyseat.engine.dekalko.moves import Tracing
from emptyseat.engine.dekalko.setup import COVERS, PHOTO_POINTS, DekalkoCard, DekalkoSetup
from emptyseat.engine.dekalko.view import Answer, BotThoughts, DekalkoPhase, Reveal, RoundScore


@dataclass(frozen=True)
class Sheet:
    """One seat's tracing of the round, as drawn. `added` indexes the strokes that follow nothing."""

    strokes: Tracing = ()
    added: tuple[int, ...] = ()
    saves: int = 0

    @property
    def without_added(self) -> Tracing:
        return tuple(stroke for index, stroke in enumerate(self.strokes) if index not in self.added)


@dataclass(frozen=True)
class Typist:
    """A seat that began an answer. One that it gives by `until` is timed from `began`."""

    seat: int
    began: float
    until: float


@dataclass(frozen=True)
class Guessing:
    """What has been said of the drawing on show. Times count from the opening of guessing."""

    answers: tuple[Answer, ...] = ()
    gave_up: tuple[int, ...] = ()
    typists: tuple[Typist, ...] = ()
    close_answers: tuple[Answer, ...] = ()
    """Those that earned a second try. Only their own seat is told, or they would be hints for all."""
    thoughts: tuple[BotThoughts, ...] = ()

    def is_done(self, seat: int) -> bool:
        return seat in self.gave_up or any(answer.seat == seat for answer in self.answers)

    def typist(self, seat: int | None) -> Typist | None:
        return next((typist for typist in self.typists if typist.seat == seat), None)

    def close_answer(self, seat: int | None) -> Answer | None:
        return next((answer for answer in self.close_answers if answer.seat == seat), None)


@dataclass(frozen=True)
class Drawing:
    """A drawing that has been revealed. `by_bot` says that a bot saved some of it."""

    card: DekalkoCard
    sheet: Sheet
    by_bot: bool
    reveal: Reveal


@dataclass(frozen=True)
class DekalkoState:
    setup: DekalkoSetup
    bots: tuple[int, ...]
    phase: DekalkoPhase = "ready"
    round: int = 1
    step: int = 0
    since: float = 0
    now: float = 0
    ready: tuple[int, ...] = ()
    sheets: tuple[Sheet, ...] = ()
    traced_by_bots: tuple[int, ...] = ()
    stopped: tuple[int, ...] = ()
    """Seats in the order in which they took their covers, which is the order of showing."""
    shown: int = 0
    guessing: Guessing = Guessing()
    drawings: tuple[Drawing, ...] = ()
    score_sheets: tuple[tuple[RoundScore, ...], ...] = ()

    @property
    def seats(self) -> range:
        return range(self.setup.players)

    @property
    def people(self) -> list[int]:
        return [seat for seat in self.seats if seat not in self.bots]

    @property
    def drawer(self) -> int:
        return self.stopped[self.shown]

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sum(sheet[seat].points for sheet in self.score_sheets) for seat in self.seats)

    def card_of(self, seat: int, round_number: int | None = None) -> DekalkoCard:
        """The card dealt to a seat, this round by default. See `photo_for` for what a seat may look at."""
        return self.setup.cards[((round_number or self.round) - 1) * self.setup.players + seat]

    def cover_of(self, seat: int) -> int:
        return COVERS[self.setup.players][self.stopped.index(seat)]

    def score_round(self) -> tuple[RoundScore, ...]:
        reveals = [drawing.reveal for drawing in self.drawings if drawing.reveal.round == self.round]
        lines = []
        for own in sorted(reveals, key=lambda reveal: reveal.drawer):
            photos = sum(reveal.winner == own.drawer for reveal in reveals)
            guessed = own.winner is not None
            lines.append(RoundScore(own.cover, guessed, photos, PHOTO_POINTS * photos + own.cover * guessed))
        return tuple(lines)
