"""Who is still at a table. Signs of life gather in memory and are stored together, once a beat."""

import threading
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import Connection, func, select, tuple_, update

from emptyseat.engine.protocol import Takeover
from emptyseat.service.storage.schema import presence
from emptyseat.service.tables.entries import SILENCE_SECONDS, Left, Returned
from emptyseat.service.tables.store import TableStore
from emptyseat.service.tables.table import Table
from emptyseat.service.tables.transaction import Transaction

_SEATS_A_STATEMENT = 400


class Place(NamedTuple):
    table_id: str
    seat: int
    extra_silence: float  # is added to the time at which its person was last heard


def _place(table: Table, seat: int) -> Place:
    return Place(table.id, seat, table.people[seat].extra_silence)


def count_live_tables(connection: Connection) -> int:
    return connection.execute(select(func.count(presence.c.table_id.distinct()))).scalar_one()


def leave(transaction: Transaction, seat: int, last_seen: float | None = None) -> None:
    table = transaction.table
    if table.status == "over" or seat not in table.present:
        return
    if last_seen is not None:
        last_seen -= table.people[seat].extra_silence
    # When the last person falls silent, the table stops at the time when they were last heard.
    was_last = last_seen is not None and table.present == [seat]
    transaction.add(Left(seat), table.now(last_seen or 0.0) if was_last else None)


def come_back(transaction: Transaction, seat: int, seen: tuple[str, ...] = ()) -> None:
    if transaction.table.status == "over" or seat in transaction.table.present:
        return
    transaction.add(Returned(seat, seen))
    if seat in transaction.table.bots:
        transaction.play(seat, Takeover(bot=False))


class Presence:
    def __init__(self, store: TableStore) -> None:
        self._store = store
        self._lock = threading.Lock()
        self._seen: set[Place] = set()
        self._held: Counter[Place] = Counter()
        self.live_tables = 0  # at the last beat

    def mark_seen(self, table: Table, seat: int) -> None:
        with self._lock:
            self._seen.add(_place(table, seat))

    @contextmanager
    def hold(self, table: Table, seat: int) -> Iterator[None]:
        """Count a seat as present for as long as the block lasts."""
        place = _place(table, seat)
        with self._lock:
            self._held[place] += 1
        try:
            yield
        finally:
            with self._lock:
                self._held[place] -= 1
                if not self._held[place]:
                    del self._held[place]

    def forget_seen(self) -> None:
        with self._lock:
            self._seen.clear()

    def anybody(self) -> bool:
        with self._store.database.reading() as connection:
            self.live_tables = count_live_tables(connection)
        return self.live_tables > 0

    def store_seen(self) -> None:
        seats: defaultdict[float, list[tuple[str, int]]] = defaultdict(list)
        with self._lock:
            for place in self._seen | self._held.keys():
                seats[place.extra_silence].append((place.table_id, place.seat))
            self._seen.clear()
        for extra_silence, some in seats.items():
            for first in range(0, len(some), _SEATS_A_STATEMENT):
                self._store_seen(some[first : first + _SEATS_A_STATEMENT], extra_silence)

    def _store_seen(self, seats: list[tuple[str, int]], extra_silence: float) -> None:
        key = tuple_(presence.c.table_id, presence.c.seat)
        rows = select(presence.c.table_id, presence.c.seat).where(key.in_(seats))
        with self._store.database.writing(synced=False) as connection:
            # Waiting for a row that a move holds could deadlock; the next beat will do.
            free = key.in_(rows.with_for_update(skip_locked=True))
            seen = self._store.clock.now() + extra_silence
            connection.execute(update(presence).where(free).values(seen=seen))

    def silent_tables(self) -> list[str]:
        cutoff = self._store.clock.now() - SILENCE_SECONDS
        query = select(presence.c.table_id).where(presence.c.seen < cutoff).group_by(presence.c.table_id)
        with self._store.database.reading() as connection:
            return list(connection.scalars(query.order_by(func.min(presence.c.seen)).limit(50)))

    def drop_silent(self, table_id: str) -> None:
        with self._store.transaction(table_id) as transaction:
            silent = select(presence.c.seat, presence.c.seen).where(
                presence.c.table_id == table_id, presence.c.seen < transaction.clock - SILENCE_SECONDS
            )
            for seat, seen in transaction.connection.execute(silent.order_by(presence.c.seen)).all():
                leave(transaction, seat, seen)

    def put_off(self, table_id: str, seconds: float) -> None:
        with self._store.database.writing(synced=False) as connection:
            later = self._store.clock.now() + seconds
            connection.execute(update(presence).where(presence.c.table_id == table_id).values(seen=later))
