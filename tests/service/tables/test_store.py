import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select, update
from sqlalchemy.exc import IntegrityError
from table_clients import refusal_of
from table_worlds import BOT_SECONDS, SHORT_DIEGO

from emptyseat.service.storage import schema
from emptyseat.service.storage.expiry import DAY, sweep
from emptyseat.service.tables.service import TableService


def test_servers_that_race_for_a_bots_turn_play_it_once(either_world):
    world = either_world
    person = world.diego(start=True)
    before = person.plays("passe")["version"]
    world.think()
    world.clock.seconds += BOT_SECONDS
    servers = [
        TableService(world.database, world.clock, world.settings, world.tables.store.sides) for _ in range(4)
    ]
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda server: server.scheduler.take_turns(), servers))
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


@pytest.mark.parametrize("news", ["a notice", "a move"])
def test_a_stream_ends_when_its_table_goes_back_and_the_next_opens_with_the_present(world, news):
    store, person = world.tables.store, world.diego(start=True)
    backup = store.get(person.id)
    person.post("/pause")
    person.post("/resume")
    lost = store.get(person.id)

    async def follow():
        stream = world.tables.feed.follow(lost)
        await anext(stream)
        coming = asyncio.ensure_future(anext(stream, "ended"))
        with world.database.writing() as connection:
            connection.execute(schema.entries.delete().where(schema.entries.c.version > backup.version))
            connection.execute(update(schema.tables).values(version=backup.version))
        if news == "a move":
            world.tables.play.pause(person.id, person.token, True)
        else:
            world.tables.feed.changed_elsewhere(None)
        return await coming

    with ThreadPoolExecutor(1) as own_loop:
        assert own_loop.submit(asyncio.run, follow()).result() == "ended"
    present = store.get(person.id)
    assert store.as_it_was(present, 0, lost.seat_versions[0]) is present


def test_a_finished_table_keeps_nothing_of_its_makers_address(world):
    world.finish(world.diego(**SHORT_DIEGO, start=True))
    with world.database.reading() as connection:
        assert connection.scalar(select(schema.tables.c.client)) == ""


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
    assert rows_after_sweep(schema.photos, 7) == 0
