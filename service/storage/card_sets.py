"""Frozen copies of photo decks. A game plays from its copy, so it outlives any change to its deck."""

import hashlib
import json
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, insert, select, update

from emptyseat.data.dekalko.deck import PhotoCard
from emptyseat.engine.dekalko.setup import DekalkoCard
from emptyseat.service.storage.database import Database
from emptyseat.service.storage.schema import card_sets, set_cards


@dataclass(frozen=True)
class CardSet:
    id: str
    cards: tuple[PhotoCard, ...]


def freeze(cards: Sequence[PhotoCard]) -> CardSet:
    """Name cards by their content, so that all the tables of one deck share one copy."""
    digest = hashlib.sha256()
    for card in cards:
        contours = card.contours or b""
        heading = [card.id, card.labels, card.accepted, len(card.photo), len(contours)]
        digest.update(json.dumps(heading, sort_keys=True).encode() + card.photo + contours)
    return CardSet(digest.hexdigest()[:32], tuple(cards))


def photo_card(row: Row[Any]) -> PhotoCard:
    return PhotoCard(row.id, json.loads(row.labels), tuple(json.loads(row.accepted)), row.photo, row.contours)


def keep_set(database: Database, connection: Connection, card_set: CardSet) -> None:
    new = database.insert_if_new(card_sets).values(id=card_set.id, used_at=time.time())
    if connection.execute(new.returning(card_sets.c.id)).first() is None:
        # This also locks the row, so that the sweeper cannot take it before the table is stored.
        connection.execute(update(card_sets).where(card_sets.c.id == card_set.id).values(used_at=time.time()))
        return
    rows = [
        {
            "set_id": card_set.id,
            "id": card.id,
            "position": position,
            "labels": json.dumps(card.labels),
            "accepted": json.dumps(card.accepted),
            "photo": card.photo,
            "contours": card.contours,
        }
        for position, card in enumerate(card_set.cards)
    ]
    connection.execute(insert(set_cards), rows)


def read_cards(connection: Connection, set_id: str) -> tuple[DekalkoCard, ...]:
    """Without their photos."""
    query = select(set_cards.c.id, set_cards.c.labels, set_cards.c.accepted)
    rows = connection.execute(query.where(set_cards.c.set_id == set_id).order_by(set_cards.c.position))
    return tuple(DekalkoCard(row.id, json.loads(row.labels), tuple(json.loads(row.accepted))) for row in rows)


def read_card(connection: Connection, set_ids: Sequence[str], card_id: str) -> PhotoCard:
    query = select(set_cards).where(set_cards.c.set_id.in_(set_ids), set_cards.c.id == card_id)
    return photo_card(connection.execute(query).one())
