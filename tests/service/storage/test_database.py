import asyncio
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import literal, select, update

from emptyseat.engine.errors import InputError
from emptyseat.service.errors import ServiceError
from emptyseat.service.storage import database as database_module
from emptyseat.service.storage.clock import LONGEST_SILENCE, ServiceClock
from emptyseat.service.storage.database import StorageError, read_url
from emptyseat.service.storage.schema import clock, metadata
from emptyseat.service.storage.upgrade import open_database


@pytest.fixture
def database(database_url):
    with closing(open_database(database_url)) as opened:
        yield opened


def stored_seconds(database):
    with database.reading() as connection:
        return connection.scalar(select(clock.c.seconds))


def test_the_migrations_make_the_schema_that_the_code_uses(database):
    with database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_newer_schema_is_refused(database, database_url):
    with database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(InputError, match=r"schema 9999.*Upgrade"):
        open_database(database_url)


def test_a_failed_transaction_leaves_nothing(database):
    with pytest.raises(ZeroDivisionError), database.writing() as connection:
        connection.execute(update(clock).values(seconds=5))
        raise ZeroDivisionError
    assert stored_seconds(database) == 0


def test_sqlite_waits_for_the_disk_unless_told_not_to(tmp_path):
    normal, full = 1, 2
    with closing(open_database(str(tmp_path / "tables.db"))) as database:
        for choice, level in (({"synced": False}, normal), ({}, full)):
            with database.writing(**choice) as connection:
                assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == level


def test_sqlite_asks_macos_to_flush_the_drive(tmp_path):
    with closing(open_database(str(tmp_path / "tables.db"))) as database, database.reading() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


@pytest.mark.live
@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_postgresql_in_another_encoding_is_refused_by_name(cluster, encoding):
    with pytest.raises(InputError, match=f"encoding {encoding}.*UTF8"):
        open_database(cluster.database_in(encoding))


@pytest.mark.live
def test_postgresql_is_spoken_to_in_utf8_whatever_the_environment_says(cluster, monkeypatch):
    url = cluster.new_database()
    monkeypatch.setenv("PGCLIENTENCODING", "LATIN1")
    with closing(open_database(url)) as database, database.reading() as connection:
        assert connection.scalar(select(literal("cœur − 🙂"))) == "cœur − 🙂"


def test_writers_take_turns(database):
    def add_one(_):
        with database.writing() as connection:
            seconds = connection.scalar(select(clock.c.seconds).with_for_update())
            connection.execute(update(clock).values(seconds=seconds + 1))

    with ThreadPoolExecutor(4) as writers:
        list(writers.map(add_one, range(20)))
    assert stored_seconds(database) == 20


@pytest.mark.parametrize(("watch_jump", "gain"), [(3600, LONGEST_SILENCE), (-3600, 0)])
def test_the_clock_skips_an_outage_and_a_watch_set_back(database, watch_jump, gain):
    ServiceClock(database).beat()
    before = stored_seconds(database)
    with database.writing() as connection:
        connection.execute(update(clock).values(beaten_at=clock.c.beaten_at - watch_jump))
    restarted = ServiceClock(database)
    assert before + gain <= restarted.now() <= before + LONGEST_SILENCE
    restarted.beat()
    assert stored_seconds(database) == before + gain


def test_work_past_the_queue_is_refused_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr(database_module, "MAX_WAITING", 1)

    async def overload(database):
        release = threading.Event()
        held = asyncio.create_task(database.run(release.wait))
        await asyncio.sleep(0)
        try:
            with pytest.raises(ServiceError, match="busy"):
                await database.run(int)
        finally:
            release.set()
        await held
        return await database.run(int, "7")

    with closing(open_database(str(tmp_path / "tables.db"))) as database, ThreadPoolExecutor(1) as own_loop:
        assert own_loop.submit(asyncio.run, overload(database)).result() == 7


def test_a_sqlite_file_that_is_gone_takes_no_write_until_it_is_back(tmp_path):
    file = tmp_path / "tables.db"
    with closing(open_database(str(file))) as database:
        away = file.rename(tmp_path / "away")
        with pytest.raises(StorageError), database.writing():
            pass
        assert not file.exists()
        away.rename(file)
        with database.writing() as connection:
            connection.execute(update(clock).values(seconds=5))
    with closing(open_database(str(file))) as database:
        assert stored_seconds(database) == 5


def test_writers_do_not_queue_up_for_a_sqlite_file_that_another_program_has_locked(tmp_path, monkeypatch):
    monkeypatch.setattr(database_module, "_SQLITE_LOCK_SECONDS", 0)
    monkeypatch.setattr(database_module, "_WAIT_IN_AN_OUTAGE", 0.01)
    file = tmp_path / "tables.db"
    with closing(open_database(str(file))) as database:
        beat = ServiceClock(database).beat
        with closing(sqlite3.connect(file)) as other_program:
            other_program.execute("BEGIN IMMEDIATE")
            with pytest.raises(StorageError):
                beat()
        with database.writing(), pytest.raises(StorageError):  # behind the write that will end the outage
            beat()
        beat()


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg2"])
def test_every_spelling_of_postgresql_gets_the_one_driver(scheme):
    assert read_url(f"{scheme}://me@localhost/games").drivername == "postgresql+psycopg"


@pytest.mark.parametrize("text", ["mysql://localhost/games", "sqlite://", "sqlite:///:memory:", "://"])
def test_other_databases_are_refused(text):
    with pytest.raises(InputError):
        read_url(text)


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    file = tmp_path / "notes é 100%.txt"
    file.write_text("Not a database. " * 100)
    with pytest.raises(InputError, match=r"notes é 100%\.txt: file is not a database"):
        open_database(str(file))
    assert file.read_text() == "Not a database. " * 100


def test_an_unreachable_postgresql_is_named_without_its_password(tmp_path):
    with pytest.raises(InputError, match="Cannot open the database games") as refusal:
        open_database(f"postgresql://me:hunter2@/games?host={tmp_path}")
    assert "hunter2" not in str(refusal.value)
