import base64
import threading
import time

import numpy as np
import pytest
from api_clients import api_client, problem
from own_cards import cut_out, saved, two_things
from sqlalchemy import select

from emptyseat.models.dekalko.tracer.by_name import NamedPhotoTracer
from emptyseat.service.storage.schema import photos, set_cards

TRIANGLE = [[[100, 500, 900, 100], [700, 100, 700, 700]]]


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    with api_client(tmp_path_factory.mktemp("tracings")) as client:
        yield client


class Owner:
    def __init__(self, http, **fields):
        self.http, self.deck = http, http.post("/v1/decks", json={"game": "dekalko", **fields}).json()

    def send(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.deck['token']}"}
        return self.http.request(method, f"/v1/decks/{self.deck['id']}{path}", headers=headers, json=body)

    def add(self, picture=None, **fields):
        image = base64.b64encode(saved(picture or cut_out())).decode()
        return self.send("POST", "/cards", {"image": image, **fields})

    def card(self, picture=None, **fields):
        return f"/cards/{self.add(picture, **fields).json()['id']}"

    def settled(self):
        while (listed := self.send("GET", "/tracings").json())["waiting"]:
            time.sleep(0.05)
        return listed["tracings"]

    def table(self):
        choices = {
            "game": "dekalko",
            "name": "Léa",
            "deck": self.deck["id"],
            "deck_token": self.deck["token"],
        }
        assert self.http.post("/v1/tables", json=choices).status_code == 201


def rows(http, query):
    with http.app.state.tables.database.reading() as connection:
        return connection.scalars(query).all()


@pytest.fixture
def held(monkeypatch):
    """Tracing by name waits until it is set."""
    go, trace = threading.Event(), NamedPhotoTracer.trace
    monkeypatch.setattr(NamedPhotoTracer, "trace", lambda *given: go.wait(60) and trace(*given))
    yield go
    go.set()


def test_an_upload_is_playable_at_once_and_a_table_keeps_the_lines_that_it_began_with(http, held):
    owner = Owner(http)
    card = owner.card(label="giraffe")
    first = owner.send("GET", f"{card}/tracing").json()
    assert (first["state"], first["unlikely"]) == ("waiting", False)
    owner.table()
    held.set()
    [status] = owner.settled()
    assert (status["state"], status["unlikely"]) == ("traced", True)
    assert status["revision"] != first["revision"]
    [kept] = rows(http, select(photos.c.contours).where(photos.c.id == first["revision"]))
    assert base64.b64encode(kept).decode() == first["contours"]


def test_a_tracing_by_hand_outlives_the_bots_own_a_new_name_and_a_download(http, held):
    owner = Owner(http)
    card = owner.card(two_things(), label="giraffe")
    assert owner.send("PUT", f"{card}/tracing", {"strokes": TRIANGLE}).json()["unlikely"]
    held.set()
    owner.send("PUT", card, {"label": "triangle"})
    assert [(each["source"], each["unlikely"]) for each in owner.settled()] == [("hand", False)]
    heir = Owner(http, file=base64.b64encode(owner.send("GET", "/file").content).decode())
    assert heir.send("GET", f"/cards/{heir.deck['cards'][0]['id']}/tracing").json()["strokes"] == TRIANGLE
    assert owner.send("PUT", f"{card}/tracing", {}).json()["source"] == "bots"


def test_a_tap_moves_the_tracing_and_leaves_no_copy_of_the_photo(http):
    owner = Owner(http)
    card = owner.card(two_things(), label="box")
    [before] = owner.settled()
    tapped = owner.send("PUT", f"{card}/tracing", {"tap": [850, 375]}).json()
    assert tapped["source"] == "tap"
    assert np.concatenate([xs for xs, _ in tapped["strokes"]]).min() > 700
    assert not rows(http, select(photos.c.id).where(photos.c.id == before["revision"]))
    for body, code in [
        ({"tap": [500, 900]}, "off_the_photo"),
        ({"tap": [1, 1], "strokes": TRIANGLE}, "tap_or_strokes"),
        ({"strokes": [[[1, 2], [3]]]}, "bad_stroke"),
    ]:
        assert problem(owner.send("PUT", f"{card}/tracing", body), 422)["code"] == code
    for path in ("/tracings", f"{card}/tracing"):
        problem(http.get(f"/v1/decks/{owner.deck['id']}{path}"), 401)
    assert problem(owner.add(label="box", contours="AAAA"), 422)["code"] == "bad_contours"


def test_an_unnamed_photo_is_never_dealt(http):
    owner = Owner(http)
    names = [
        {"file_name": "FullSizeRender.jpg"},
        {"label": "photo 2"},
        {"file_name": "tomato (2).png", "accepted": ["Tom"]},
    ]
    cards = [owner.add(**name).json() for name in names]
    assert [card["named"] for card in cards] == [False, False, True]
    assert (cards[2]["labels"]["fr"], cards[2]["own_accepted"]) == ("tomate", ["Tom"])
    assert [each["state"] for each in owner.settled()] == ["unnamed", "unnamed", "traced"]
    owner.table()
    dealt = rows(http, select(set_cards.c.id))
    assert [card["id"] in dealt for card in cards] == [False, False, True]


def test_a_photo_that_fails_keeps_its_lines_and_holds_up_no_other(http, monkeypatch):
    monkeypatch.setattr(NamedPhotoTracer, "trace", lambda *_: 1 / 0)
    owner = Owner(http)
    cards = [owner.card(label=label) for label in ("egg", "plum")]
    assert [each["state"] for each in owner.settled()] == ["traced", "traced"]
    assert owner.send("GET", f"{cards[0]}/tracing").json()["strokes"]
