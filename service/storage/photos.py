"""Photos. Each is stored once, for as long as a deck or a table has a card that shows it."""

import json
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, Select, Table, delete, exists, insert, select

from emptyseat.data.dekalko.deck import PhotoCard
from emptyseat.service.storage.schema import deck_cards, photos, set_cards
from emptyseat.service.storage.tokens import new_id

UNUSED = ~exists().where(deck_cards.c.photo_id == photos.c.id) & ~exists().where(
    set_cards.c.photo_id == photos.c.id
)


def store_photo(connection: Connection, card: PhotoCard, client: str | None) -> dict[str, str]:
    """Give the columns of a card that shows it. It counts against `client`'s quota."""
    photo_id = new_id()
    row = {"id": photo_id, "client": client, "photo": card.photo, "contours": card.contours}
    connection.execute(insert(photos), row)
    labels, accepted = json.dumps(card.labels), json.dumps(card.accepted)
    return {"id": card.id, "labels": labels, "accepted": accepted, "photo_id": photo_id}


def delete_if_unused(connection: Connection, photo_ids: Sequence[str]) -> None:
    connection.execute(delete(photos).where(photos.c.id.in_(photo_ids), UNUSED))


def with_photos(cards: Table) -> Select[Any]:
    """Rows for `photo_card`."""
    return select(cards, photos.c.photo, photos.c.contours).join_from(cards, photos)


def photo_card(row: Row[Any]) -> PhotoCard:
    return PhotoCard(row.id, json.loads(row.labels), tuple(json.loads(row.accepted)), row.photo, row.contours)
