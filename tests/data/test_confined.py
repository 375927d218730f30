import operator
import os
import signal
import sys
import time

import psutil
import pytest

from emptyseat.data import confined
from emptyseat.data.confined import MAX_MEGABYTES, run_confined
from emptyseat.engine.errors import LimitError
from emptyseat.engine.yielding import Dropped, is_dropped


def helper_id():
    return run_confined("it", os.getpid)


def test_one_helper_serves_again_after_an_error_or_a_print():
    first = helper_id()
    with pytest.raises(ZeroDivisionError):
        run_confined("it", operator.truediv, 1, 0)
    run_confined("it", os.write, 1, b"noise")
    assert helper_id() == first != os.getpid()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the memory is watched, and not refused")
def test_memory_is_bounded():
    with pytest.raises(LimitError, match=r"cat\.png needs over 400 MB"):
        run_confined("cat.png", bytearray, MAX_MEGABYTES * 10**6)


def test_a_crash_is_an_error_and_the_next_file_is_read():
    with pytest.raises(LimitError, match=r"cat\.svg stopped its decoder"):
        run_confined("cat.svg", signal.raise_signal, signal.SIGSEGV)
    assert run_confined("it", abs, -1) == 1


def test_endless_work_is_ended(monkeypatch):
    helper = helper_id()
    monkeypatch.setattr(confined, "MAX_CPU_SECONDS", 0)
    with pytest.raises(LimitError, match="takes over"):
        run_confined("it", sum, range(10**18))
    assert not psutil.pid_exists(helper)


def test_dropped_work_ends_its_helper():
    helper, dropped = helper_id(), is_dropped.set(lambda: True)
    try:
        with pytest.raises(Dropped):
            run_confined("it", time.sleep, 10**6)
    finally:
        is_dropped.reset(dropped)
    assert not psutil.pid_exists(helper)
