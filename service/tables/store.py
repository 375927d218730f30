"""Tables in SQL. Entries never change, so a remembered table is never wrong, only behind."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from emptyseat.service.errors import ServiceError
from emptyseat.service.storage.clock import ServiceClock
from emptyseat.service.storage.database import Database
from emptyseat.service.storage.notifications import notify
from emptyseat.service.storage.schema import entries, presence, table_card_sets, tables
from emptyseat.service.storage.tokens import new_id
from emptyseat.service.tables.entries import Entry, Opened, StoredTypes, read_entry, write_entry
from emptyseat.service.tables.side import Sides
from emptyseat.service.tables.table import Table, advance, open_table
from emptyseat.service.tables.transaction import PLANS, Transaction

REMEMBERED_LIVE = 1000
REMEMBERED_IDLE = 32
_NO_LIMIT = 2**31 - 1

# Built once: these run for every move.
_THE_TABLE = tables.c.id == bindparam("table")
_ROW = select(tables.c.version, tables.c.plans, tables.c.due).where(_THE_TABLE)
_LOCK = _ROW.with_for_update()
_TRY_LOCK = _ROW.with_for_update(skip_locked=True)
_UPDATE = update(tables).where(_THE_TABLE)
_APPEND = insert(entries)
_ENTRIES = (
    select(entries.c.entry)
    .where(entries.c.table_id == bindparam("table"))
    .where(entries.c.version.between(bindparam("first"), bindparam("last")))
    .order_by(entries.c.version)
)


class UnknownTableError(ServiceError):
    def __init__(self) -> None:
        super().__init__(404, "unknown_table", "There is no such table. It may have expired, or been closed.")


class TableStore:
    def __init__(self, database: Database, clock: ServiceClock, sides: Sides) -> None:
        self.sides = sides
        self.database = database
        self.clock = clock
        self.name = new_id()  # tells this server's notifications from the others'
        self.after_commit: list[Callable[[Transaction], None]] = []
        self._live: OrderedDict[str, Table] = OrderedDict()
        self._idle: OrderedDict[str, Table] = OrderedDict()
        self._memory_lock = threading.Lock()

    def get(self, table_id: str) -> Table:
        with self.database.reading() as connection:
            row = connection.execute(_ROW, {"table": table_id}).first()
            if row is None:
                raise UnknownTableError()
            return self._load(connection, table_id, row.version)

    def remembered(self, table_id: str) -> Table | None:
        """The table as this server last saw it. It never blocks, and may be behind."""
        with self._memory_lock:
            return self._live.get(table_id) or self._idle.get(table_id)

    def as_it_was(self, table: Table, seat: int, seat_version: int) -> Table:
        """The table when a seat was sent that version; the present one, if it never was."""
        if seat_version >= table.seat_versions[seat]:
            return table
        return next((step for step in self.history(table) if step.seat_versions[seat] == seat_version), table)

    def following(self, table: Table, limit: int) -> list[Table]:
        """The table after each of its next entries. A 404 if it has expired, or a restore took it back."""
        with self.database.reading() as connection:
            found = list(_steps(connection, self.sides, table.id, table, table.version + limit))
            if not found:
                stored = connection.scalar(_ROW, {"table": table.id})
                if stored is None or stored < table.version:
                    raise UnknownTableError()
        return found

    def history(self, table: Table) -> Iterator[Table]:
        """The table after each of its entries."""
        with self.database.reading() as connection:
            return _steps(connection, self.sides, table.id, None, table.version)

    def log(self, table_id: str) -> list[Entry]:
        with self.database.reading() as connection:
            texts = connection.scalars(_ENTRIES, {"table": table_id, "first": 0, "last": _NO_LIMIT}).all()
        return [read_entry(text, self.sides) for text in texts]

    @contextmanager
    def transaction(self, table_id: str, *, synced: bool = True) -> Iterator[Transaction]:
        """Lock a table. What the block adds is stored when it ends, and only then made known."""
        with self.database.writing(synced=synced) as connection:
            row = connection.execute(_LOCK, {"table": table_id}).first()
            if row is None:
                raise UnknownTableError()
            table = self._load(connection, table_id, row.version)
            transaction = Transaction(connection, table, PLANS.validate_json(row.plans), self.clock.now())
            yield transaction
            self._save(transaction)
        self.announce(transaction)

    def when_due(self, table_id: str, work: Callable[[Transaction], None]) -> bool:
        """Work on a table that is due, unless another server is there or has been."""
        with self.database.writing(synced=False) as connection:
            row = connection.execute(_TRY_LOCK, {"table": table_id}).first()
            clock = self.clock.now()
            if row is None or row.due is None or row.due > clock:
                return False
            table = self._load(connection, table_id, row.version)
            transaction = Transaction(connection, table, PLANS.validate_json(row.plans), clock)
            work(transaction)
            self._save(transaction)
        self.announce(transaction)
        return True

    def create(
        self, connection: Connection, opened: Opened, client: str, begin: Callable[[Transaction], None]
    ) -> Transaction:
        """Add a table within the caller's transaction, who then calls `announce`."""
        entry = Entry(0.0, self.clock.now(), opened)
        text = write_entry(entry)
        table = open_table(new_id(), entry, len(text))
        row = {"id": table.id, "client": client, "status": table.status, "version": 0, "plans": "{}"}
        connection.execute(insert(tables), {**row, "used_at": time.time()})
        connection.execute(_APPEND, {"table_id": table.id, "version": 0, "entry": text})
        for set_id in opened.cards.sets:
            connection.execute(insert(table_card_sets), {"table_id": table.id, "set_id": set_id})
        _note_presence(connection, table, set(), entry.clock)
        transaction = Transaction(connection, table, {}, entry.clock)
        begin(transaction)
        self._save(transaction)
        return transaction

    def announce(self, transaction: Transaction) -> None:
        if transaction.is_deleted:
            with self._memory_lock:
                self._forget(transaction.table.id)
            self.database.erase_deleted()
        else:
            self._remember(transaction.table)
        for listener in self.after_commit:
            listener(transaction)

    def soonest(self, limit: int) -> list[tuple[str, float]]:
        query = select(tables.c.id, tables.c.due).where(tables.c.due.is_not(None)).order_by(tables.c.due)
        with self.database.reading() as connection:
            return [(row.id, row.due) for row in connection.execute(query.limit(limit))]

    def put_off(self, table_id: str, seconds: float) -> None:
        with self.database.writing() as connection:
            connection.execute(_UPDATE, {"table": table_id, "due": self.clock.now() + seconds})

    def _save(self, transaction: Transaction) -> None:
        connection, table = transaction.connection, transaction.table
        if self.database.is_shared and (transaction.added or transaction.is_deleted):
            notify(connection, self.name, table.id)
        if transaction.is_deleted:
            connection.execute(delete(tables).where(_THE_TABLE), {"table": table.id})
            return
        row = {
            "table": table.id,
            "plans": PLANS.dump_json(transaction.plans).decode(),
            "due": transaction.due(),
        }
        if transaction.added:
            row |= {"version": table.version, "status": table.status, "used_at": time.time()}
            if table.status == "over":  # it no longer counts against its maker
                row["client"] = ""
            added = [{"table_id": t.id, "version": t.version, "entry": text} for t, text in transaction.added]
            connection.execute(_APPEND, added)
            _note_presence(connection, table, _watched(transaction.before), transaction.clock)
        connection.execute(_UPDATE, row)

    def _load(self, connection: Connection, table_id: str, version: int) -> Table:
        known = self.remembered(table_id)
        if known and known.version > version:  # a move has just come in, or the database was rolled back
            version = connection.scalar(_ROW, {"table": table_id}) or 0
        if known and known.version == version:
            return known
        if known and known.version > version:
            with self._memory_lock:
                self._forget(table_id)
            known = None
        table = replay(connection, self.sides, table_id, known, version)
        if table is None:
            raise UnknownTableError()
        self._remember(table)
        return table

    def _remember(self, table: Table) -> None:
        is_live = bool(_watched(table))
        memory, room = (self._live, REMEMBERED_LIVE) if is_live else (self._idle, REMEMBERED_IDLE)
        with self._memory_lock:
            known = self._live.get(table.id) or self._idle.get(table.id)
            if known and known.version > table.version:  # a later commit's thread got here first
                return
            self._forget(table.id)
            memory[table.id] = table
            if len(memory) > room:
                memory.popitem(last=False)

    def _forget(self, table_id: str) -> None:
        self._live.pop(table_id, None)
        self._idle.pop(table_id, None)


