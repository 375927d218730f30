"""Live tables over loopback: how soon moves are acknowledged, and memory over many finished games.

python benchmarks/server_tables.py latency [--tables N] [--seconds N] [--database URL]
python benchmarks/server_tables.py saturated [--tables N] [--seconds N] [--database URL]
python benchmarks/server_tables.py memory [--games N] [--database URL]
"""

import argparse
import asyncio
import multiprocessing
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

import numpy as np
import psutil
from server_heavy_clients import heaviest_requests, saturate

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "support"))
from servers import running_server
from table_clients import PATIENT
from table_people import Record, SimulatedPerson

SHARE_TO_ARRIVE = 1 / 3  # of the run
GAMES_AT_ONCE = 4
GAMES_A_DEKALKO = 50  # one costs as much as dozens of these short Diego games
SHORT = {"dekalko": {"seats": 3}, "diego": {"families": 3}}


def play_fast(server, record, game, seed):
    choices = {"game": game, "speed": 1000, "options": PATIENT[game], **SHORT[game]}
    return SimulatedPerson(server.port, record, Random(seed), hasty=True).play(choices)


async def load_what_is_lazy(server):
    await asyncio.gather(*(play_fast(server, Record(), game, 0) for game in SHORT))


async def saturated(server, tables, seconds):
    """The heavy clients have a process of their own, or sending their bodies would count as moves' time."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        requests = process.submit(heaviest_requests).result()
        statuses = process.submit(saturate, server.port, requests, seconds)
        await latency(server, tables, seconds)
        print(f"Heavy requests by status: {statuses.result()}")


async def latency(server, tables, seconds):
    record, process = Record(), psutil.Process(server.process.pid)

    async def sit(number):
        await asyncio.sleep(SHARE_TO_ARRIVE * seconds * number / tables)
        person = SimulatedPerson(server.port, record, Random(number))
        while True:
            await person.play({"game": ("dekalko", "diego")[number % 2]})

    process.cpu_percent()
    async with asyncio.TaskGroup() as tasks:
        people = [tasks.create_task(sit(number)) for number in range(tables)]
        await asyncio.sleep(seconds)
        for person in people:
            person.cancel()
    cpu = process.cpu_percent()
    print(f"{tables} tables for {seconds} s: {cpu:.0f} % of a core, {megabytes(server):.0f} MB")
    every_move = [time for times in record.seconds.values() for time in times]
    for kind, times in {**record.seconds, "all moves": every_move}.items():
        median, p99, most = 1000 * np.percentile(times, [50, 99, 100])
        print(f"{kind:>10}: {len(times):5}, median {median:.0f} ms, p99 {p99:.0f} ms, slowest {most:.0f} ms")
    print(f"Refusals by status: {dict(record.refusals)}; faults logged: {faults(server)}")


async def memory(server, games):
    record, numbers = Record(), iter(range(games))

    async def play_on():
        for number in numbers:
            await play_fast(server, record, "diego" if number % GAMES_A_DEKALKO else "dekalko", number)
            if record.games % max(games // 10, 1) == 0:
                print(f"{record.games:5} finished games: {megabytes(server):.0f} MB", flush=True)

    await asyncio.gather(*(play_on() for _ in range(GAMES_AT_ONCE)))
    print(f"Faults logged: {faults(server)}")


def megabytes(server):
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def faults(server):
    return server.log().count('"level": "error"')


def main(measure, tables, seconds, games, database, model):
    settings = {"model": model} | ({"database": database} if database else {})
    limits = {"max_tables_per_client": 2 * tables, "max_streams_per_client": 2 * tables}  # one address is all
    with tempfile.TemporaryDirectory() as folder, running_server(folder, **limits, **settings) as server:
        if measure == "memory":
            asyncio.run(memory(server, games))
        else:
            asyncio.run(load_what_is_lazy(server))
            asyncio.run((latency if measure == "latency" else saturated)(server, tables, seconds))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["latency", "saturated", "memory"])
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=90)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--model", default="large")
    parser.add_argument("--database", help="By default, a new SQLite file.")
    main(**vars(parser.parse_args()))
