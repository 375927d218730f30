"""Databases as past releases left them. At a release with a new schema: `python stored_database.py 0002`."""

import base64
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from own_cards import FAMILIES
from table_clients import SQUARE, Person, answer_of, bearer
from table_worlds import World, square_cards

STORED = Path(__file__).parents[1] / "service" / "storage" / "stored"


def notes_on(world, name):
    """What a stored database's release answered, with its people and the keys to its decks."""
    notes = json.loads((STORED / f"{name}.json").read_text(encoding="utf-8"))
    world.clock.seconds = notes["clock"]
    return notes | {"seats": {name: Person(world.http, seating) for name, seating in notes["seats"].items()}}


def _uploaded_decks(world):
    numbers = answer_of(world.http.post("/v1/decks", json={"game": "diego", "families": FAMILIES}))
    photos = answer_of(world.http.post("/v1/decks", json={"game": "dekalko", "name": "Carrés"}))
    path, headers = f"/v1/decks/{photos['id']}", bearer(photos["token"])
    for card in square_cards(15):
        body = {"image": base64.b64encode(card.photo).decode(), "label": card.labels["fr"], "accepted": ["é"]}
        answer_of(world.http.post(f"{path}/cards", json=body, headers=headers))
    return numbers, photos | answer_of(world.http.get(path, headers=headers))


def store(world, name):
    numbers, photos = _uploaded_decks(world)
    with_numbers, with_photos = ({"deck": d["id"], "deck_token": d["token"]} for d in (numbers, photos))
    finished, guessed = world.diego(**with_numbers, start=True), world.dekalko(**with_photos, start=True)
    views = {"finished": world.finish(finished)["view"], "guessed": world.finish(guessed)["view"]}
    tracing = world.dekalko(**with_photos, start=True)
    world.play_until(
        lambda table: (table["view"]["round"], table["view"]["phase"]) == (2, "tracing"), tracing
    )
    tracing.plays("draw", strokes=SQUARE)
    world.think()
    people = {"finished": finished, "guessed": guessed, "tracing": tracing, "waiting": world.diego()}
    people["pairing"] = world.diego(**with_numbers, start=True)
    notes = {
        "clock": world.clock.seconds,
        "scores": {
            "finished": views["finished"]["control_sheet"]["scores"],
            "guessed": views["guessed"]["scores"],
        },
        "seats": {
            key: {"token": p.token, "table": {"id": p.id, "seat": p.seat}} for key, p in people.items()
        },
        "decks": {"numbers": numbers, "photos": photos},
    }
    (STORED / f"{name}.json").write_text(json.dumps(notes) + "\n")
    (STORED / f"{name}.sqlite").unlink(missing_ok=True)
    with closing(sqlite3.connect(world.url)) as connection:
        connection.execute("VACUUM INTO ?", [str(STORED / f"{name}.sqlite")])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        store(World(f"{folder}/tables.db"), sys.argv[1])
