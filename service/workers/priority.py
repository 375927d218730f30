"""Tables come before models, both for the cores and for Python's global lock (the GIL)."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

# One value for bots and routes, and a small one: a thread that others keep off the cores may hold the GIL.
MODELS_NICENESS = 5

_SHORTEST_RUN = 0.002
_LONGEST_WAIT = 0.05


def lower_thread_priority(niceness: int) -> None:
    """Below the main thread's, since a new thread starts at that of whichever thread made it."""
    if sys.platform == "linux":  # elsewhere, niceness belongs to the whole process
        with suppress(OSError):
            usual = os.getpriority(os.PRIO_PROCESS, os.getpid())
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), usual + niceness)


class _TableWork:
    """The moves that this process is judging or storing.

    A transaction gives up the GIL at each statement. Beside a busy Python thread it waits each time to get
    it back, and every other move waits for that transaction.
    """

    def __init__(self) -> None:
        self._count = 0
        self._changed = threading.Condition()
        self._thread = threading.local()

    @contextmanager
    def in_progress(self) -> Iterator[None]:
        with self._changed:
            self._count += 1
        try:
            yield
        finally:
            with self._changed:
                self._count -= 1
                if not self._count:
                    self._changed.notify_all()

    def wait(self) -> None:
        """Neither long nor often, so that the models go on however busy the tables are."""
        if self._count and time.monotonic() - getattr(self._thread, "resumed", 0) > _SHORTEST_RUN:
            with self._changed:
                self._changed.wait_for(lambda: not self._count, _LONGEST_WAIT)
            self._thread.resumed = time.monotonic()


table_work = _TableWork()
