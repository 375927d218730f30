"""Take one seat over HTTP and play a whole game against bots, with the standard library alone.

python examples/play.py dekalko http://127.0.0.1:8000 --speed 10
"""

import argparse
import base64
import json
import os
import time
import uuid
from collections.abc import Iterator
from http.client import HTTPResponse
from itertools import product
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

Json = dict[str, Any]


class Seat:
    def __init__(self, url: str, choices: Json) -> None:
        self.url = url.rstrip("/")
        self.headers = {"Content-Type": "application/json", "X-API-Key": os.getenv("EMPTYSEAT_API_KEY", "")}
        seating = self.post("/v1/tables", {**choices, "start": True, "bot": True})
        self.headers["Authorization"] = f"Bearer {seating['token']}"
        self.table = f"/v1/tables/{seating['table']['id']}"

    def open(self, path: str, body: Json | None = None) -> HTTPResponse:
        headers = {**self.headers, "Idempotency-Key": uuid.uuid4().hex}  # so a move sent again counts once
        request = Request(self.url + path, json.dumps(body).encode() if body else None, headers)
        for _ in range(30):
            try:
                return urlopen(request)
            except HTTPError as error:
                if "Retry-After" not in error.headers:
                    raise
                time.sleep(int(error.headers["Retry-After"]))
        raise SystemExit("The server stays busy.")

    def post(self, path: str, body: Json) -> Json:
        with self.open(path, body) as answer:
            return json.load(answer)

    def events(self) -> Iterator[Json]:
        with self.open(f"{self.table}/events") as stream:
            yield from (json.loads(line[5:]) for line in stream if line.startswith(b"data:"))


def dekalko_move(seat: Seat, view: Json) -> Json | None:
    me, showing = view["seat"], view["showing"]
    if view["phase"] in ("ready", "reveal", "scores") and me not in view["ready"]:
        return {"type": "ready"}
    if view["phase"] == "tracing" and view["covers"][me] is None:
        with seat.open(f"{seat.table}/photos/{view['round']}") as photo:
            traced = seat.post("/v1/dekalko/trace", {"image": base64.b64encode(photo.read()).decode()})
        to_sheet = 1000 / max(traced["width"], traced["height"])
        strokes = [[[value * to_sheet for value in axis] for axis in stroke] for stroke in traced["strokes"]]
        return {"type": "take_cover", "strokes": strokes}
    if view["phase"] == "guessing" and showing["drawer"] != me and not view["answered"]:
        if not showing["strokes"]:
            return {"type": "give_up"}
        guesses = seat.post("/v1/dekalko/guess", {"strokes": showing["strokes"]})["guesses"]
        return {"type": "guess", "text": guesses[0]["label"]}
    if view["phase"] == "accepting" and showing["drawer"] == me:
        return {"type": "accept", "guesser": None}
    return None


def diego_move(seat: Seat, view: Json) -> Json | None:
    def right_pairs(pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
        body = {"pairs": [{"a": a, "b": b} for a, b in pairs], "locale": view["locale"]}
        results = seat.post("/v1/diego/check/batch", body)["results"]
        return [pair for pair, one in zip(pairs, results, strict=True) if one["verdict"]["same_family"]]

    if view["may_counter"] and (claim := view["claim"]):
        return {"type": "let_go" if right_pairs([(claim["card"], claim["partner"])]) else "pas_diego"}
    if view["may_play"] or view["may_counter"]:
        for card, target in right_pairs(list(product(view["hands"][view["active"]], view["targets"]))):
            return {"type": "diego", "card": card, "partner": target}
        return {"type": "passe" if view["may_play"] else "let_go"}
    return None


def play(game: str, url: str, speed: float) -> None:
    seat = Seat(url, {"game": game, "seats": 3 if game == "dekalko" else 2, "locale": "en", "speed": speed})
    choose = dekalko_move if game == "dekalko" else diego_move
    played = answered_version = 0
    for table in seat.events():
        view = table["view"]
        if table["status"] == "over":
            scores = view["scores"] if game == "dekalko" else view["control_sheet"]["scores"]
            print(f"Game over after {played} moves of ours. Scores, ours first: {scores}")
            return
        if table["version"] < answered_version or not (move := choose(seat, view)):
            continue
        try:
            answered_version = seat.post(f"{seat.table}/moves", {**move, "step": view["step"]})["version"]
            played += 1
        except HTTPError as error:
            if error.status != 409:  # 409: play moved on while we thought
                raise
    raise SystemExit("The server closed the stream before the end of the game.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=["dekalko", "diego"])
    parser.add_argument("url", nargs="?", default="http://127.0.0.1:8000")
    parser.add_argument("--speed", type=float, default=10, help="table seconds in a real second")
    play(**vars(parser.parse_args()))
