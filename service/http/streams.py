"""Server-sent event streams that outlive an idle proxy, are counted, and end when the server stops."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator
from contextlib import aclosing

from fastapi import Response
from fastapi.sse import KEEPALIVE_COMMENT, ServerSentEvent, format_sse_event
from starlette.types import Receive, Scope, Send

from emptyseat.service.errors import ServiceError
from emptyseat.service.http.callers import address_of
from emptyseat.service.http.problems import refusal
from emptyseat.service.settings import Settings
from emptyseat.service.workers.pool import Caller

Events = AsyncGenerator[ServerSentEvent, None]


class Streams:
    """The open streams of one server."""

    def __init__(self, settings: Settings) -> None:
        self.heartbeat_seconds = settings.heartbeat_seconds
        self.max_in_all = settings.max_streams
        self.max_per_client = settings.max_streams_per_client
        self.by_client: Counter[str] = Counter()
        self.closing = asyncio.Event()

    def reason_to_refuse(self, client: str) -> ServiceError | None:
        if self.by_client[client] >= self.max_per_client:
            message = f"One address may hold {self.max_per_client} event streams. Close one first."
            return ServiceError(429, "too_many_streams", message, retry_after=5)
        if self.by_client.total() >= self.max_in_all:
            return ServiceError(
                503, "busy", "The server holds all the event streams that it can.", retry_after=5
            )
        return None


class EventStream(Response):
    """Return it from a route, once the client is known to have a right to `events`.

    Each event has its JSON in `raw_data`. FastAPI's own has a fixed heartbeat, and holds up a shutdown.
    """

    media_type = "text/event-stream"

    def __init__(self, events: Events, status_code: int = 200) -> None:
        self._events = events
        self.status_code = status_code
        self.background = None
        self.init_headers({"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"})

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        streams: Streams = scope["app"].state.streams
        client = address_of(scope)
        if error := streams.reason_to_refuse(client):
            await refusal(error)(scope, receive, send)
            return
        streams.by_client[client] += 1
        try:
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            await self._stream(streams, Caller(client, receive), send)
            await send({"type": "http.response.body", "body": b""})
        finally:
            streams.by_client[client] -= 1
            if not streams.by_client[client]:
                del streams.by_client[client]

    async def _stream(self, streams: Streams, caller: Caller, send: Send) -> None:
        async def write(chunk: bytes) -> None:
            await send({"type": "http.response.body", "body": chunk, "more_body": True})

        async def relay() -> None:
            async with aclosing(self._events):
                async for event in self._events:
                    await write(format_sse_event(data_str=event.raw_data, event=event.event, id=event.id))

        async def beat() -> None:
            while True:
                await write(KEEPALIVE_COMMENT)
                await asyncio.sleep(streams.heartbeat_seconds)

        jobs = beat(), relay(), caller.hang_up(), streams.closing.wait()
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
        for task in done:
            task.result()
