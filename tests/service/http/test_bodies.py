import asyncio
import json

from emptyseat.engine.dekalko.limits import MAX_POINTS
from emptyseat.service.http import bodies
from emptyseat.service.http.bodies import LARGEST_BODIES_A_CLIENT, LARGEST_BODIES_HELD, BodyLimits
from emptyseat.service.settings import Settings


async def status_of(app, body, client="ann"):
    """With no body, the client sends nothing and never hangs up."""
    sent = []

    async def receive():
        return {"type": "http.request", "body": body} if body else await asyncio.Future()

    async def send(message):
        sent.append(message)

    await app({"type": "http", "headers": [], "client": (client, 1)}, receive, send)
    return sent[0]["status"]


def test_uploads_share_a_fixed_room_that_no_client_fills_and_a_whole_tracing_still_gets_in():
    async def scenario():
        arrived, finish = asyncio.Semaphore(0), asyncio.Event()

        async def route(scope, receive, send):
            if len((await receive())["body"]) == len(upload):
                arrived.release()
                await finish.wait()
            await send({"status": 200})

        app, upload = BodyLimits(route, Settings(max_body_mb=1)), bytes(1_000_000)
        held = [asyncio.create_task(status_of(app, upload)) for _ in range(LARGEST_BODIES_A_CLIENT)]
        for _ in held:
            await arrived.acquire()
        assert await status_of(app, upload) == 503
        held.append(asyncio.create_task(status_of(app, upload, "bob")))
        await arrived.acquire()
        assert await status_of(app, upload, "cat") == 503
        assert await status_of(app, json.dumps([[[1000] * MAX_POINTS] * 2]).encode()) == 200
        finish.set()
        assert await asyncio.gather(*held) == [200] * LARGEST_BODIES_HELD
        assert await status_of(app, upload) == 200

    asyncio.run(scenario())


def test_a_body_that_never_comes_is_given_up(monkeypatch):
    monkeypatch.setattr(bodies, "SECONDS_FOR_A_BODY", 0)
    assert asyncio.run(status_of(BodyLimits(None, Settings()), None)) == 408
