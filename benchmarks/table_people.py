"""A simulated person at a live table, who makes the same requests as the web client."""

import asyncio
import json
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import accumulate

from plain_http import connected
from table_clients import simple_move

PRESENCE_SECONDS = 3
SECONDS_TO_THINK = (1, 5)
SECONDS_A_STROKE = (1, 2)
STROKES, POINTS = 12, 40


@dataclass
class Record:
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))  # by kind of move
    refusals: Counter[int] = field(default_factory=Counter)  # by status
    games: int = 0


class SimulatedPerson:
    """A `hasty` one never stops to think, and saves no stroke before taking a cover."""

    def __init__(self, port, record, rng, hasty=False):
        self._port, self._record, self._rng, self._hasty = port, record, rng, hasty

    async def play(self, choices):
        """One game against bots, to its end."""
        async with connected(self._port) as self._http, asyncio.TaskGroup() as tasks:
            body = json.dumps({**choices, "start": True}).encode()
            seating = json.loads(await self._post("/v1/tables", body))
            self._table, self._token = seating["table"], seating["token"]
            self._path, self._changed = f"/v1/tables/{self._table['id']}", asyncio.Event()
            chores = [tasks.create_task(self._follow()), tasks.create_task(self._stay())]
            await self._move_to_the_end()
            for chore in chores:
                chore.cancel()
        self._record.games += 1

    async def _follow(self):
        async with connected(self._port) as http:
            async for event in http.events(f"{self._path}/events?heartbeat=true", self._token):
                self._see(event)

    async def _stay(self):
        await asyncio.sleep(PRESENCE_SECONDS)
        async with connected(self._port) as http:
            while True:
                await http.request("POST", f"{self._path}/presence", token=self._token)
                await asyncio.sleep(PRESENCE_SECONDS)

    def _see(self, text):
        self._table = max(self._table, json.loads(text), key=lambda table: table["version"])
        self._changed.set()

    async def _move_to_the_end(self):
        while self._table["status"] != "over":
            self._changed.clear()
            if move := simple_move(self._table):
                await self._make(move)
            await self._changed.wait()

    async def _make(self, move):
        if move["type"] == "take_cover":
            move["strokes"] = [[self._wander(), self._wander()] for _ in range(STROKES)]
        if not self._hasty:
            for kept, stroke in enumerate(move.get("strokes", ())):
                await asyncio.sleep(self._rng.uniform(*SECONDS_A_STROKE))
                await self._send({"type": "draw", "keep": kept, "strokes": [stroke], "step": move["step"]})
            if move["type"] == "guess":
                await self._send({"type": "typing", "step": move["step"]})
            await asyncio.sleep(self._rng.uniform(*SECONDS_TO_THINK))
        await self._send(move)

    def _wander(self):
        steps = (self._rng.randint(-7, 7) for _ in range(POINTS - 1))
        return list(accumulate(steps, initial=self._rng.randint(300, 700)))

    async def _send(self, move):
        if move["step"] != self._table["view"]["step"]:
            return
        body, key, began = json.dumps(move).encode(), self._rng.getrandbits(64), time.perf_counter()
        if answer := await self._post(f"{self._path}/moves", body, self._token, key):
            self._record.seconds[move["type"]].append(time.perf_counter() - began)
            self._see(answer)

    async def _post(self, path, body, token="", key=""):
        """None: play had moved on. The wait after a 503 counts towards the move's time."""
        while True:
            status, answer = await self._http.request("POST", path, body, token, key)
            if status < 300:
                return answer
            self._record.refusals[status] += 1
            if status == 409:
                return None
            if status != 503:
                raise RuntimeError(answer.decode())
            await asyncio.sleep(1)
