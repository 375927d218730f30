import json

import pytest
from table_clients import SQUARE

from emptyseat.data.dekalko.drawing_sets import read_drawings
from emptyseat.engine.errors import InputError
from emptyseat.service.dekalko import deck_cache
from emptyseat.service.dekalko.commands.export import export


def first_round(world, **choices):
    person = world.dekalko(start=True, name="Léa", **choices)
    world.play_until(lambda table: table["view"]["phase"] == "scores", person)
    return person


@pytest.fixture(autouse=True)
def _every_stroke_is_honest(monkeypatch):
    monkeypatch.setattr(deck_cache, "added_on_sheet", lambda photo, strokes: ())


def test_only_peoples_tracings_are_exported_and_eval_reads_them(world, tmp_path):
    world.restart(keep_tracings=True)
    person = first_round(world, deck="photos")
    assert person.look()["keeps_tracings"]
    file = tmp_path / "games.ndjson"
    export(file, world.url)
    (row,) = map(json.loads, file.read_text(encoding="utf-8").splitlines())
    label = world.state(person).card_of(0, 1).labels["en"]
    assert row.pop("photo") == world.state(person).card_of(0, 1).id and person.id not in row.pop("hand")
    assert row == {"version": 1, "word": label, "drawing": SQUARE, "recognized": False, "source": "emptyseat"}
    assert [sample.label for sample in read_drawings(file, pytest.fail)] == [label]


def test_nothing_is_exported_without_the_opt_in_or_from_a_private_deck(world, tmp_path):
    before_opt_in = first_round(world, deck="photos")
    world.restart(keep_tracings=True)
    private = first_round(world)
    assert not before_opt_in.look()["keeps_tracings"] and not private.look()["keeps_tracings"]
    with pytest.raises(InputError, match="--keep-tracings"):
        export(tmp_path / "games.ndjson", world.url)
    assert not (tmp_path / "games.ndjson").exists()


def test_a_programs_tracings_are_not_peoples_even_once_it_has_left(world, tmp_path):
    world.restart(keep_tracings=True)
    program = world.dekalko(deck="photos", bot=True)
    person = program.invites()
    program.post("/start")
    world.play_until(lambda table: table["view"]["phase"] == "scores", program, person)
    program.frees(0)
    export(file := tmp_path / "games.ndjson", world.url)
    words = [json.loads(line)["word"] for line in file.read_text(encoding="utf-8").splitlines()]
    assert words == [world.state(person).card_of(1, 1).labels["en"]]


def test_a_mistyped_database_is_not_made(tmp_path):
    with pytest.raises(InputError, match="no database"):
        export(tmp_path / "games.ndjson", str(tmp_path / "typo.db"))
    assert not list(tmp_path.iterdir())
