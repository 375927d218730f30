"""Who is still at a table. Signs of life gather in memory and are stored together, once a beat."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, func, select, tuple_, update

from emptyseat.engine.protocol import Takeover
from emptyseat.service.storage.schema import presence
from emptyseat.service.tables.entries import Left, Returned
from emptyseat.service.tables.store import TableStore
from emptyseat.service.tables.transaction import Transaction

SILENCE_SECONDS = 8.0  # a person who is silent for longer has dropped out
_SEATS_A_STATEMENT = 400

Place = tuple[str, int]


def count_live_tables(connection: Connection) -> int:
    return connection.execute(select(func.count(presence.c.table_id.distinct()))).scalar_one()


def leave(transaction: Transaction, seat: int, last_seen: float | None = None) -> None:
    table = transaction.table
    if table.status == "over" or seat not in table.present:
        return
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

    def mark_seen(self, table_id: str, seat: int) -> None:
        with self._lock:
            self._seen.add((table_id, seat))

    @contextmanager
    def hold(self, table_id: str, seat: int) -> Iterator[None]:
        """Count a seat as present for as long as the block lasts."""
        place = (table_id, seat)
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
        with self._lock:
            places = list(self._seen | self._held.keys())
            self._seen.clear()
        place = tuple_(presence.c.table_id, presence.c.seat)
        for first in range(0, len(places), _SEATS_A_STATEMENT):
            some = select(presence.c.table_id, presence.c.seat).where(
                place.in_(places[first : first + _SEATS_A_STATEMENT])
            )
            with self._store.database.writing(synced=False) as connection:
                # Waiting for a row that a move holds could deadlock; the next beat will do.
                free = place.in_(some.with_for_update(skip_locked=True))
                connection.execute(update(presence).where(free).values(seen=self._store.clock.now()))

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
