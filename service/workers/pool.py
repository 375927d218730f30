"""Runs a request's blocking work off the event loop, for as long as someone waits for it."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from typing import Any, ParamSpec, TypeVar

from starlette.types import Receive

from emptyseat.service.errors import ServiceError
from emptyseat.service.workers.priority import MODELS_NICENESS
from emptyseat.service.workers.round_robin import RoundRobin

P = ParamSpec("P")
T = TypeVar("T")

SECONDS_STUCK = 60
_PLACES_KEPT_FOR_A_CLIENT = 2


@dataclass(frozen=True)
class Caller:
    address: str
    receive: Receive = asyncio.Future

    async def hang_up(self) -> None:
        """Returns once the client has gone. The request's body must have been read."""
        while (await self.receive())["type"] != "http.disconnect":
            pass


_SERVER_ITSELF = Caller("server")
current_caller = ContextVar("current_caller", default=_SERVER_ITSELF)


class Workers:
    """Call its methods from the event loop only. Long work calls `give_way` between its pieces."""

    def __init__(
        self, threads: int, max_waiting: int, name: str = "model", niceness: int = MODELS_NICENESS
    ) -> None:
        self._capacity = threads + max_waiting
        self._by_client: Counter[str] = Counter()
        self._turns = RoundRobin(threads, name, niceness)
        self._jobs: set[Future[Any]] = set()
        self._closed = False

    @property
    def admitted(self) -> int:
        return self._by_client.total()

    @property
    def is_full(self) -> bool:
        return self.admitted >= self._capacity

    @contextmanager
    def admit(self) -> Iterator[None]:
        """Hold a place for one request, or refuse it at once. No client can take the others' last places."""
        client = current_caller.get().address
        has_few = self._by_client[client] < _PLACES_KEPT_FOR_A_CLIENT
        if self.admitted >= self._capacity * (2 if has_few else 1):
            raise ServiceError(503, "busy", "The models are busy. Try again in a moment.")
        self._by_client[client] += 1
        try:
            yield
        finally:
            self._by_client -= Counter([client])

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Do a client's work. Past capacity, it gets a 503."""
        with self.admit():
            return await self.run_unrefused(work, *args, **kwargs)

    async def run_unrefused(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Do the work of a request that holds a place."""
        self._check_open()
        caller = current_caller.get()
        job: Future[T] = self._turns.submit(caller.address, partial(work, *args, **kwargs))
        self._jobs.add(job)
        done, gone = asyncio.wrap_future(job), asyncio.ensure_future(caller.hang_up())
        try:
            either: list[asyncio.Future[Any]] = [done, gone]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if done.done() and not done.cancelled():
                return done.result()
            self._check_open()
            raise ServiceError(408, "client_gone", "The client left before its answer was ready.")
        finally:
            self._jobs.remove(job)
            for pending in (job, done, gone):
                pending.cancel()

    async def check(self) -> None:
        """Raise a 503 unless new work would get done."""
        self._check_open()
        if self._turns.seconds_stuck() > SECONDS_STUCK:
            message = f"No thread has finished a piece of work for {SECONDS_STUCK} seconds."
            raise ServiceError(503, "stuck", message)

    def close(self) -> None:
        """Answer all that waits with a 503. Running work ends when it next gives way."""
        self._closed = True
        for job in list(self._jobs):
            job.cancel()

    def _check_open(self) -> None:
        if self._closed:
            raise ServiceError(503, "stopping", "The server is stopping. Try again in a moment.")
