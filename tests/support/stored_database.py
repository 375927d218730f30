"""Databases as past releases left them. At a release with a new schema: `python stored_database.py 0002`."""

import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from table_clients import SQUARE, Person
from table_worlds import SHORT_DIEGO, World

STORED = Path(__file__).parents[1] / "service" / "storage" / "stored"


def people_of(world, notes):
    """The people of a stored database, and the scores of its finished game."""
    stored = json.loads(notes.read_text())
    world.clock.seconds = stored["clock"]
    return {name: Person(world.http, seating) for name, seating in stored["seats"].items()}, stored["scores"]


def store(world, name):
    finished = world.diego(**SHORT_DIEGO, start=True)
    scores = world.finish(finished)["view"]["control_sheet"]["scores"]
    tracing = world.dekalko(start=True)
    world.play_until(
        lambda table: (table["view"]["round"], table["view"]["phase"]) == (2, "tracing"), tracing
    )
    tracing.plays("draw", strokes=SQUARE)
    world.think()
    people = {"finished": finished, "tracing": tracing, "waiting": world.diego()}
    seats = {key: {"token": p.token, "table": {"id": p.id, "seat": p.seat}} for key, p in people.items()}
    notes = {"clock": world.clock.seconds, "scores": scores, "seats": seats}
    (STORED / f"{name}.json").write_text(json.dumps(notes, indent=2) + "\n")
    (STORED / f"{name}.sqlite").unlink(missing_ok=True)
    with closing(sqlite3.connect(world.url)) as connection:
        connection.execute("VACUUM INTO ?", [str(STORED / f"{name}.sqlite")])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        store(World(f"{folder}/tables.db"), sys.argv[1])
