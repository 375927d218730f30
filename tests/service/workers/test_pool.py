import asyncio
import os
import sys
import threading

import pytest

from emptyseat.engine.yielding import give_way, giving_way
from emptyseat.service.errors import ServiceError
from emptyseat.service.http.problems import refusal
from emptyseat.service.workers import pool, priority, round_robin
from emptyseat.service.workers.pool import Caller, Workers, current_caller
from emptyseat.service.workers.priority import table_work
from emptyseat.service.workers.round_robin import BEGUN_A_CLIENT, RoundRobin


@pytest.fixture(autouse=True)
def a_turn_is_one_piece(monkeypatch):
    monkeypatch.setattr(round_robin, "TURN_SECONDS", 0)


def order_of(*jobs):
    """Each job is a client and its pieces' names. They all arrive while the only turn is taken."""
    turns, opened, done = RoundRobin(1, "test", 0), threading.Event(), []

    def work(pieces):
        done.append(pieces[0])
        done.extend(giving_way(pieces[1:]))

    turns.submit("first", opened.wait)
    results = [turns.submit(client, lambda pieces=pieces: work(pieces)) for client, pieces in jobs]
    opened.set()
    for result in results:
        result.result()
    return "".join(done)


def test_clients_take_turns_however_many_jobs_each_has():
    assert order_of(("ann", "aaa"), ("ann", "AAA"), ("bob", "bbb"), ("cat", "c")) == "abcAbabAaA"


def test_a_client_has_few_jobs_half_done():
    done = order_of(*[("ann", "()")] * 20)
    assert max(done[:end].count("(") - done[:end].count(")") for end in range(40)) == BEGUN_A_CLIENT


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a priority for each thread")
def test_jobs_run_at_a_lower_priority_than_the_server():
    own = os.nice(0)
    assert RoundRobin(1, "test", 3).submit("ann", lambda: os.nice(0)).result() == min(own + 3, 19)
    assert os.nice(0) == own


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a priority for each thread")
def test_a_thread_that_a_job_started_is_no_lower_than_the_others():
    turns = RoundRobin(2, "test", 3)
    inner = turns.submit("ann", lambda: turns.submit("bob", lambda: os.nice(0)).result())
    assert inner.result() == min(os.nice(0) + 3, 19)


def test_a_job_waits_for_a_move_being_stored_but_not_for_ever(monkeypatch):
    turns = RoundRobin(1, "test", 1)
    with table_work.in_progress():
        assert turns.submit("ann", lambda: "done").result() == "done"
    monkeypatch.setattr(priority, "_LONGEST_WAIT", None)
    waits, wait_for = threading.Event(), table_work._changed.wait_for
    monkeypatch.setattr(table_work._changed, "wait_for", lambda *args: waits.set() or wait_for(*args))
    with table_work.in_progress():
        job = RoundRobin(1, "test", 1).submit("ann", lambda: "done")
        waits.wait()
        assert not job.done()
    assert job.result() == "done"


class Endless:
    def __init__(self):
        self.began, self.ended = threading.Event(), threading.Event()

    def __call__(self):
        self.began.set()
        try:
            while True:
                give_way()
        finally:
            self.ended.set()


async def ask(workers, client, work, leaves=None):
    async def receive():
        await (leaves or asyncio.Event()).wait()
        return {"type": "http.disconnect"}

    current_caller.set(Caller(client, receive))
    try:
        return await workers.run(work)
    except ServiceError as error:
        return error


def test_work_is_dropped_when_its_client_leaves():
    async def scenario():
        workers, leaves, jobs = (
            Workers(1, 64),
            asyncio.Event(),
            [Endless() for _ in range(BEGUN_A_CLIENT + 1)],
        )
        asking = asyncio.gather(*(ask(workers, "ann", job, leaves) for job in jobs))
        begun = jobs[:-1]
        for job in begun:
            await asyncio.to_thread(job.began.wait)
        assert await ask(workers, "bob", lambda: "answer") == "answer"
        leaves.set()
        assert {error.code for error in await asking} == {"client_gone"}
        for job in begun:
            job.ended.wait()
        assert await ask(workers, "ann", lambda: "answer") == "answer"
        assert workers.admitted == 0

    asyncio.run(scenario())


def test_a_client_that_fills_the_queue_is_refused_and_others_are_served_until_the_stop():
    async def scenario():
        workers, jobs = Workers(1, 2), [Endless() for _ in range(3)]
        asking = asyncio.gather(*(ask(workers, "ann", job) for job in jobs))
        for job in jobs:
            await asyncio.to_thread(job.began.wait)
        busy = refusal(await ask(workers, "ann", int))
        assert (busy.status_code, busy.headers["retry-after"]) == (503, "1")
        assert await ask(workers, "bob", lambda: "answer") == "answer"
        workers.close()
        assert {error.code for error in (*await asking, await ask(workers, "bob", int))} == {"stopping"}
        for job in jobs:
            job.ended.wait()

    asyncio.run(scenario())


def test_an_error_reaches_its_own_caller_and_frees_the_turn():
    async def scenario():
        workers = Workers(1, 1)
        with pytest.raises(ZeroDivisionError):
            await workers.run(divmod, 1, 0)
        assert await workers.run(divmod, 7, 2) == (3, 1)

    asyncio.run(scenario())


def test_workers_are_stuck_only_when_every_turn_is(monkeypatch):
    monkeypatch.setattr(pool, "SECONDS_STUCK", 0)

    async def scenario():
        workers, freed, began = Workers(2, 1), threading.Event(), threading.Semaphore(0)
        asking = []
        try:
            for _ in range(2):
                await workers.check()
                asking.append(asyncio.create_task(workers.run(lambda: began.release() or freed.wait())))
                await asyncio.to_thread(began.acquire)
            with pytest.raises(ServiceError, match="No thread"):
                await workers.check()
        finally:
            freed.set()
        await asyncio.gather(*asking)

    asyncio.run(scenario())
