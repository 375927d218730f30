"""Decodes strangers' files in a helper process: its memory and time are bounded, and its crash is an error.

A few bytes of a file can ask a decoder for any amount of memory, in more ways than a header shows.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any, TypeVar, cast

import psutil

from emptyseat.engine.errors import LimitError
from emptyseat.engine.yielding import stop_if_dropped

T = TypeVar("T")

MAX_MEGABYTES = 400
MAX_CPU_SECONDS = 20
_MEGABYTES_OF_CODE = 40  # and of stack: what the limit on data does not count
_MEGABYTES_KEPT = 45  # a helper that has grown past this is not used again: the next file might not fit
_SECONDS_BETWEEN_LOOKS = 0.02
# No memory is set aside for threads, and freed blocks go back to the system.
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1", "MALLOC_MMAP_THRESHOLD_": "1000000"}


def run_confined(name: str, work: Callable[..., T], *args: object, allowance: int = 1) -> T:
    """What `work(*args)` returns or raises. All three are pickled. Errors call the file `name`.

    `allowance` multiplies both limits, for a large file of the user's own.
    """
    megabytes, seconds = allowance * MAX_MEGABYTES, allowance * MAX_CPU_SECONDS
    helper = (_idle_helper() if allowance == 1 else None) or _Helper(megabytes)
    try:
        result, error = helper.ask(work, args, seconds)
        if isinstance(error, MemoryError):
            raise error
    except BaseException as failure:
        helper.close()
        if isinstance(failure, TimeoutError):
            raise LimitError("too_complex", f"{name} takes over {seconds} s to open.") from None
        if isinstance(failure, MemoryError):
            advice = "Make it smaller, or save it as a JPEG."
            message = f"{name} needs over {megabytes} MB of memory to open. {advice}"
            raise LimitError("too_much_memory", message) from None
        if isinstance(failure, EOFError | BrokenPipeError | pickle.UnpicklingError):
            message = f"{name} stopped its decoder: it is too deeply nested, or needs over {megabytes} MB."
            raise LimitError("too_complex", message) from None
        raise
    if allowance > 1 or helper.megabytes() > _MEGABYTES_KEPT:
        helper.close()
    else:
        _idle.append(helper)
    if error:
        raise error
    return cast(T, result)


class _Helper:
    def __init__(self, most_megabytes: int) -> None:
        self._most_megabytes = most_megabytes
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve({most_megabytes})"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, **_ENVIRONMENT, "PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self._usage = psutil.Process(self.process.pid)
        self._talker = ThreadPoolExecutor(1, "confined")

    def ask(
        self, work: Callable[..., Any], args: tuple[object, ...], seconds: float
    ) -> tuple[Any, BaseException | None]:
        allowed = self._cpu_seconds() + seconds
        answer = self._talker.submit(self._exchange, (work, args))
        while wait([answer], _SECONDS_BETWEEN_LOOKS).not_done:
            stop_if_dropped()
            if self._cpu_seconds() > allowed:
                raise TimeoutError
            if self.megabytes() > self._most_megabytes:  # only Linux enforces the limit itself
                raise MemoryError
        return answer.result()

    def _exchange(self, question: object) -> tuple[Any, BaseException | None]:
        assert self.process.stdin and self.process.stdout
        pickle.dump(question, self.process.stdin)
        self.process.stdin.flush()
        result, error = pickle.load(self.process.stdout)
        return result, error

    def _family(self) -> list[psutil.Process]:
        # In a virtual environment on Windows, the process that we started only launches Python.
        return [self._usage, *(self._usage.children() if sys.platform == "win32" else ())]

    def _cpu_seconds(self) -> float:
        with suppress(psutil.Error):
            return sum(sum(process.cpu_times()[:2]) for process in self._family())
        return 0

    def megabytes(self) -> float:
        with suppress(psutil.Error):
            uses = [process.memory_info() for process in self._family()]
            return sum(max(use.rss, getattr(use, "data", 0)) for use in uses) / 1e6
        return 0

    def close(self) -> None:
        self.process.kill()
        self._talker.shutdown()
        with suppress(OSError), self.process:
            pass


_idle: list[_Helper] = []
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_idle.clear)


def _idle_helper() -> _Helper | None:
    with suppress(IndexError):
        while (helper := _idle.pop()).process.poll() is not None:
            helper.close()
        return helper
    return None


@atexit.register
def _close_helpers() -> None:
    while helper := _idle_helper():
        helper.close()


def _serve(megabytes: int) -> None:
    """The helper's life. It ends when its parent does, and so closes the pipe."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # a lower limit holds already
            resource.setrlimit(resource.RLIMIT_DATA, ((megabytes - _MEGABYTES_OF_CODE) * 10**6,) * 2)
    with os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(2, 1)  # whatever a library prints must not reach the pipe
        while True:
            pickle.dump(_outcome(*pickle.load(sys.stdin.buffer)), answers)
            answers.flush()


def _outcome(work: Callable[..., Any], args: tuple[object, ...]) -> tuple[Any, Exception | None]:
    try:
        return work(*args), None
    except Exception as error:
        return None, error
