"""Clients that keep the model routes full with the heaviest requests allowed, over loopback."""

import asyncio
import base64
import io
import json
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import count

import numpy as np
from PIL import Image
from plain_http import connected

from emptyseat.engine.diego.expression import MAX_LENGTH
from emptyseat.models.dekalko.drawing import MAX_POINTS, MAX_STROKES
from emptyseat.service.dekalko.examples import HOUSE
from emptyseat.service.dekalko.schemas import MAX_LABEL_LENGTH, MAX_LABELS
from emptyseat.service.diego.check_schemas import MAX_BATCH
from emptyseat.service.http.server_routes import MAX_QR_LENGTH

CONNECTIONS_A_KIND = 8  # in all, more than the server lets wait
NEW = "#####"  # another number in each request, so that no cache helps


def long_cards(number):
    terms = " plus trois quarts" * ((MAX_LENGTH - 20) // len(" plus trois quarts"))
    return [f"{NEW} plus {card}{terms}" for card in range(number)]


def noisy_photo(side):
    """A JPEG of 64 megapixels whose noisy corner makes it nearly as large as a body may be."""
    photo, file = Image.new("L", (8000, 8000), 255), io.BytesIO()
    photo.paste(Image.fromarray(np.random.default_rng(0).integers(0, 256, (side, side), np.uint8)))
    photo.save(file, "JPEG", quality=90)
    return base64.b64encode(file.getvalue()).decode()


def heaviest_requests():
    labels = [f"{NEW} {label} {'spotted cat ' * 9}"[:MAX_LABEL_LENGTH] for label in range(MAX_LABELS)]
    strokes = np.random.default_rng(0).integers(0, 1000, (MAX_STROKES, 2, MAX_POINTS // MAX_STROKES)).tolist()
    cards = long_cards(2 * MAX_BATCH)
    pairs = [{"a": a, "b": b} for a, b in zip(cards[::2], cards[1::2], strict=True)]
    view = {"hands": [cards[:20], cards[20:40]], "targets": cards[40:MAX_BATCH]}
    return {
        "pairs": ("POST", "/v1/diego/check/batch", {"pairs": pairs}),
        "families": ("POST", "/v1/diego/families", {"cards": cards[:MAX_BATCH]}),
        "Diego's bot": ("POST", "/v1/diego/move", {"view": view, "level": "hard"}),
        "labels": ("POST", "/v1/dekalko/guess", {"strokes": HOUSE, "labels": labels}),
        "strokes": ("POST", "/v1/dekalko/guess", {"strokes": strokes}),
        "photo": ("POST", "/v1/dekalko/trace", {"image": noisy_photo(4500)}),
        "match": ("POST", "/v1/dekalko/match", {"answer": "cat", "label": "cat", "labels": labels}),
        "PDF": ("GET", f"/v1/decks/generated/pdf?families=20&school_level=3&seed={NEW}", None),
        "QR code": ("POST", "/v1/qr", {"text": NEW.ljust(MAX_QR_LENGTH, "é")}),
    }


async def _saturate(port, requests, seconds):
    statuses, numbers = defaultdict(Counter), count(10_000)

    async def ask_on(kind, address, method, path, body):
        async with connected(port, address) as http:
            while True:
                new = str(next(numbers))
                status, _ = await http.request(
                    method, path.replace(NEW, new), body.replace(NEW.encode(), new.encode())
                )
                statuses[kind][status] += 1
                if status != 200:
                    await asyncio.sleep(1)

    with suppress(TimeoutError):
        async with asyncio.timeout(seconds), asyncio.TaskGroup() as tasks:
            for number, (kind, (method, path, body)) in enumerate(requests.items(), 1):
                content = json.dumps(body).encode() if body else b""
                for _ in range(CONNECTIONS_A_KIND):
                    tasks.create_task(ask_on(kind, f"127.0.1.{number}", method, path, content))
    return {kind: dict(statuses[kind]) for kind in requests}


def saturate(port, requests, seconds):
    """By kind of request, the answers' statuses. Each kind comes from an address of its own."""
    return asyncio.run(_saturate(port, requests, seconds))
