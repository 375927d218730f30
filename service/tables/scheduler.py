"""The threads that keep tables going between requests.

None of them owns a table: all that they need is in the database, so any server can take any turn.
"""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial

from emptyseat.engine.yielding import Dropped, giving_way, on_give_way
from emptyseat.service.errors import ServiceError
from emptyseat.service.settings import Settings
from emptyseat.service.storage.clock import BEAT_SECONDS, ServiceClock
from emptyseat.service.storage.database import StorageError
from emptyseat.service.storage.expiry import sweep
from emptyseat.service.tables.bots import Bots
from emptyseat.service.tables.play import Play
from emptyseat.service.tables.presence import Presence
from emptyseat.service.tables.side import BotPool
from emptyseat.service.tables.store import TableStore, UnknownTableError
from emptyseat.service.tables.table import Table
from emptyseat.service.tables.transaction import Plans, Transaction
from emptyseat.service.workers.pool import SECONDS_STUCK
from emptyseat.service.workers.priority import lower_thread_priority, table_work

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_SWEEPS = 600
_SECONDS_AFTER_A_FAULT = 30
_SECONDS_LATE = 5
_TABLES_AT_ONCE = 50
_SHORTEST_SLEEP = 0.002


class Scheduler:
    def __init__(
        self,
        store: TableStore,
        clock: ServiceClock,
        presence: Presence,
        play: Play,
        bots: Bots,
        settings: Settings,
    ) -> None:
        self._store = store
        self._clock = clock
        self._presence = presence
        self._play = play
        self._bots = bots
        self._settings = settings
        self.stopping = threading.Event()
        self._threads: list[threading.Thread] = []
        self._alarm = threading.Event()
        self._alarm_set_for = math.inf
        self._pools: dict[BotPool, ThreadPoolExecutor] = {}
        # A thread of low priority must not hold the database's lock.
        self._storing = ThreadPoolExecutor(1, thread_name_prefix="plans")
        self._to_think: dict[str, tuple[Table, list[int]]] = {}  # at most one job waits for a table
        self._asked_at: dict[str, float] = {}  # tables whose job waits or runs, the oldest first
        self._tasks_began: dict[Callable[[], float], float] = {}
        self._lock = threading.Lock()

    def start(self) -> None:
        self._storing.submit(int)  # starts its thread here: one that a bot started would have its priority
        self._store.after_commit.append(self._committed)
        self.spawn("beat", lambda: self._repeat(self.beat, self.stopping))
        self.spawn("turns", lambda: self._repeat(self.take_turns, self._alarm))
        self.spawn("sweep", lambda: self._repeat(self._sweep, self.stopping))

    def spawn(self, name: str, work: Callable[[], None]) -> None:
        """`work` must end once `stopping` is set."""
        self._threads.append(threading.Thread(target=work, name=name, daemon=True))
        self._threads[-1].start()

    def stop(self) -> None:
        with self._lock:
            self.stopping.set()
        self._alarm.set()
        for thread in self._threads:
            thread.join()
        for pool in self._pools.values():
            pool.shutdown(cancel_futures=True)
        self._storing.shutdown(cancel_futures=True)

    def check(self) -> None:
        """Raise a 503 if the tables' time no longer runs."""
        began = min(self._tasks_began.copy().values(), default=math.inf)
        if time.monotonic() - began > SECONDS_STUCK:
            raise ServiceError(503, "stuck", f"The tables have not moved on for {SECONDS_STUCK} seconds.")

    @property
    def bots_are_late(self) -> bool:
        with self._lock:
            return time.monotonic() - next(iter(self._asked_at.values()), math.inf) > _SECONDS_LATE

    def _repeat(self, task: Callable[[], float], alarm: threading.Event) -> None:
        while not self.stopping.is_set():
            pause = BEAT_SECONDS
            self._tasks_began[task] = time.monotonic()
            with _logging_errors():
                pause = task()
            del self._tasks_began[task]
            alarm.wait(pause)

    def beat(self) -> float:
        """Move the clock on and notice drop-outs. Each task returns the seconds until its next run."""
        if not self._presence.anybody():  # then no table's time runs, and the disk can rest
            self._presence.forget_seen()
            self._clock.listen()
            return BEAT_SECONDS
        started = time.monotonic()
        with table_work.in_progress():
            self._clock.beat()
            self._presence.store_seen()
        for table_id in self._presence.silent_tables():
            with _logging_errors(table_id):
                self._drop_silent(table_id)
            if time.monotonic() - started > BEAT_SECONDS:
                return 0
        return BEAT_SECONDS

    def _drop_silent(self, table_id: str) -> None:
        try:
            self._presence.drop_silent(table_id)
        except StorageError:
            raise
        except Exception:  # a broken table would fail again at every beat, ahead of the rest
            self._presence.put_off(table_id, _SECONDS_AFTER_A_FAULT)
            raise

    def take_turns(self) -> float:
        self._alarm_set_for = math.inf
        self._alarm.clear()
        soonest = self._store.soonest(_TABLES_AT_ONCE)
        turns_taken = 0
        for table_id, due in soonest:
            wait = due - self._clock.now()
            if wait > 0:
                self._alarm_set_for = due
                return min(max(wait, _SHORTEST_SLEEP), BEAT_SECONDS)
            turns_taken += self._take_turn(table_id)
        if turns_taken:
            return 0
        return 10 * _SHORTEST_SLEEP if soonest else BEAT_SECONDS  # other servers are at those tables

    def _take_turn(self, table_id: str) -> bool:
        try:
            self._play.judge_timeout_ahead(table_id, self._clock.now())
            with table_work.in_progress():
                return self._store.when_due(table_id, self._play.catch_up)
        except StorageError:
            raise
        except Exception:  # one broken table must not hold up the rest
            logger.exception("A table cannot go on", extra={"table": table_id})
            self._store.put_off(table_id, _SECONDS_AFTER_A_FAULT)
            return False

    def _sweep(self) -> float:
        more = sweep(self._store.database, self._settings.table_days, self._settings.deck_days)
        return 0.05 if more else _SECONDS_BETWEEN_SWEEPS

    def _committed(self, transaction: Transaction) -> None:
        table, due = transaction.table, transaction.due()
        seats = [] if transaction.is_deleted else transaction.undecided
        self._have_think(table, seats)
        if due is not None and due < self._alarm_set_for and (not seats or transaction.next_turn()):
            self._alarm.set()

    def _have_think(self, table: Table, seats: list[int]) -> None:
        """This replaces the table's waiting job, so that a pool which is behind does no stale work."""
        with self._lock:
            waiting, has_job = self._to_think.get(table.id), table.id in self._asked_at
            is_news = waiting[0].version <= table.version if waiting else bool(seats)
            if is_news:
                self._to_think[table.id] = (table, seats)
                if not has_job:
                    self._queue(table)

    def _queue(self, table: Table) -> None:
        if not self.stopping.is_set():
            pool = self._bots.pool(table)
            if pool not in self._pools:
                nice = partial(lower_thread_priority, pool.niceness)
                self._pools[pool] = ThreadPoolExecutor(pool.threads, f"{pool.name}-bots", nice)
            self._pools[pool].submit(self._think, table.id)
            self._asked_at[table.id] = time.monotonic()

    def _think(self, table_id: str) -> None:
        """One thread at a time thinks for a table."""
        on_give_way.set(self._give_way)
        with self._lock:
            table, seats = self._to_think.pop(table_id)
        with suppress(Dropped), _logging_errors(table_id):
            if plans := {seat: self._bots.think(table, seat) for seat in giving_way(seats)}:
                self._storing.submit(self._store_plans, table, plans).result()
        with self._lock, _logging_errors(table_id):
            del self._asked_at[table_id]
            if table_id in self._to_think:
                self._queue(self._to_think[table_id][0])

    def _give_way(self) -> None:
        table_work.wait()
        if self.stopping.is_set():
            raise Dropped

    def _store_plans(self, table: Table, plans: Plans) -> None:
        with table_work.in_progress():
            self._play.store_plans(table, plans)


@contextmanager
def _logging_errors(table_id: str | None = None) -> Iterator[None]:
    try:
        # The database logs an outage once, and a table may be closed at any moment.
        with suppress(StorageError, UnknownTableError):
            yield
    except Exception:
        logger.exception("A table's task failed", extra={"table": table_id})
