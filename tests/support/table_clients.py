"""A person at a table, over HTTP, for tests and benchmarks."""

import json
from contextlib import contextmanager

SQUARE = [[[200, 800, 800, 200, 200], [200, 200, 800, 800, 200]]]
PATIENT = {
    "dekalko": {"ready_seconds": 600, "trace_seconds": 3600, "guess_seconds": 3600},
    "diego": {"turn_seconds": 3600, "challenge_seconds": 600},
}
"""Time limits that a slow machine never meets."""


class UnavailableError(Exception):
    """A stream was refused with 503."""


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def answer_of(response):
    assert response.is_success, f"{response.status_code}: {response.text}"
    return response.json() if response.content else None


def refusal_of(response):
    return response.status_code, response.json()["code"]


class Person:
    """`http` is an httpx client or a TestClient; give it another to carry on at another server."""

    def __init__(self, http, seating):
        self.http = http
        self.token = seating["token"]
        self.first = seating["table"]
        self.id, self.seat = self.first["id"], self.first["seat"]

    @classmethod
    def founding(cls, http, game, **choices):
        return cls(http, answer_of(http.post("/v1/tables", json={"game": game, **choices})))

    def invites(self, http=None, **claim):
        http = http or self.http
        response = http.post(f"/v1/tables/{self.id}/seats", json=claim, headers=bearer(self.first["invite"]))
        return Person(http, answer_of(response))

    def spectator(self):
        path, invite = f"/v1/tables/{self.id}/spectators", bearer(self.first["invite"])
        return Person(self.http, answer_of(self.http.post(path, headers=invite)))

    def frees(self, seat):
        return self.send("DELETE", f"/seats/{seat}")

    def send(self, method, route="", headers=None, **request):
        headers = bearer(self.token) | (headers or {})
        return self.http.request(method, f"/v1/tables/{self.id}{route}", headers=headers, **request)

    def post(self, route, body=None):
        return answer_of(self.send("POST", route, json=body))

    def look(self):
        return answer_of(self.send("GET"))

    def tries(self, move, key=None):
        return self.send("POST", "/moves", json=move, headers=key and {"Idempotency-Key": key})

    def plays(self, kind, **fields):
        return answer_of(self.tries({"type": kind, **fields}))

    def leaves(self):
        answer_of(self.send("DELETE", "/presence"))

    @contextmanager
    def events(self, after=None, **params):
        headers = bearer(self.token) | ({} if after is None else {"Last-Event-ID": str(after)})
        with self.http.stream(
            "GET", f"/v1/tables/{self.id}/events", headers=headers, params=params
        ) as stream:
            if stream.status_code == 503:
                raise UnavailableError(stream.read())
            assert stream.status_code == 200, stream.read()
            yield _events_of(stream.iter_lines())


def _events_of(lines):
    for line in lines:
        if line.startswith("data: "):
            table = json.loads(line.removeprefix("data: "))
        elif line.startswith("id: "):
            assert int(line.removeprefix("id: ")) == table["version"]
            yield table


def simple_move(table):
    """A legal move that keeps the game going, or None if the seat has nothing to do."""
    view, seat = table["view"], table["seat"]
    if table["status"] != "playing":
        return None
    move = _diego_move(view, seat) if view["game"] == "diego" else _dekalko_move(view, seat)
    return move and {**move, "step": view["step"]}


def _diego_move(view, seat):
    if view["phase"] == "turn" and view["active"] == seat:
        hand = view["hands"][seat]
        return (
            {"type": "diego", "card": hand[0], "partner": view["targets"][0]} if hand else {"type": "passe"}
        )
    if view["phase"] == "challenge" and seat != view["active"] and seat not in view["let_go"]:
        return {"type": "let_go"}
    return None


def _dekalko_move(view, seat):
    phase = view["phase"]
    if phase in ("ready", "reveal", "scores") and seat not in view["ready"]:
        return {"type": "ready"}
    if phase == "tracing" and view["covers"][seat] is None:
        return {"type": "take_cover", "strokes": SQUARE}
    if phase == "guessing" and view["showing"]["drawer"] != seat and not view["answered"]:
        return {"type": "guess", "text": "square"}
    if phase == "accepting" and view["showing"]["drawer"] == seat:
        return {"type": "accept", "guesser": None}
    return None
