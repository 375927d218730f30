"""One transaction on one locked table: the entries that it adds, and the bots' coming moves."""

from dataclasses import dataclass

from pydantic import TypeAdapter
from sqlalchemy import Connection

from emptyseat.engine import log
from emptyseat.engine.errors import LimitError
from emptyseat.engine.protocol import Move
from emptyseat.service.tables.entries import Entry, Event, Json, Moved, Receipt, write_entry
from emptyseat.service.tables.table import Table, advance

MAX_ENTRIES = 20_000
MAX_LOG_SIZE = 20_000_000
THINKING_LEASE = 3.0  # after this many seconds, any server may think for the table's bots


@dataclass(frozen=True)
class Plan:
    """A bot's coming move, and the table time at which it is due."""

    at: float
    move: Json


Plans = dict[int, Plan | None]
"""By seat. None: the bot has thought, and waits. A seat that is missing has yet to think."""
PLANS = TypeAdapter(Plans)


class Transaction:
    def __init__(self, connection: Connection, table: Table, plans: Plans, clock: float) -> None:
        self.connection = connection
        self.before = table
        self.table = table
        self.plans = plans
        self.clock = clock
        self.added: list[tuple[Table, str]] = []
        self.is_deleted = False  # set it to have the table deleted, in place of stored

    @property
    def now(self) -> float:
        return self.table.now(self.clock)

    @property
    def undecided(self) -> list[int]:
        """The bots that owe a decision."""
        if self.table.status != "playing":
            return []
        bots, to_move = self.table.bots, self.table.game.to_move(self.table.started)
        return [seat for seat in to_move if seat in bots and seat not in self.plans]

    def check_room(self) -> None:
        """Before an entry that a person could ask for again and again."""
        if self.table.version >= MAX_ENTRIES or self.table.size >= MAX_LOG_SIZE:
            message = f"A table's log holds {MAX_ENTRIES:,} entries and {MAX_LOG_SIZE // 10**6} MB at most."
            raise LimitError("table_full", message)

    def add(self, event: Event, at: float | None = None) -> None:
        """Log an event now, or at an earlier table time, from which time then runs on."""
        entry = Entry(self.now if at is None else max(at, self.table.at), self.clock, event)
        text = write_entry(entry)
        before, after = self.table, advance(self.table, entry, len(text))
        if after.state is not before.state:
            self.plans = {
                seat: plan
                for seat, plan in self.plans.items()
                if seat in after.bots and after.seat_versions[seat] == before.seat_versions[seat]
            }
        self.table = after
        self.added.append((after, text))

    def play(
        self, seat: int | None, move: Move, at: float | None = None, receipt: Receipt | None = None
    ) -> None:
        self.add(Moved(seat, log.dump_move(self.table.game, move), receipt), at)

    def next_turn(self) -> tuple[float, int | None] | None:
        """The table time and seat of the next takeover or bot's move; for a time-out, no seat.

        Bots' moves and time-outs wait until every bot has thought, so a busy CPU changes no outcome.
        """
        deadline = self.table.deadline
        if deadline is None or self.table.status != "playing":
            return None
        times = self.table.takeovers()
        if not self.undecided:
            times |= {seat: plan.at for seat, plan in self.plans.items() if plan}
        in_time = [(at, seat) for seat, at in times.items() if at <= deadline]
        if in_time:
            return min(in_time)
        return None if self.undecided else (deadline, None)

    def due(self) -> float | None:
        """When, on the service clock, the table next needs a server."""
        times = [self.clock + THINKING_LEASE] if self.undecided else []
        if turn := self.next_turn():
            times.append(self.table.clock_at(turn[0]))
        return min(times, default=None)
