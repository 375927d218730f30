"""One database, SQLite or PostgreSQL, behind two kinds of transaction."""

import asyncio
import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from sqlalchemy import URL, Connection, Engine, Insert, Table, create_engine, event, exc, make_url
from sqlalchemy.dialects import postgresql, sqlite

from emptyseat.engine.errors import InputError
from emptyseat.service.errors import ServiceError
from emptyseat.service.storage import sqlite_file

logger = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

THREADS = 4
MAX_WAITING = 256
PATIENCE_SECONDS = 10
_SQLITE_LOCK_SECONDS = 2  # for another program to let go of the file
_WAIT_IN_AN_OUTAGE = 1.0  # seconds in a queue, behind work that is slow to fail
_SECONDS_BETWEEN_ERASURES = 5.0  # while a reader keeps SQLite's log from being emptied


class StorageError(ServiceError):
    """A full disk or a lost database. `cause` is for the server's owner, not for clients."""

    def __init__(self, cause: str) -> None:
        message = "The server cannot use its database just now. Try again in a moment."
        super().__init__(503, "storage_unavailable", message, retry_after=2)
        self.cause = cause


def read_url(text: str) -> URL:
    """Accept `sqlite:///…`, `postgresql://…`, `postgres://…`, or the path of a SQLite file."""
    try:
        url = make_url(text) if "://" in text else URL.create("sqlite", database=text)
    except (exc.ArgumentError, ValueError):
        raise InputError("bad_database", "The database URL cannot be read.") from None
    backend = url.get_backend_name()
    if backend in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if backend != "sqlite":
        raise InputError("bad_database", f"The database must be SQLite or PostgreSQL, not {backend}.")
    if url.database in (None, "", ":memory:"):
        raise InputError("bad_database", "SQLite needs a file, such as sqlite:///emptyseat.db.")
    return url.set(drivername="sqlite", database=str(Path(url.database or "").expanduser()))


class Database:
    def __init__(self, url: str) -> None:
        self.url = read_url(url)
        self.is_shared = self.url.get_backend_name() == "postgresql"
        self.engine = _postgresql(self.url) if self.is_shared else _sqlite(self.url)
        # SQLite has one writer. Queueing here is fairer and quicker than its sleep-and-retry.
        self._writer = threading.Lock()
        self._file: Path | None = None  # SQLite's, once it has been opened
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="database")
        self._waiting = 0
        self._outage: str | None = None  # its cause, until a write succeeds
        self._erase_at: float | None = None  # when to empty SQLite's log of deleted rows

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._explained(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self, *, synced: bool = True) -> Iterator[Connection]:
        """A transaction that is on disk when the block ends.

        One that is not `synced` outlives a kill too, but SQLite's one writer does not wait for the disk:
        a power cut before the next synced transaction can take it back.
        """
        with self._turn_to_write(), self._explained(), self.engine.begin() as connection:
            if not self.is_shared:
                connection.exec_driver_sql(f"PRAGMA synchronous={'FULL' if synced else 'NORMAL'}")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                self._file = self._file or Path(self.url.database or "")
            yield connection
        if self._outage:
            self._outage = None
            logger.warning("The database works again")
        if self._erase_at is not None and time.monotonic() >= self._erase_at:
            self.erase_deleted()

    def erase_deleted(self) -> None:
        """Leave no copy of deleted rows in SQLite's files. If that must wait, a later write sees to it."""
        if self.is_shared:
            return
        with suppress(StorageError), self._turn_to_write():
            self._erase_at = time.monotonic() + _SECONDS_BETWEEN_ERASURES
            with self.reading() as connection:
                if sqlite_file.empty_log(connection):
                    self._erase_at = None

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run blocking work off the event loop, or refuse at once if too much is waiting."""
        if self._waiting >= MAX_WAITING:
            raise ServiceError(503, "busy", "The server is busy. Try again in a moment.")
        queued_at = time.monotonic()

        def job() -> T:
            if self._outage and time.monotonic() - queued_at > _WAIT_IN_AN_OUTAGE:
                raise StorageError(self._outage)
            return work(*args, **kwargs)

        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, job)
        finally:
            self._waiting -= 1

    def insert_if_new(self, table: Table) -> Insert:
        if self.is_shared:
            return postgresql.insert(table).on_conflict_do_nothing()
        return sqlite.insert(table).on_conflict_do_nothing()

    def close(self) -> None:
        self._threads.shutdown()
        self.engine.dispose()

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        if self.is_shared:
            yield
            return
        while not self._writer.acquire(timeout=_WAIT_IN_AN_OUTAGE):
            if self._outage:
                raise StorageError(self._outage)
        try:
            yield
        finally:
            self._writer.release()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        # SQLite would go on writing to a deleted file, and acknowledge moves that no restart will find.
        if self._file and not self._file.exists():
            raise self._failure(f"{self._file} is gone")
        try:
            yield
        except (exc.DBAPIError, exc.TimeoutError) as error:
            if isinstance(error, exc.IntegrityError | exc.ProgrammingError | exc.DataError):
                raise
            raise self._failure(str(getattr(error, "orig", error)).strip().partition("\n")[0]) from error

    def _failure(self, cause: str) -> StorageError:
        if not self._outage:
            logger.error("The database failed: %s", cause)
        self._outage = cause
        return StorageError(cause)


def _sqlite(url: URL) -> Engine:
    sqlite_file.create_private(Path(url.database or ""))
    engine = create_engine(
        url, connect_args={"timeout": _SQLITE_LOCK_SECONDS}, pool_size=8, hide_parameters=True
    )

    @event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = None  # `writing` says when a transaction begins
        # Without `fullfsync`, macOS leaves a commit in the drive's cache.
        for pragma in ("fullfsync=ON", "journal_mode=WAL", "foreign_keys=ON", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgresql(url: URL) -> Engine:
    try:
        engine = create_engine(
            url,
            connect_args={**postgresql_timeouts(url), "client_encoding": "utf8"},
            pool_size=8,
            max_overflow=16,
            pool_timeout=PATIENCE_SECONDS,
            pool_pre_ping=True,
            hide_parameters=True,
        )
    except ImportError:
        raise InputError("no_driver", "PostgreSQL needs: pip install 'emptyseat[postgres]'") from None

    @event.listens_for(engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        # A frozen process must not keep a table locked, nor make the others wait for good.
        connection.execute(f"SET lock_timeout = '{2 * PATIENCE_SECONDS}s'")
        connection.execute(f"SET idle_in_transaction_session_timeout = '{PATIENCE_SECONDS}s'")
        connection.commit()

    return engine


def postgresql_timeouts(url: URL) -> dict[str, Any]:
    """Notice a database that falls silent, unless the URL has its own values."""
    defaults = {
        "connect_timeout": 5,
        "tcp_user_timeout": PATIENCE_SECONDS * 1000,
        "keepalives_idle": 5,
        "keepalives_interval": 2,
    }
    return {name: value for name, value in defaults.items() if name not in url.query}
