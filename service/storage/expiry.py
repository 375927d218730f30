"""Forget old tables, classes and decks."""

import time
from datetime import UTC, datetime

from sqlalchemy import ColumnElement, Table, delete, exists, func, select, update

from emptyseat.service.storage.database import Database
from emptyseat.service.storage.schema import (
    card_sets,
    class_games,
    classes,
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
_LATEST = datetime(9999, 1, 1, tzinfo=UTC).timestamp()
_BATCH = 20  # small, so that moves get their turn at the database
_PHOTOS_AT_ONCE = 100
UNUSED_PHOTO = ~exists().where(deck_cards.c.photo_id == photos.c.id) & ~exists().where(
    set_cards.c.photo_id == photos.c.id
)


def expiry_date(used_at: float, days: float) -> datetime:
    return datetime.fromtimestamp(int(min(used_at + days * DAY, _LATEST)), UTC)


def sweep(database: Database, table_days: float, deck_days: float) -> bool:
    """Delete some of what has expired. True: there may be more."""
    now = time.time()
    too_old = now - table_days * DAY
    _keep_classes_in_use(database, too_old)
    in_no_live_class = ~exists().where(
        class_games.c.table_id == tables.c.id,
        class_games.c.class_id == classes.c.id,
        classes.c.used_at >= too_old,
    )
    deserted = ~exists().where(presence.c.table_id == tables.c.id)
    unused = ~exists().where(table_card_sets.c.set_id == card_sets.c.id)
    empty = ~exists().where(class_games.c.class_id == classes.c.id)
    return (
        _delete(database, tables, deserted & (tables.c.used_at < too_old) & in_no_live_class, _BATCH)
        or _delete(database, classes, empty & (classes.c.used_at < too_old), _BATCH)
        or _delete(database, decks, decks.c.used_at < now - deck_days * DAY, 1)
        or _delete(database, card_sets, unused & (card_sets.c.used_at < now - _UNUSED_SET_SECONDS), 1)
        or _delete(database, photos, UNUSED_PHOTO, _PHOTOS_AT_ONCE)
    )


def _keep_classes_in_use(database: Database, too_old: float) -> None:
    """A class and its tables go together, so that a teacher never sees half of the results."""
    last_move = (
        select(func.max(tables.c.used_at))
        .join_from(class_games, tables)
        .where(class_games.c.class_id == classes.c.id)
        .scalar_subquery()
    )
    in_use = update(classes).where(classes.c.used_at < too_old, last_move >= too_old)
    with database.writing() as connection:
        connection.execute(in_use.values(used_at=last_move))


def _delete(database: Database, table: Table, expired: ColumnElement[bool], limit: int) -> bool:
    with database.writing() as connection:
        query = select(table.c.id).where(expired).limit(limit).with_for_update(skip_locked=True)
        ids = connection.scalars(query).all()
        if ids:
            connection.execute(delete(table).where(table.c.id.in_(ids)))
    if ids:
        database.erase_deleted()
    return bool(ids)
