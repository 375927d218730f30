"""What goes on, and what /healthz says, while threads are held up."""

import threading
from concurrent.futures import ThreadPoolExecutor

from api_clients import api_client, problem
from servers import wait_for
from table_clients import PATIENT, SQUARE, Person
from table_worlds import PlainBot

from emptyseat.engine.yielding import give_way
from emptyseat.service.http import server_routes
from emptyseat.service.tables import scheduler
from emptyseat.service.workers import pool


class Obstacle:
    """A function that does not return until the `with` block ends."""

    def __init__(self, result=None):
        self.reached, self._removed, self._result = threading.Semaphore(0), threading.Event(), result

    def __call__(self, *_):
        self.reached.release()
        self._removed.wait()
        return self._result

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._removed.set()


def tracing_table(http):
    person = Person.founding(http, "dekalko", seats=3, start=True, speed=10, options=PATIENT["dekalko"])
    person.plays("ready")
    wait_for(lambda: person.look()["view"]["phase"] == "tracing", "the bots to be ready")
    return person


def test_tables_open_and_covers_are_taken_while_the_model_routes_are_full(tmp_path, monkeypatch):
    with (
        api_client(tmp_path, model_threads=1, max_waiting=1) as http,
        ThreadPoolExecutor() as clients,
        Obstacle(b"") as obstacle,
    ):
        http.app.state.tables.bots.make = lambda table, seat: PlainBot()
        monkeypatch.setattr(server_routes, "_qr_code", obstacle)
        assert http.get("/healthz").json() == {"status": "ok"}
        for _ in range(2):
            clients.submit(http.post, "/v1/qr", json={"text": "a"})
        obstacle.reached.acquire()
        wait_for(lambda: "models" in http.get("/healthz").json().get("busy", ()), "the routes to be full")
        assert problem(http.post("/v1/qr", json={"text": "a"}), 503)["code"] == "busy"
        assert tracing_table(http).plays("take_cover", strokes=SQUARE)["view"]["covers"][0] is not None
        monkeypatch.setattr(pool, "SECONDS_STUCK", 0)
        assert problem(http.get("/healthz"), 503)["code"] == "stuck"


def test_a_bot_that_thinks_for_ever_is_reported_and_holds_up_neither_tables_nor_the_stop(
    tmp_path, monkeypatch
):
    thinking = threading.Event()

    class EndlessBot:
        def decide(self, view):
            thinking.set()
            while True:
                give_way()

    monkeypatch.setattr(scheduler, "_SECONDS_LATE", 0)
    with api_client(tmp_path, model_threads=4) as http:
        bots = http.app.state.tables.bots
        bots.lane, bots.make = lambda table: "dekalko", lambda table, seat: EndlessBot()
        stuck = tracing_table(http)
        thinking.wait()
        bots.make = lambda table, seat: PlainBot()
        assert stuck.plays("take_cover", strokes=SQUARE)["view"]["covers"][0] is not None
        other = tracing_table(http)
        wait_for(lambda: other.look()["view"]["covers"][1] is not None, "another table's bot")
        assert http.get("/healthz").json() == {"status": "ok", "busy": ["bots"]}


def test_tables_whose_time_stands_still_are_unhealthy(tmp_path, monkeypatch):
    with api_client(tmp_path) as http, Obstacle([]) as obstacle:
        http.app.state.tables.store.soonest = obstacle
        obstacle.reached.acquire()
        monkeypatch.setattr(scheduler, "SECONDS_STUCK", 0)
        assert problem(http.get("/healthz"), 503)["code"] == "stuck"