def _steps(
    connection: Connection, sides: Mapping[str, StoredTypes], table_id: str, table: Table | None, last: int
) -> Iterator[Table]:
    """The entries are fetched at once, and played as they are asked for."""
    bounds = {"table": table_id, "first": table.version + 1 if table else 0, "last": last}
    texts = connection.scalars(_ENTRIES, bounds).all()

    def played(table: Table | None) -> Iterator[Table]:
        for text in texts:
            entry = read_entry(text, sides)
            table = advance(table, entry, len(text)) if table else open_table(table_id, entry, len(text))
            yield table

    return played(table)


def replay(
    connection: Connection,
    sides: Mapping[str, StoredTypes],
    table_id: str,
    table: Table | None = None,
    last: int = _NO_LIMIT,
) -> Table | None:
    """The table after entry `last`, played on from `table` if one is given. None: it has expired."""
    for step in _steps(connection, sides, table_id, table, last):
        table = step
    return table


def _watched(table: Table) -> set[int]:
    """The seats whose silence would be noticed."""
    return set() if table.status == "over" else set(table.present)


def _note_presence(connection: Connection, table: Table, before: set[int], clock: float) -> None:
    after = _watched(table)
    if gone := before - after:
        connection.execute(delete(presence).where(presence.c.table_id == table.id, presence.c.seat.in_(gone)))
    for seat in after - before:
        seen = clock + table.people[seat].extra_silence
        connection.execute(insert(presence), {"table_id": table.id, "seat": seat, "seen": seen})
