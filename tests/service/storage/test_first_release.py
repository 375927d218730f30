"""A database that the first release wrote, as a SQLite file and copied row by row to PostgreSQL."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, select
from stored_database import STORED, notes_on
from table_clients import SQUARE, Person, answer_of, bearer, refusal_of
from table_worlds import BOT_SECONDS, World

from emptyseat.service.storage import schema, upgrade
from emptyseat.service.storage.database import Database
from emptyseat.service.storage.tokens import hashed

FIRST = STORED / "0001.sqlite"


def first_rows(query):
    with closing(sqlite3.connect(f"{FIRST.as_uri()}?immutable=1", uri=True)) as connection:
        connection.row_factory = sqlite3.Row
        return [dict(row) for row in connection.execute(query)]


def copy_to_postgresql(url):
    with closing(Database(url)) as database, database.writing() as connection:
        config, first_schema = Config(attributes={"connection": connection}), MetaData()
        config.set_main_option("script_location", str(Path(upgrade.__file__).with_name("migrations")))
        command.upgrade(config, "0001")
        first_schema.reflect(connection)
        for table in first_schema.sorted_tables:
            connection.execute(table.delete())
            connection.execute(table.insert(), first_rows(f"SELECT * FROM {table.name}"))


@pytest.fixture
def world(database_url):
    if database_url.startswith("sqlite"):
        shutil.copy(FIRST, database_url.removeprefix("sqlite:///"))
    else:
        copy_to_postgresql(database_url)
    world = World(database_url)
    with closing(world.database):
        yield world


def test_its_games_go_on(world):
    notes = notes_on(world, "0001")
    people, scores = notes["seats"], notes["scores"]
    assert people["finished"].look()["view"]["control_sheet"]["scores"] == scores["finished"]
    assert people["guessed"].look()["view"]["scores"] == scores["guessed"]
    assert people["waiting"].post("/start")["status"] == "playing"
    view = people["tracing"].look()["view"]
    assert (view["round"], view["phase"], view["strokes"]) == (2, "tracing", SQUARE)
    photos = {row["id"]: row["photo"] for row in first_rows("SELECT * FROM set_cards")}
    assert people["tracing"].send("GET", "/photos/2").content in photos.values()
    world.wait(BOT_SECONDS, people["tracing"], people["pairing"], thinking=False)
    assert len(people["tracing"].look()["view"]["covers_left"]) == 2
    world.finish(people["pairing"])
    again = Person(world.http, people["guessed"].post("/rematch"))
    assert {card.id for card in world.state(again).setup.cards} == photos.keys()


def test_its_decks_are_whole_and_still_count_against_their_maker(world):
    decks = notes_on(world, "0001")["decks"]
    for deck in decks.values():
        token = deck.pop("token")
        read = answer_of(world.http.get(f"/v1/decks/{deck['id']}", headers=bearer(token)))
        for card in read.get("cards") or ():
            del card["named"], card["own_accepted"]  # an answer may gain fields
        assert {key: read[key] for key in deck} == deck
        Person.founding(world.http, deck["game"], deck=deck["id"], deck_token=token, seats=3, start=True)
    with world.database.reading() as connection:
        for cards in (schema.deck_cards, schema.set_cards):
            query = select(cards.c.id, schema.photos.c.photo, schema.photos.c.contours).join(schema.photos)
            before = first_rows(f"SELECT id, photo, contours FROM {cards.name}")
            assert set(connection.execute(query)) == {tuple(row.values()) for row in before}
        tag = world.tables.lobby.client_tags.of("testclient")
        assert set(connection.scalars(select(schema.decks.c.client))) == {tag}
        assert set(connection.scalars(select(schema.photos.c.client))) == {tag, None}
    world.restart(max_tables_per_client=2)
    assert refusal_of(world.http.post("/v1/tables", json={"game": "diego"})) == (429, "too_many_tables")


def test_its_file_loses_what_it_should_never_have_kept(tmp_path):
    file, deleted = Path(shutil.copy(FIRST, tmp_path)), b"a deleted photo " * 10
    with closing(sqlite3.connect(file, isolation_level=None)) as first_release:
        first_release.execute("PRAGMA secure_delete=FAST")
        row = "SELECT id, 'gone', 99, '{}', '[]', ?, NULL FROM decks LIMIT 1"
        first_release.execute(f"INSERT INTO deck_cards {row}", [deleted * 5000])
        first_release.execute("DELETE FROM deck_cards WHERE id = 'gone'")
    file.chmod(0o644)
    secrets = (deleted, hashed("testclient").encode())
    assert all(secret in file.read_bytes() for secret in secrets)
    with closing(upgrade.open_database(str(file))):
        files = list(tmp_path.iterdir())
        assert [path.stat().st_mode & 0o777 for path in files] == [0o600] * 3
        assert not any(secret in path.read_bytes() for path in files for secret in secrets)
