"""Forget old tables and decks."""

import time

from sqlalchemy import ColumnElement, Table, delete, exists, select

from emptyseat.service.storage.database import Database
from emptyseat.service.storage.schema import (
    card_sets,
    deck_cards,
    decks,
    photos,
    presence,
    set_cards,
    table_card_sets,
    tables,
)

DAY = 86_400
_UNUSED_SET_SECONDS = 3600
_BATCH = 20  # small, so that moves get their turn at the database
_PHOTOS_AT_ONCE = 100
UNUSED_PHOTO = ~exists().where(deck_cards.c.photo_id == photos.c.id) & ~exists().where(
    set_cards.c.photo_id == photos.c.id
)


def sweep(database: Database, table_days: float, deck_days: float) -> bool:
    """Delete some of what has expired. True: there may be more."""
    now = time.time()
    deserted = ~exists().where(presence.c.table_id == tables.c.id)
    unused = ~exists().where(table_card_sets.c.set_id == card_sets.c.id)
    return (
        _delete(database, tables, deserted & (tables.c.used_at < now - table_days * DAY), _BATCH)
        or _delete(database, decks, decks.c.used_at < now - deck_days * DAY, 1)
        or _delete(database, card_sets, unused & (card_sets.c.used_at < now - _UNUSED_SET_SECONDS), 1)
        or _delete(database, photos, UNUSED_PHOTO, _PHOTOS_AT_ONCE)
    )


def _delete(database: Database, table: Table, expired: ColumnElement[bool], limit: int) -> bool:
    with database.writing() as connection:
        query = select(table.c.id).where(expired).limit(limit).with_for_update(skip_locked=True)
        ids = connection.scalars(query).all()
        if ids:
            connection.execute(delete(table).where(table.c.id.in_(ids)))
    if ids:
        database.erase_deleted()
    return bool(ids)
