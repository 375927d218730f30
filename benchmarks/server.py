"""The server's start and memory, its guess route against the bare model, new labels, and refusals.

python benchmarks/server.py [--model M] [--guesses N] [--clients N] [--starts N]
"""

import argparse
import asyncio
import json
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import numpy as np
import psutil
from plain_http import connected

from emptyseat.data.dekalko import vocabulary
from emptyseat.models.dekalko.drawing import read_strokes
from emptyseat.models.dekalko.guesser.guesser import load_guesser
from emptyseat.service.dekalko.schemas import MAX_LABELS
from emptyseat.service.settings import Settings

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "support"))
from oversized import oversized_requests
from servers import PATIENCE, running_server

JSON = {"Content-Type": "application/json"}


def scribbles(count):
    """Each is new, so that no cache helps, and is as large as a usual doodle: 6 strokes of 10 points."""
    steps = np.random.default_rng(0).normal(0, 25, (count, 6, 2, 10))
    return steps.cumsum(axis=-1).round().tolist()


def bare_rate(model, drawings, threads):
    guesser, labels = load_guesser(model), vocabulary.labels("en")
    strokes = [read_strokes(drawing) for drawing in drawings]
    guesser.rank(strokes[:1], labels)
    began = time.perf_counter()
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(lambda drawing: guesser.rank([drawing], labels), strokes))
    return len(drawings) / (time.perf_counter() - began)


async def route_rate(port, drawings, clients):
    bodies = iter([json.dumps({"strokes": drawing}).encode() for drawing in drawings])

    async def client():
        async with connected(port) as http:
            for body in bodies:
                status, answer = await http.request("POST", "/v1/dekalko/guess", body)
                if status != 200:
                    raise SystemExit(answer.decode())

    began = time.perf_counter()
    await asyncio.gather(*(client() for _ in range(clients)))
    return len(drawings) / (time.perf_counter() - began)


def start_seconds(model):
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        with running_server(folder, model=model) as server:
            httpx.get(f"{server.url}/healthz", trust_env=False).raise_for_status()
            return time.perf_counter() - began


def new_labels_seconds(url, drawing):
    """Pairs of the vocabulary's words, which no cache holds."""
    words = [label for label in vocabulary.labels("en") if " " not in label]
    pairs = np.random.default_rng(0).choice(len(words) ** 2, MAX_LABELS, replace=False)
    labels = [f"{words[pair // len(words)]} {words[pair % len(words)]}" for pair in pairs]
    body = {"strokes": drawing, "labels": labels}
    answer = httpx.post(f"{url}/v1/dekalko/guess", json=body, timeout=PATIENCE, trust_env=False)
    return answer.raise_for_status().elapsed.total_seconds()


def refusal_milliseconds(url):
    with httpx.Client(base_url=url, headers=JSON, timeout=PATIENCE, trust_env=False) as http:
        for limit, (path, body, status, _) in oversized_requests().items():
            answers = [http.post(path, content=body) for _ in range(5)]
            if any(answer.status_code != status for answer in answers):
                raise SystemExit(f"{limit}: {answers[0].text}")
            yield limit, 1000 * statistics.median(answer.elapsed.total_seconds() for answer in answers)


def megabytes(server):
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def main(model, guesses, clients, starts):
    drawings, threads = scribbles(guesses), Settings().model_threads
    bare = bare_rate(model, drawings, threads)
    seconds = statistics.median(start_seconds(model) for _ in range(starts))
    print(f"Ready in {seconds:.1f} s (median of {starts}, with a warm cache and an empty database)")
    with tempfile.TemporaryDirectory() as folder, running_server(folder, model=model) as server:
        at_start = megabytes(server)
        served = asyncio.run(route_rate(server.port, drawings, clients))
        print(f"Memory: {at_start:.0f} MB when ready, {megabytes(server):.0f} MB after {guesses} guesses")
        print(f"Bare model, {threads} threads: {bare:.0f} drawings/s")
        print(
            f"Guess route, {clients} clients: {served:.0f} drawings/s, {served / bare:.0%} of the bare model"
        )
        seconds = new_labels_seconds(server.url, drawings[0])
        print(f"{MAX_LABELS} new labels: {seconds:.1f} s, and then {megabytes(server):.0f} MB")
        print(
            "Refusals, median ms:", ", ".join(f"{n} {ms:.0f}" for n, ms in refusal_milliseconds(server.url))
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="large")
    parser.add_argument("--guesses", type=int, default=500)
    parser.add_argument("--clients", type=int, default=48)
    parser.add_argument("--starts", type=int, default=3)
    main(**vars(parser.parse_args()))
