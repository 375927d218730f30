"""The bounded pool of threads that keeps model work off the event loop."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import ParamSpec, TypeVar

from emptyseat.service.api.problems import HttpError

P = ParamSpec("P")
T = TypeVar("T")


class Workers:
    """Call its methods from the event loop only."""

    def __init__(self, threads: int, max_waiting: int) -> None:
        self.threads = threads
        self.admitted = 0
        self._capacity = threads + max_waiting
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix="model")

    @contextmanager
    def admit(self) -> Iterator[None]:
        """Hold a place for one request, or refuse it at once."""
        if self.admitted >= self._capacity:
            raise HttpError(503, "busy", "The models are busy. Try again in a moment.")
        self.admitted += 1
        try:
            yield
        finally:
            self.admitted -= 1

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Do a client's work. Past capacity, it gets a 503."""
        with self.admit():
            return await self.run_unrefused(work, *args, **kwargs)

    async def run_unrefused(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Do work whose amount the caller bounds itself, such as a bot's turn."""
        return await asyncio.get_running_loop().run_in_executor(self._pool, partial(work, *args, **kwargs))

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
