import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import func, select, update
from sqlalchemy.exc import IntegrityError
from stored_database import STORED, people_of
from table_clients import SQUARE, refusal_of
from table_worlds import BOT_SECONDS, World

from emptyseat.service.storage import schema
from emptyseat.service.storage.expiry import DAY, sweep
from emptyseat.service.tables.service import TableService


def test_servers_that_race_for_a_bots_turn_play_it_once(either_world):
    world = either_world
    person = world.diego(start=True)
    before = person.plays("passe")["version"]
    world.think()
    world.clock.seconds += BOT_SECONDS
    servers = [TableService(world.database, world.clock, world.settings, None) for _ in range(4)]
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda server: server.keeper.take_turns(), servers))
    assert person.look()["version"] == before + 1


def test_another_server_thinks_for_one_that_died(either_world):
    person = either_world.diego(start=True)
    person.plays("passe")
    either_world.restart()
    either_world.wait(BOT_SECONDS, person)
    assert person.look()["view"]["active"] == 1


def test_nothing_is_announced_unless_it_is_stored(either_world):
    person = either_world.diego(start=True)
    before, announced = person.look(), []
    either_world.tables.store.after_commit.append(announced.append)
    with either_world.database.writing() as connection:  # the next entry's place is taken
        connection.execute(schema.entries.insert().values(table_id=person.id, version=2, entry="{}"))
    with pytest.raises(IntegrityError):
        either_world.tables.play.pause(person.id, person.token, True)
    assert announced == [] and person.look() == before


def test_memory_ignores_a_late_announcement_but_follows_a_database_that_went_back(either_world):
    world, store = either_world, either_world.tables.store
    person = world.diego(start=True)
    started, before = world.thinking[-1], person.look()
    person.plays("passe")
    store.announce(started)
    assert store.remembered(person.id).version == started.table.version + 1
    with world.database.writing() as connection:  # as after a switch to a replica that was behind
        connection.execute(schema.entries.delete().where(schema.entries.c.version > started.table.version))
        connection.execute(update(schema.tables).values(version=started.table.version))
    assert person.look() == before and store.remembered(person.id).version == started.table.version


def test_old_tables_decks_and_photos_expire(either_world):
    world = either_world
    old = world.dekalko(start=True)
    old.leaves()
    still_at_it = world.diego()
    with world.database.writing() as connection:
        for table in (schema.tables, schema.card_sets, schema.decks):
            connection.execute(update(table).values(used_at=table.c.used_at - 8 * DAY))
    recent = world.diego()
    recent.leaves()

    def rows_after_sweep(table, deck_days):
        while sweep(world.database, 7, deck_days):
            pass
        with world.database.reading() as connection:
            return connection.scalar(select(func.count()).select_from(table))

    assert rows_after_sweep(schema.set_cards, 90) == 0
    assert refusal_of(old.send("GET")) == (404, "unknown_table")
    assert recent.look()["status"] == still_at_it.look()["status"] == "waiting"
    assert (rows_after_sweep(schema.deck_cards, 90), rows_after_sweep(schema.deck_cards, 7)) == (15, 0)


def test_a_database_of_the_first_release_still_opens_and_plays(tmp_path):
    world = World(str(shutil.copy(STORED / "0001.sqlite", tmp_path)))
    with closing(world.database):
        people, scores = people_of(world, STORED / "0001.json")
        assert people["finished"].look()["view"]["control_sheet"]["scores"] == scores
        assert people["waiting"].post("/start")["status"] == "playing"
        view = people["tracing"].look()["view"]
        assert (view["round"], view["phase"], view["strokes"]) == (2, "tracing", SQUARE)
        assert people["tracing"].send("GET", "/photos/2").content.startswith(b"RIFF")
        world.wait(BOT_SECONDS, people["tracing"], thinking=False)
        assert len(people["tracing"].look()["view"]["covers_left"]) == 2
