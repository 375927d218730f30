"""A table as an immutable value: what its log adds up to."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from emptyseat.engine import log
from emptyseat.engine.games import GAMES, AnyGame
from emptyseat.service.api.problems import HttpError
from emptyseat.service.storage.tokens import matches
from emptyseat.service.tables.choices import Choices
from emptyseat.service.tables.entries import (
    Entry,
    Joined,
    Left,
    Moved,
    Opened,
    Paused,
    Person,
    Rematched,
    Returned,
    Started,
)

Status = Literal["waiting", "playing", "paused", "deserted", "over"]


@dataclass(frozen=True)
class Table:
    """People hold the first seats, and bots the rest. `at` and `clock` are the last entry's."""

    id: str
    opened: Opened
    people: tuple[Person, ...]
    at: float
    clock: float
    # By seat, how many entries have changed what it sees. A count of all entries would betray hidden moves.
    seat_versions: tuple[int, ...]
    version: int = 0
    size: int = 0  # of the log, in characters
    bot_names: tuple[str, ...] = ()
    state: Any = None  # the engine's, once the game has started
    paused: bool = False
    rematch: str | None = None
    receipts: Mapping[str, str] = field(default_factory=dict)

    @property
    def choices(self) -> Choices:
        return self.opened.choices

    @property
    def game(self) -> AnyGame:
        return GAMES[self.choices.game]

    @property
    def deadline(self) -> float | None:
        return None if self.state is None else self.game.deadline(self.state)

    @property
    def bots(self) -> tuple[int, ...]:
        """The seats that bots play now, stand-ins included."""
        return () if self.deadline is None else tuple(self.state.bots)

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
        raise HttpError(403, "wrong_token", "This token holds no seat at this table.")

    def now(self, clock: float) -> float:
        """Table time. It waits at a deadline until the time-out is logged: nobody pays for a slow server."""
        deadline = self.deadline
        if deadline is None or self.status != "playing":
            return self.at
        return max(self.at, min(deadline, self.at + (clock - self.clock) * self.choices.speed))

    def clock_at(self, table_time: float) -> float:
        return self.clock + (table_time - self.at) / self.choices.speed

    def view(self, seat: int) -> Any:
        return self.game.view(self.state, seat)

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
    return Table(
        table_id, opened, opened.people, entry.at, entry.clock, (0,) * opened.choices.seats, size=size
    )


def advance(table: Table, entry: Entry, size: int) -> Table:
    """The table after one more entry, or IllegalMoveError."""
    changes = _changes(table, entry)
    versions = table.seat_versions
    seats = range(len(versions))
    if isinstance(entry.event, Moved) and _same_step(table, changes["state"]):
        told = [table.view(seat) != table.game.view(changes["state"], seat) for seat in seats]
    else:
        told = [True] * len(seats)
    return replace(
        table,
        seat_versions=tuple(versions[seat] + told[seat] for seat in seats),
        at=entry.at,
        clock=entry.clock,
        version=table.version + 1,
        size=table.size + size,
        **changes,
    )


def _same_step(table: Table, state: Any) -> bool:
    """Every seat sees a new step, so its views need not be built and compared."""
    return state.step == table.state.step and table.game.deadline(state) is not None


def _changes(table: Table, entry: Entry) -> dict[str, Any]:
    match entry.event:
        case Joined(person):
            return {"people": (*table.people, person)}
        case Started(opening, bot_names):
            game, setup = log.load_opening(opening)
            return {"state": game.start(setup, None), "bot_names": bot_names}
        case Moved(seat, move, receipt):
            state = table.game.apply(table.state, seat, log.load_move(table.game, move), entry.at)
            receipts = {**table.receipts, receipt.key: receipt.move} if receipt else table.receipts
            return {"state": state, "receipts": receipts}
        case Paused(paused):
            return {"paused": paused}
        case Left(seat):
            return _with_person(table, seat, away_since=entry.at)
        case Returned(seat, seen):
            return _with_person(table, seat, away_since=None, seen=(*table.people[seat].seen, *seen))
        case Rematched(table_id):
            return {"rematch": table_id}
    raise ValueError("A table is opened only once.")


def _with_person(table: Table, seat: int, **changes: Any) -> dict[str, Any]:
    people = list(table.people)
    people[seat] = replace(people[seat], **changes)
    return {"people": tuple(people)}
