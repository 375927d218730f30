import io

import numpy as np
from PIL import Image
from table_clients import SQUARE, refusal_of
from table_worlds import in_phase

LINE_AND_DOT = [[[100, 300], [700, 700]], [[500], [100]]]


def ink(response):
    assert response.headers["content-type"] == "image/png"
    return np.asarray(Image.open(io.BytesIO(response.content))) < 128


def test_a_tracing_is_its_seats_until_it_is_shown(world):
    host = world.dekalko()
    friend, watcher = host.invites(), host.spectator()
    assert refusal_of(host.send("GET", "/tracing")) == (404, "tracing_hidden")
    host.post("/start")
    world.play_until(in_phase("tracing"), host, friend)
    assert not ink(host.send("GET", "/tracing")).any()
    host.plays("take_cover", strokes=LINE_AND_DOT)
    own = ink(host.send("GET", "/tracing"))
    assert own.shape == (1000, 1000) and own[700, 200] and own[100, 500] and not own[200, 700]
    for viewer, query in (
        (friend, "seat=0"),
        (watcher, "seat=0"),
        (watcher, ""),
        (host, "round=2"),
        (host, "seat=9"),
    ):
        assert refusal_of(viewer.send("GET", f"/tracing?{query}")) == (404, "tracing_hidden")

    friend.plays("take_cover", strokes=SQUARE)
    assert world.play_until(in_phase("guessing"), host, friend)["view"]["showing"]["drawer"] == 0
    assert (ink(watcher.send("GET", "/tracing")) == own).all()
    assert refusal_of(host.send("GET", "/tracing?seat=1")) == (404, "tracing_hidden")

    world.play_until(lambda table: table["view"]["round"] == 2, host, friend)
    svg = host.send("GET", "/tracing?round=1&seat=1&format=svg")
    assert svg.headers["content-type"] == "image/svg+xml" and "200.0,200.0 800.0,200.0" in svg.text


def test_diego_has_none(world):
    assert refusal_of(world.diego(start=True).send("GET", "/tracing")) == (404, "tracing_hidden")
