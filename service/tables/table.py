"""A table as an immutable value: what its log adds up to."""

import hashlib
from collections.abc import Mapping
from dataclasses import Field, dataclass, field, replace
from typing import ClassVar, Generic, Literal, NamedTuple, Protocol

from typing_extensions import TypeVar

from emptyseat.engine import log
from emptyseat.engine.errors import IllegalMoveError
from emptyseat.engine.games import GAMES
from emptyseat.engine.protocol import Game, Move
from emptyseat.service.errors import ServiceError
from emptyseat.service.storage.tokens import matches
from emptyseat.service.tables.choices import Choices
from emptyseat.service.tables.entries import (
    Cards,
    Entry,
    Joined,
    Left,
    Moved,
    Opened,
    Paused,
    Person,
    Rematched,
    Returned,
    Skipped,
    Started,
)

Status = Literal["waiting", "playing", "paused", "deserted", "over"]


class State(Protocol):
    """What a table needs of any game's state."""

    @property
    def setup(self) -> object: ...

    @property
    def step(self) -> int: ...

    @property
    def bots(self) -> tuple[int, ...]: ...


class View(Protocol):
    """And of any game's view, which is a dataclass."""

    __dataclass_fields__: ClassVar[dict[str, Field[object]]]

    @property
    def now(self) -> float: ...


ChoicesT = TypeVar("ChoicesT", bound=Choices, default=Choices)
CardsT = TypeVar("CardsT", bound=Cards, default=Cards)
StateT = TypeVar("StateT", bound=State, default=State)


@dataclass(frozen=True)
class Table(Generic[ChoicesT, CardsT, StateT]):
    """People hold the first seats, and bots the rest. `at` and `clock` are the last entry's."""

    id: str
    opened: Opened
    choices: ChoicesT
    cards: CardsT
    people: tuple[Person, ...]
    at: float
    clock: float
    # By seat, how many entries have changed what it sees. A count of all entries would betray hidden moves.
    seat_versions: tuple[int, ...]
    version: int = 0
    size: int = 0  # of the log, in characters
    bot_names: tuple[str, ...] = ()
    state: StateT | None = None  # the engine's, once the game has started
    paused: bool = False
    skipped_step: int | None = None
    rematch: str | None = None
    receipts: Mapping[str, str] = field(default_factory=dict)

    @property
    def game(self) -> Game[object, StateT, Move, View]:
        return GAMES[self.choices.game]

    @property
    def started(self) -> StateT:
        """The state, for what cannot be done before the start."""
        if self.state is None:
            raise IllegalMoveError("not_started", "The game has not started.")
        return self.state

    @property
    def deadline(self) -> float | None:
        return None if self.state is None else self.game.deadline(self.state)

    @property
    def bots(self) -> tuple[int, ...]:
        """The seats that bots play now, stand-ins included."""
        return () if self.deadline is None else self.started.bots

    @property
    def bot_seed(self) -> int:
        """It cannot be turned back into the seed of the deal."""
        return int.from_bytes(hashlib.sha256(f"bots {self.opened.seed}".encode()).digest()[:6])

    @property
    def empty_seats(self) -> tuple[int, ...]:
        """Those that no person holds."""
        return tuple(range(len(self.people), self.choices.seats))

    @property
    def present(self) -> list[int]:
        return [seat for seat, person in enumerate(self.people) if person.away_since is None]

    @property
    def status(self) -> Status:
        if self.state is None:
            return "waiting"
        if self.deadline is None:
            return "over"
        if self.paused:
            return "paused"
        return "playing" if self.present else "deserted"

    def seat_of(self, token: str) -> int:
        for seat, person in enumerate(self.people):
            if matches(token, person.token_hash):
                return seat
        raise ServiceError(403, "wrong_token", "This token holds no seat at this table.")

    def now(self, clock: float) -> float:
        """Table time. It waits at a deadline until the time-out is logged: nobody pays for a slow server."""
        deadline = self.deadline
        if deadline is None or self.status != "playing":
            return self.at
        return max(self.at, min(deadline, self.at + (clock - self.clock) * self.choices.speed))

    @property
    def awaits_a_person(self) -> bool:
        return any(seat not in self.bots for seat in self.game.to_move(self.started))

    def clock_at(self, table_time: float) -> float:
        """In a skipped step every time has come: bots play at once, each at its own table time."""
        if self.state is not None and self.state.step == self.skipped_step and not self.awaits_a_person:
            return self.clock
        return self.clock + (table_time - self.at) / self.choices.speed

    def view(self, seat: int) -> View:
        return self.game.view(self.started, seat)

    def takeovers(self) -> dict[int, float]:
        """When a bot will take each seat whose person is away."""
        grace = self.choices.grace_seconds * self.choices.speed
        return {
            seat: person.away_since + grace
            for seat, person in enumerate(self.people)
            if person.away_since is not None and seat not in self.bots
        }


class Seat(NamedTuple):
    table: Table
    number: int


def open_table(table_id: str, entry: Entry, size: int) -> Table:
    opened = entry.event
    assert isinstance(opened, Opened)
    choices, versions = opened.choices, (0,) * opened.choices.seats
    return Table(
        table_id, opened, choices, opened.cards, opened.people, entry.at, entry.clock, versions, size=size
    )


def advance(table: Table, entry: Entry, size: int) -> Table:
    """The table after one more entry, or IllegalMoveError."""
    after = _changed(table, entry)
    # Every seat sees a new step, so its views then need not be built and compared.
    may_hide = (
        isinstance(entry.event, Moved)
        and after.started.step == table.started.step
        and after.deadline is not None
    )
    versions = tuple(
        version + (not may_hide or table.view(seat) != after.view(seat))
        for seat, version in enumerate(table.seat_versions)
    )
    size += table.size
    return replace(
        after, seat_versions=versions, at=entry.at, clock=entry.clock, version=table.version + 1, size=size
    )


def _changed(table: Table, entry: Entry) -> Table:
    match entry.event:
        case Joined(person):
            return replace(table, people=(*table.people, person))
        case Started(opening, bot_names):
            game, setup = log.load_opening(opening)
            return replace(table, state=game.start(setup, None), bot_names=bot_names)
        case Moved(seat, move, receipt):
            state = table.game.apply(table.started, seat, log.load_move(table.game, move), entry.at)
            receipts = {**table.receipts, receipt.key: receipt.move} if receipt else table.receipts
            return replace(table, state=state, receipts=receipts)
        case Paused(paused):
            return replace(table, paused=paused)
        case Skipped(step):
            return replace(table, skipped_step=step)
        case Left(seat):
            return _with_person(table, seat, replace(table.people[seat], away_since=entry.at))
        case Returned(seat, seen):
            person = table.people[seat]
            return _with_person(table, seat, replace(person, away_since=None, seen=(*person.seen, *seen)))
        case Rematched(table_id):
            return replace(table, rematch=table_id)
    raise ValueError("A table is opened only once.")


def _with_person(table: Table, seat: int, person: Person) -> Table:
    return replace(table, people=(*table.people[:seat], person, *table.people[seat + 1 :]))
