import random
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select, update

from emptyseat.data.dekalko.deck import PhotoCard
from emptyseat.service.dekalko.photo_store import PhotoStore
from emptyseat.service.settings import Settings
from emptyseat.service.storage import database as database_module
from emptyseat.service.storage import schema
from emptyseat.service.storage.client_tags import ClientTags
from emptyseat.service.storage.clock import ServiceClock
from emptyseat.service.storage.expiry import sweep
from emptyseat.service.storage.upgrade import open_database


@pytest.fixture
def store(tmp_path):
    with closing(open_database(str(tmp_path / "tables.db"))) as database:
        yield PhotoStore(database, Settings())


def marked_cards(*numbers):
    """Every part of a card's photo and contours shows its number."""
    marks = {number: b"<%03d>" % number * random.Random(number).randrange(100, 6000) for number in numbers}
    return [PhotoCard(str(number), {"en": "a", "fr": "a"}, (), mark, mark) for number, mark in marks.items()]


def readable(folder):
    content = b"".join(path.read_bytes() for path in folder.iterdir())
    return {number for number in range(30) if b"<%03d>" % number in content}


def test_a_photo_that_is_deleted_or_expires_leaves_the_files_at_once(store, tmp_path):
    first, second, _ = (store.create_with("", "Deck", marked_cards(*range(n, 30, 3))) for n in range(3))
    assert readable(tmp_path) == set(range(30))
    store.delete_card(first, "9")
    assert readable(tmp_path) == set(range(30)) - {9}
    store.delete(first)
    assert readable(tmp_path) == {number for number in range(30) if number % 3}
    with store.database.writing() as connection:
        connection.execute(update(schema.decks).filter_by(id=second.id).values(used_at=0))
    while sweep(store.database, 7, 90):
        pass
    assert readable(tmp_path) == set(range(2, 30, 3))


def test_a_photo_deleted_during_a_backup_leaves_the_files_after_it(store, tmp_path, monkeypatch):
    monkeypatch.setattr(database_module, "_SECONDS_BETWEEN_ERASURES", 0)
    key = store.create_with("", "Deck", marked_cards(1))
    with closing(sqlite3.connect(tmp_path / "tables.db", isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM decks").fetchall()
        store.delete(key)
    assert (tmp_path / "tables.db-wal").stat().st_size
    ServiceClock(store.database).beat()
    assert readable(tmp_path) == set()


def test_only_the_owner_reads_a_new_database(store, tmp_path):
    assert [path.stat().st_mode & 0o777 for path in tmp_path.iterdir()] == [0o600] * 3


def test_an_address_cannot_be_told_from_its_tag_even_with_the_key(store, tmp_path):
    with store.database.writing() as connection:
        key = connection.scalar(select(schema.tag_key.c.key))
        connection.execute(update(schema.tag_key).values(key=b"seeded"))
    tags = ClientTags(store.database)
    tried = [tags.of(f"10.{n >> 16}.{n >> 8 & 255}.{n & 255}") for n in range(2**17)]
    assert len(set(tried)) < len(tried) / 2  # already in so small a range
    assert len(set(tried[:30])) == 30
    with closing(open_database(str(tmp_path / "other.db"))) as other, other.reading() as connection:
        assert connection.scalar(select(schema.tag_key.c.key)) != key
