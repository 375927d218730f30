"""A table as an immutable value: what its log adds up to."""

import hashlib
from collections.abc import Mapping
from dataclasses import Field, dataclass, field, replace
from itertools import chain, count
from typing import ClassVar, Generic, Literal, NamedTuple, Protocol
from unicodedata import normalize

from typing_extensions import TypeVar

from emptyseat.engine import log
from emptyseat.engine.errors import IllegalMoveError, InputError
from emptyseat.engine.games import GAMES
from emptyseat.engine.protocol import Game, Move
from emptyseat.service.errors import ServiceError
from emptyseat.service.storage.tokens import derived_token, hashed, matches
from emptyseat.service.tables.choices import Choices
from emptyseat.service.tables.entries import (
    Cards,
    Entry,
    Freed,
    Joined,
    Left,
    Moved,
    Opened,
    Paused,
    Person,
    Receipt,
    Rematched,
    Returned,
    Skipped,
    Started,
)

Status = Literal["waiting", "playing", "paused", "deserted", "over"]
SPECTATOR = -1  # in place of a seat's number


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
    """From the start, bots hold the seats that `people` do not. `at` and `clock` are the last entry's."""

    id: str
    opened: Opened
    choices: ChoicesT
    cards: CardsT
    people: Mapping[int, Person]  # by seat; programs that play over HTTP are among them
    host: int
    at: float
    clock: float
    # By seat, and last for spectators: how many entries have changed what it sees. A count of all entries
    # would betray hidden moves.
    seat_versions: tuple[int, ...]
    version: int = 0
    size: int = 0  # of the log, in characters
    bot_names: Mapping[int, str] = field(default_factory=dict)
    programs: frozenset[int] = frozenset()  # the seats that programs held at the start
    freed: frozenset[str] = frozenset()  # hashes of the tokens that have lost their seat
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
        return tuple(seat for seat in range(self.choices.seats) if seat not in self.people)

    @property
    def present(self) -> list[int]:
        return [seat for seat, person in sorted(self.people.items()) if person.away_since is None]

    @property
    def status(self) -> Status:
        if self.state is None:
            return "waiting"
        if self.deadline is None:
            return "over"
        if self.paused:
            return "paused"
        return "playing" if self.present else "deserted"

    @property
    def spectator_token(self) -> str:
        """All spectators share it, so that none adds to the log. It cannot be turned back into the invite."""
        return derived_token(self.opened.invite, "spectator")

    def viewer_of(self, token: str) -> int:
        """The token's seat, or SPECTATOR."""
        for seat, person in self.people.items():
            if matches(token, person.token_hash):
                return seat
        if matches(token, hashed(self.spectator_token)):
            return SPECTATOR
        if hashed(token) in self.freed:
            raise ServiceError(403, "seat_freed", "This token's seat was given up, or freed by the host.")
        raise ServiceError(403, "wrong_token", "This token holds no seat at this table.")

    def seat_of(self, token: str) -> int:
        if (seat := self.viewer_of(token)) == SPECTATOR:
            raise ServiceError(403, "spectator", "A spectator only watches.")
        return seat

    def check_host(self, seat: int, action: str, *, unless_away: bool = False) -> None:
        if seat != self.host and not (unless_away and self.host not in self.present):
            raise ServiceError(403, "not_the_host", f"The host {action}.")

    def is_repeat(self, receipt: Receipt | None) -> bool:
        if receipt is None or receipt.key not in self.receipts:
            return False
        if self.receipts[receipt.key] != receipt.move:
            raise InputError("key_reused", "This Idempotency-Key was sent before, with another request.")
        return True

    def name_of(self, seat: int) -> str:
        return self.people[seat].name if seat in self.people else self.bot_names.get(seat, "")

    def unused_name(self, name: str) -> str:
        """`Léa 2`, at a table that has a Léa."""
        taken = {normalize("NFKC", self.name_of(seat)).casefold() for seat in range(self.choices.seats)}
        numbered = (f"{name} {number}" for number in count(2))
        return next(one for one in chain([name], numbered) if normalize("NFKC", one).casefold() not in taken)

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
        return self.game.view(self.started, None if seat == SPECTATOR else seat)

    def takeovers(self) -> dict[int, float]:
        """When a bot will take each seat whose person is away."""
        grace = self.choices.grace_seconds * self.choices.speed
        return {
            seat: person.away_since + grace
            for seat, person in self.people.items()
            if person.away_since is not None and seat not in self.bots
        }


class Seat(NamedTuple):
    table: Table
    number: int


def open_table(table_id: str, entry: Entry, size: int) -> Table:
    opened = entry.event
    assert isinstance(opened, Opened)
    return Table(
        table_id,
        opened,
        opened.choices,
        opened.cards,
        people={seat: person for seat, person in enumerate(opened.people) if person},
        host=opened.host,
        at=entry.at,
        clock=entry.clock,
        seat_versions=(0,) * (opened.choices.seats + 1),
        size=size,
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
        table.seat_versions[seat] + (not may_hide or table.view(seat) != after.view(seat))
        for seat in (*range(table.choices.seats), SPECTATOR)
    )
    size += table.size
    return replace(
        after, seat_versions=versions, at=entry.at, clock=entry.clock, version=table.version + 1, size=size
    )


def _changed(table: Table, entry: Entry) -> Table:
    match entry.event:
        case Joined(person, receipt):
            return _with_person(_with_receipt(table, receipt), table.empty_seats[0], person)
        case Freed(seat, bot_name):
            people = {other: person for other, person in table.people.items() if other != seat}
            heir = min(people, key=lambda n: (people[n].is_program, people[n].away_since is not None, n))
            return replace(
                table,
                people=people,
                host=heir if seat == table.host else table.host,
                freed=table.freed | {table.people[seat].token_hash},
                bot_names={**table.bot_names, seat: bot_name} if bot_name else table.bot_names,
            )
        case Started(opening, bot_names):
            game, setup = log.load_opening(opening)
            names = dict(zip(table.empty_seats, bot_names, strict=True))
            programs = frozenset(seat for seat, person in table.people.items() if person.is_program)
            return replace(table, state=game.start(setup, None), bot_names=names, programs=programs)
        case Moved(seat, move, receipt):
            state = table.game.apply(table.started, seat, log.load_move(table.game, move), entry.at)
            return replace(_with_receipt(table, receipt), state=state)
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
    return replace(table, people={**table.people, seat: person})


def _with_receipt(table: Table, receipt: Receipt | None) -> Table:
    return replace(table, receipts={**table.receipts, receipt.key: receipt.move}) if receipt else table
