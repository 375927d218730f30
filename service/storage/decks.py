"""People's own decks. Each is opened by its secret token, of which only a hash is kept."""

import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, delete, func, insert, select, update

from emptyseat.service.errors import ServiceError
from emptyseat.service.settings import Settings
from emptyseat.service.storage.database import Database, StorageError
from emptyseat.service.storage.expiry import UNUSED_PHOTO, expiry_date
from emptyseat.service.storage.schema import deck_cards, decks, photos
from emptyseat.service.storage.tokens import hashed, matches, new_id, new_token

_RETRY_SECONDS = 3600  # room comes back only when a deck is deleted or expires


@dataclass(frozen=True)
class DeckKey:
    id: str
    token: str


@dataclass(frozen=True)
class StoredDeck:
    key: DeckKey
    game: str
    name: str
    content: str | None  # as its game writes it; None for a deck of photo cards, which have their own rows
    expires_at: datetime


class DeckStore:
    """Its methods block: a route hands them to `Database.run`."""

    def __init__(self, database: Database, settings: Settings) -> None:
        self.database = database
        self.settings = settings

    def create(self, client: str, game: str, name: str, content: str | None = None) -> DeckKey:
        with self.database.writing() as connection:
            return self._insert(connection, client, game, name, content)

    def read(self, key: DeckKey) -> StoredDeck:
        self._keep(key)
        with self.database.reading() as connection:
            deck = open_deck(connection, key)
        return StoredDeck(key, deck.game, deck.name, deck.families, self.expiry(deck.used_at))

    def expiry(self, used_at: float | None = None) -> datetime:
        """Of a deck last used then; by default, now."""
        return expiry_date(time.time() if used_at is None else used_at, self.settings.deck_days)

    def change(self, key: DeckKey, name: str | None, content: str | None) -> None:
        """None leaves that part as it is."""
        with self.database.writing() as connection:
            deck = touch_deck(connection, key)
            changed = {"name": name or deck.name, "families": content or deck.families}
            connection.execute(update(decks).where(decks.c.id == key.id).values(changed))

    def delete(self, key: DeckKey) -> None:
        with self.database.writing() as connection:
            touch_deck(connection, key)
            delete_cards(connection, deck_id=key.id)
            connection.execute(delete(decks).where(decks.c.id == key.id))
        self.database.erase_deleted()

    def _insert(
        self, connection: Connection, client: str, game: str, name: str, content: str | None
    ) -> DeckKey:
        key, now = DeckKey(new_id(), new_token()), time.time()
        count = select(func.count()).select_from(decks)
        limits = self.settings.max_decks_per_client, self.settings.max_decks
        check_quota(connection, count, decks.c.client == client, "decks", *limits)
        row = {"id": key.id, "token_hash": hashed(key.token), "client": client, "game": game, "name": name}
        connection.execute(insert(decks).values(**row, families=content, created_at=now, used_at=now))
        return key

    def _keep(self, key: DeckKey) -> None:
        """To read a deck is to use it. On a full disk, it can still be read."""
        with suppress(StorageError), self.database.writing(synced=False) as connection:
            touch_deck(connection, key)


def unknown_deck() -> ServiceError:
    return ServiceError(
        404, "unknown_deck", "There is no such deck. It may have been deleted, or have expired."
    )


def open_deck(connection: Connection, key: DeckKey) -> Row[Any]:
    deck = connection.execute(select(decks).where(decks.c.id == key.id)).first()
    if deck is None:
        raise unknown_deck()
    if not key.token:
        raise ServiceError(401, "token_required", "Send the deck's token as `Authorization: Bearer …`.")
    if not matches(key.token, deck.token_hash):
        raise ServiceError(403, "wrong_token", "This is not the deck's token.")
    return deck


def touch_deck(connection: Connection, key: DeckKey) -> Row[Any]:
    """Put off the deck's expiry. This also locks it, so that changes to one deck take turns."""
    connection.execute(update(decks).where(decks.c.id == key.id).values(used_at=time.time()))
    return open_deck(connection, key)


def check_quota(
    connection: Connection,
    count: Select[Any],
    own: ColumnElement[bool],
    things: str,
    per_client: int,
    in_all: int,
    new: int = 1,
) -> None:
    if connection.execute(count.where(own)).scalar_one() + new > per_client:
        message = f"One address may keep {per_client:,} {things} at most. Delete some first."
        if things == "photos":
            message += " Those that a table has played with count until it expires."
        raise ServiceError(429, f"too_many_{things}", message, retry_after=_RETRY_SECONDS)
    if connection.execute(count).scalar_one() + new > in_all:
        message = f"This server keeps {in_all:,} {things} at most, and is full."
        raise ServiceError(503, f"no_room_for_{things}", message, retry_after=_RETRY_SECONDS)


def delete_cards(connection: Connection, **columns: str) -> bool:
    """Their photos go too, unless a table still plays with them."""
    deleted = delete(deck_cards).filter_by(**columns).returning(deck_cards.c.photo_id)
    photo_ids = connection.scalars(deleted).all()
    connection.execute(delete(photos).where(photos.c.id.in_(photo_ids), UNUSED_PHOTO))
    return bool(photo_ids)


def use_deck(connection: Connection, deck_id: str, game: str) -> str:
    """Lock an uploaded deck for a new table, put off its expiry, and give its content if it has any."""
    chosen = update(decks).filter_by(id=deck_id, game=game).values(used_at=time.time())
    row = connection.execute(chosen.returning(decks.c.families)).first()
    if row is None:
        raise unknown_deck()
    return row.families or ""
