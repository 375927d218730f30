"""Request bodies are weighed before they are parsed, so that no request can exhaust time or memory."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import aclosing
from itertools import accumulate

from pydantic_core import from_json
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from emptyseat.service.errors import ServiceError
from emptyseat.service.http.callers import address_of
from emptyseat.service.http.problems import refusal
from emptyseat.service.http.router import PARSED_BODY
from emptyseat.service.settings import MEGABYTE, Settings

MAX_JSON_VALUES = 200_000
SECONDS_FOR_A_BODY = 120
LARGEST_BODIES_HELD = 4
LARGEST_BODIES_A_CLIENT = 3
# Small bodies are always let in, so that the largest tracing is played while uploads fill the room.
_SMALL_BODY = 200_000
# Parsing holds the GIL. The next large body waits this many times as long as the last one took.
_REST_AFTER_PARSING = 15


class BodyLimits:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._largest = settings.max_body_mb * MEGABYTE
        self._held: Counter[str] = Counter()  # bytes, by client
        self._parsing = asyncio.Lock()
        self._rested_at = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        chunks: list[bytes] = []
        client, held = address_of(scope), 0
        try:
            request = Request(scope, receive)
            declared = request.headers.get("content-length", "")
            self._check_size(client, int(declared) if declared.isdecimal() else 0)
            async with asyncio.timeout(SECONDS_FOR_A_BODY), aclosing(request.stream()) as stream:
                async for chunk in stream:
                    held += len(chunk)
                    self._held[client] += len(chunk)
                    self._check_size(client, held)
                    chunks.append(chunk)
            chunks = [b"".join(chunks)]
            if held and "json" in request.headers.get("content-type", "").lower().partition(";")[0]:
                scope[PARSED_BODY] = await self._parse_in_turn(chunks[0])
        except ServiceError as error:
            await refusal(error)(scope, receive, send)
        except TimeoutError:
            message = f"The body took more than {SECONDS_FOR_A_BODY} seconds to arrive."
            await refusal(ServiceError(408, "body_too_slow", message))(scope, receive, send)
        except ClientDisconnect:
            pass
        else:

            async def replay() -> Message:
                return {"type": "http.request", "body": chunks.pop()} if chunks else await receive()

            await self._app(scope, replay, send)
        finally:
            self._held -= Counter({client: held})

    def _check_size(self, client: str, size: int) -> None:
        if size > self._largest:
            raise ServiceError(
                413, "body_too_large", f"A body may hold {self._largest // MEGABYTE} MB at most."
            )
        if size > _SMALL_BODY and (
            self._held[client] > LARGEST_BODIES_A_CLIENT * self._largest
            or self._held.total() > LARGEST_BODIES_HELD * self._largest
        ):
            raise ServiceError(503, "busy", "The server is taking other uploads. Try again in a moment.")

    async def _parse_in_turn(self, body: bytes) -> object:
        if len(body) <= _SMALL_BODY:
            return _parse(body)
        async with self._parsing:
            await asyncio.sleep(self._rested_at - time.monotonic())
            return await asyncio.to_thread(self._parse_and_rest, body)

    def _parse_and_rest(self, body: bytes) -> object:
        began = time.thread_time()
        try:
            return _parse(body)
        finally:
            self._rested_at = time.monotonic() + _REST_AFTER_PARSING * (time.thread_time() - began)


def _parse(body: bytes) -> object:
    # Parsed numbers take thirty times their size in text. Counting commas costs next to nothing.
    if any(count > MAX_JSON_VALUES for count in accumulate(_value_counts(body))):
        message = f"A body may hold {MAX_JSON_VALUES:,} JSON values at most: send fewer points or items."
        raise ServiceError(413, "too_many_values", message)
    try:
        # Unlike the standard parser, this one refuses half a surrogate pair and deep nesting.
        encoding = json.detect_encoding(body)
        return from_json(body if encoding == "utf-8" else body.decode(encoding), allow_inf_nan=False)
    except ValueError as error:
        hint = " NaN and Infinity are not numbers in JSON." if b"NaN" in body or b"Infinity" in body else ""
        raise ServiceError(400, "bad_json", f"The body is not JSON: {error}.{hint}") from error


def _value_counts(body: bytes) -> Iterator[int]:
    for start in range(0, len(body), MEGABYTE):
        yield sum(body.count(mark, start, start + MEGABYTE) for mark in b",[{")
