"""Frozen lists of photo cards. A game plays from its set, so it outlives any change to its deck."""

import hashlib
import json
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, insert, select, update

from emptyseat.data.dekalko.deck import PhotoCard
from emptyseat.data.dekalko.photo_names import is_named
from emptyseat.engine.dekalko.setup import DekalkoCard
from emptyseat.service.dekalko.photo_store import photo_card, store_photo, with_photos
from emptyseat.service.storage.database import Database
from emptyseat.service.storage.schema import card_sets, deck_cards, set_cards

CardRow = Mapping[str, str]
"""A card's `id`, `labels`, `accepted` and `photo_id`, as stored."""


@dataclass(frozen=True)
class CardSet:
    id: str
    cards: tuple[PhotoCard, ...]


def freeze(cards: Sequence[PhotoCard]) -> CardSet:
    """Name a built-in deck by its content, so that all its tables share one set."""
    digest = hashlib.sha256()
    for card in cards:
        contours = card.contours or b""
        heading = [card.id, card.labels, card.accepted, len(card.photo), len(contours)]
        digest.update(json.dumps(heading, sort_keys=True).encode() + card.photo + contours)
    return CardSet(digest.hexdigest()[:32], tuple(cards))


def keep_built_in(database: Database, connection: Connection, card_set: CardSet) -> str:
    _keep(database, connection, card_set.id, (store_photo(connection, card, None) for card in card_set.cards))
    return card_set.id


def keep_uploaded(database: Database, connection: Connection, cards: Sequence[CardRow]) -> str:
    """The set's id. It shares the photos of its deck, which the caller has locked."""
    set_id = hashlib.sha256(json.dumps(cards, sort_keys=True).encode()).hexdigest()[:32]
    _keep(database, connection, set_id, cards)
    return set_id


def deck_rows(connection: Connection, deck_id: str, as_in_set: str | None = None) -> list[CardRow]:
    """A deck's named cards. With `as_in_set`, only those that the set has too, under its names for them."""
    cards = set_cards if as_in_set else deck_cards
    query = select(cards.c.id, cards.c.labels, cards.c.accepted, deck_cards.c.photo_id)
    if as_in_set:
        query = query.where(set_cards.c.set_id == as_in_set, set_cards.c.id == deck_cards.c.id)
    query = query.where(deck_cards.c.deck_id == deck_id).order_by(cards.c.position, cards.c.id)
    return [dict(row) for row in connection.execute(query).mappings() if is_named(json.loads(row["labels"]))]


def read_cards(connection: Connection, set_id: str) -> tuple[DekalkoCard, ...]:
    """Without their photos."""
    query = select(set_cards.c.id, set_cards.c.labels, set_cards.c.accepted)
    rows = connection.execute(query.where(set_cards.c.set_id == set_id).order_by(set_cards.c.position))
    return tuple(DekalkoCard(row.id, json.loads(row.labels), tuple(json.loads(row.accepted))) for row in rows)


def read_card(connection: Connection, set_ids: Sequence[str], card_id: str) -> PhotoCard:
    query = with_photos(set_cards).where(set_cards.c.set_id.in_(set_ids), set_cards.c.id == card_id)
    return photo_card(connection.execute(query).one())


def _keep(database: Database, connection: Connection, set_id: str, cards: Iterable[CardRow]) -> None:
    """`cards` are read only if the set is new."""
    # This also locks the row, so that the sweeper cannot take it before the table is stored.
    used = update(card_sets).where(card_sets.c.id == set_id).values(used_at=time.time())
    if connection.execute(used).rowcount:
        return
    new = database.insert_if_new(card_sets).values(id=set_id, used_at=time.time())
    if connection.execute(new.returning(card_sets.c.id)).first():
        rows = [{**card, "set_id": set_id, "position": position} for position, card in enumerate(cards)]
        connection.execute(insert(set_cards), rows)
