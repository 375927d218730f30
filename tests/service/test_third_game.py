"""A game that only the tests know is played over HTTP: the shared code needs no word of it."""

from contextlib import contextmanager

import pytest
from api_clients import shipped_guesser
from fastapi.testclient import TestClient
from nim import NIM, serve_nim
from servers import wait_for
from table_clients import Person, answer_of, refusal_of

from emptyseat.engine import log
from emptyseat.engine.games import GAMES
from emptyseat.service.app import create_app
from emptyseat.service.games import served_games
from emptyseat.service.settings import Settings


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setitem(GAMES, "nim", NIM)

    @contextmanager
    def running():
        app = create_app(Settings(database=str(tmp_path / "tables.db")), [*served_games(), serve_nim])
        app.state.games["dekalko"].models.guesser = shipped_guesser()
        with TestClient(app, base_url="http://localhost") as http:
            yield http

    return running


def view_on_turn(person):
    return wait_for(lambda: (view := person.look()["view"])["my_turn"] and view)


def test_it_is_played_with_its_bot_through_a_restart(server):
    with server() as http:
        person = Person.founding(http, "nim", sticks=9, seed=1, start=True)
        assert view_on_turn(person)["sticks"] == 9
        assert refusal_of(person.tries({"type": "passe"})) == (409, "wrong_game")
        assert refusal_of(person.tries({"type": "take", "sticks": 3})) == (422, "invalid_request")
        person.plays("take", sticks=1)
        assert view_on_turn(person)["sticks"] == 6  # the fallback would have left 7
    with server() as person.http:
        for left in (3, 0):
            person.plays("take", sticks=2)
            assert view_on_turn(person)["sticks"] == left
        assert NIM.scores(log.replay(log.loads(person.send("GET", "/log").text))) == (0, 1)
        assert person.post("/rematch")["table"]["choices"]["game"] == "nim"
        assert Person.founding(person.http, "diego", start=True).first["view"]["game"] == "diego"
        schemas = answer_of(person.http.get("/openapi.json"))["components"]["schemas"]
        assert {"NewNimTable", "NimView", "Take"} <= schemas.keys()
