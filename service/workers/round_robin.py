"""Blocking jobs of many clients share a few cores. A long job hands on its turn whenever it gives way."""

import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from emptyseat.engine.yielding import Dropped, is_dropped, on_give_way
from emptyseat.service.workers.priority import lower_thread_priority, table_work

TURN_SECONDS = 0.02
# A paused job keeps its thread and its memory, so a client's further jobs wait before they begin.
BEGUN_A_CLIENT = 4
_MOST_THREADS = 1024


@dataclass(eq=False)
class Job:
    client: str
    work: Callable[[], Any]
    result: Future[Any] = field(default_factory=Future)  # cancel it to drop the job
    resumed: threading.Event = field(default_factory=threading.Event)
    turn_began: float | None = None


class RoundRobin:
    """Safe to share between threads. With some `niceness`, its jobs also give way to the tables."""

    def __init__(self, turns: int, name: str, niceness: int) -> None:
        self._turns = turns
        self._niceness = niceness
        self._lock = threading.Lock()
        self._waiting: dict[str, list[Job]] = {}  # by client, the next to be served first
        self._running: set[Job] = set()
        self._begun: Counter[str] = Counter()
        self._threads = ThreadPoolExecutor(_MOST_THREADS, name, partial(lower_thread_priority, niceness))

    def submit(self, client: str, work: Callable[[], Any]) -> Future[Any]:
        job = Job(client, work)
        job.result.add_done_callback(lambda _: self._withdraw(job))
        with self._lock:
            self._waiting.setdefault(client, []).append(job)
            self._hand_out_turns()
        return job.result

    def seconds_stuck(self) -> float:
        """For how long every turn has been held by work that does not give way."""
        with self._lock:
            if len(self._running) < self._turns:
                return 0
            return time.monotonic() - max(job.turn_began or 0 for job in self._running)

    def _withdraw(self, job: Job) -> None:
        with self._lock:
            if job in self._waiting.get(job.client, ()):
                self._leave_queue(job)
        job.resumed.set()
        job.work = _nothing  # a job and its result refer to each other, and the work may hold an upload

    def _leave_queue(self, job: Job) -> None:
        jobs = self._waiting.pop(job.client)
        jobs.remove(job)
        if jobs:
            self._waiting[job.client] = jobs

    def _hand_out_turns(self) -> None:
        while len(self._running) < self._turns and (job := self._next()):
            self._leave_queue(job)
            self._running.add(job)
            is_new, job.turn_began = job.turn_began is None, time.monotonic()
            if is_new:
                self._begun[job.client] += 1
                self._threads.submit(Context().run, self._do, job)
            else:
                job.resumed.set()

    def _next(self) -> Job | None:
        """Of the client that holds the fewest turns, and among those the one that has waited longest."""
        held = Counter(job.client for job in self._running)
        for client in sorted(self._waiting, key=held.__getitem__):
            may_begin = self._begun[client] < self._turns - 1 + BEGUN_A_CLIENT
            for job in self._waiting[client]:
                if may_begin or job.turn_began is not None:
                    return job
        return None

    def _do(self, job: Job) -> None:
        on_give_way.set(partial(self._give_way, job))
        is_dropped.set(job.result.cancelled)
        try:
            with suppress(Dropped, InvalidStateError):  # the job was dropped meanwhile
                try:
                    self._go_on(job)
                    job.result.set_result(job.work())
                except Dropped:
                    raise
                except BaseException as error:  # such as a panic in a library written in Rust
                    job.result.set_exception(error)
        finally:
            with self._lock:
                self._running.discard(job)
                self._begun -= Counter([job.client])
                self._hand_out_turns()

    def _give_way(self, job: Job) -> None:
        if time.monotonic() - (job.turn_began or 0) >= TURN_SECONDS:
            with self._lock:
                job.resumed.clear()
                if job.result.cancelled():
                    raise Dropped
                self._running.remove(job)
                self._waiting[job.client] = [*self._waiting.pop(job.client, ()), job]
                self._hand_out_turns()
            job.resumed.wait()
        self._go_on(job)

    def _go_on(self, job: Job) -> None:
        if self._niceness:
            table_work.wait()
        if job.result.cancelled():
            raise Dropped


def _nothing() -> None:
    pass
