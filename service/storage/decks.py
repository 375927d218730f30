"""People's own decks. Each is opened by its secret token, of which only a hash is kept."""

import json
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, Row, Select, delete, func, insert, select, update

from emptyseat.data.dekalko.deck import PhotoCard
from emptyseat.data.dekalko.deck_making import MAX_CARDS
from emptyseat.engine.errors import InputError, LimitError
from emptyseat.service.api.problems import HttpError
from emptyseat.service.settings import Settings
from emptyseat.service.storage.database import Database, StorageError
from emptyseat.service.storage.expiry import DAY
from emptyseat.service.storage.photos import delete_if_unused, photo_card, store_photo, with_photos
from emptyseat.service.storage.schema import deck_cards, decks, photos
from emptyseat.service.storage.tokens import hashed, matches, new_id, new_token

_RETRY_SECONDS = 3600  # room comes back only when a deck is deleted or expires
_LATEST = datetime(9999, 1, 1, tzinfo=UTC).timestamp()


@dataclass(frozen=True)
class DeckKey:
    id: str
    token: str


@dataclass(frozen=True)
class StoredDeck:
    game: Literal["dekalko", "diego"]
    name: str
    families: str | None  # JSON
    cards: tuple[PhotoCard, ...]
    expires_at: datetime


class DeckStore:
    """Its methods block: a route hands them to `Database.run`."""

    def __init__(self, database: Database, settings: Settings) -> None:
        self.database = database
        self._settings = settings

    def create(
        self, client: str, name: str, families: str | None = None, cards: Sequence[PhotoCard] = ()
    ) -> DeckKey:
        key, now = DeckKey(new_id(), new_token()), time.time()
        game = "diego" if families else "dekalko"
        with self.database.writing() as connection:
            count = select(func.count()).select_from(decks)
            limits = self._settings.max_decks_per_client, self._settings.max_decks
            _check_room(connection, count, decks.c.client == client, "decks", *limits)
            connection.execute(
                insert(decks).values(
                    id=key.id,
                    token_hash=hashed(key.token),
                    client=client,
                    game=game,
                    name=name,
                    families=families,
                    created_at=now,
                    used_at=now,
                )
            )
            for position, card in enumerate(cards):
                _insert_card(connection, key, card, position, client)
        return key

    def read(self, key: DeckKey, *, photos: bool) -> StoredDeck:
        """Without `photos`, each card's photo is empty."""
        self._keep(key)
        query = with_photos(deck_cards) if photos else select(deck_cards)
        with self.database.reading() as connection:
            deck = _opened(connection, key)
            rows = connection.execute(query.where(deck_cards.c.deck_id == key.id).order_by("position"))
            cards = tuple(map(photo_card if photos else _without_photo, rows))
        return StoredDeck(deck.game, deck.name, deck.families, cards, self.expiry(deck.used_at))

    def expiry(self, used_at: float | None = None) -> datetime:
        """Of a deck last used then; by default, now."""
        seconds = (time.time() if used_at is None else used_at) + self._settings.deck_days * DAY
        return datetime.fromtimestamp(int(min(seconds, _LATEST)), UTC)

    def change(self, key: DeckKey, name: str | None, families: str | None) -> None:
        """None leaves that part as it is."""
        with self.database.writing() as connection:
            deck = _touch(connection, key)
            changed = {"name": name or deck.name, "families": families or deck.families}
            connection.execute(update(decks).where(decks.c.id == key.id).values(changed))

    def delete(self, key: DeckKey) -> None:
        with self.database.writing() as connection:
            _touch(connection, key)
            _delete_cards(connection, deck_id=key.id)
            connection.execute(delete(decks).where(decks.c.id == key.id))
        self.database.erase_deleted()

    def check_room_for_cards(self, key: DeckKey, number: int) -> None:
        with self.database.reading() as connection:
            self._next_position(connection, _opened(connection, key), number)

    def card(self, key: DeckKey, card_id: str) -> PhotoCard | None:
        """Its photo is empty."""
        with self.database.reading() as connection:
            _opened(connection, key)
            return _card(connection, key, card_id)

    def add_card(self, key: DeckKey, card: PhotoCard) -> None:
        """Unless the deck has a card with its id."""
        with self.database.writing() as connection:
            deck = _touch(connection, key)
            if _card(connection, key, card.id) is None:
                _insert_card(connection, key, card, self._next_position(connection, deck, 1), deck.client)

    def rename_card(
        self, key: DeckKey, card_id: str, labels: dict[str, str], accepted: Sequence[str]
    ) -> None:
        with self.database.writing() as connection:
            _touch(connection, key)
            change = update(deck_cards).values(labels=json.dumps(labels), accepted=json.dumps(accepted))
            if not connection.execute(change.filter_by(deck_id=key.id, id=card_id)).rowcount:
                raise unknown_card()

    def delete_card(self, key: DeckKey, card_id: str) -> None:
        with self.database.writing() as connection:
            _touch(connection, key)
            if not _delete_cards(connection, deck_id=key.id, id=card_id):
                raise unknown_card()
        self.database.erase_deleted()

    def photo(self, key: DeckKey, card_id: str) -> bytes:
        self._keep(key)
        card = select(photos.c.photo).join_from(photos, deck_cards)
        card = card.where(deck_cards.c.deck_id == key.id, deck_cards.c.id == card_id)
        with self.database.reading() as connection:
            _opened(connection, key)
            photo = connection.scalar(card)
        if photo is None:
            raise unknown_card()
        return bytes(photo)

    def _keep(self, key: DeckKey) -> None:
        """To read a deck is to use it. On a full disk, it can still be read."""
        with suppress(StorageError), self.database.writing(synced=False) as connection:
            _touch(connection, key)

    def _next_position(self, connection: Connection, deck: Row[Any], new_cards: int) -> int:
        if deck.game != "dekalko":
            raise InputError("not_a_photo_deck", "Photos go in a Dekalko deck, and this is a Diego deck.")
        in_deck = select(func.count(), func.coalesce(func.max(deck_cards.c.position), -1))
        size, last = connection.execute(in_deck.where(deck_cards.c.deck_id == deck.id)).one()
        if size + new_cards > MAX_CARDS:
            raise LimitError("too_many_cards", f"A deck has at most {MAX_CARDS} cards.")
        # A deleted photo counts for as long as a table keeps it.
        count = select(func.count()).where(photos.c.client.is_not(None))
        limits = self._settings.max_photos_per_client, self._settings.max_photos
        _check_room(connection, count, photos.c.client == deck.client, "photos", *limits, new_cards)
        return int(last) + 1


def unknown_deck() -> HttpError:
    return HttpError(404, "unknown_deck", "There is no such deck. It may have been deleted, or have expired.")


def unknown_card() -> HttpError:
    return HttpError(404, "unknown_card", "This deck has no such card.")


def _opened(connection: Connection, key: DeckKey) -> Row[Any]:
    deck = connection.execute(select(decks).where(decks.c.id == key.id)).first()
    if deck is None:
        raise unknown_deck()
    if not key.token:
        raise HttpError(401, "token_required", "Send the deck's token as `Authorization: Bearer …`.")
    if not matches(key.token, deck.token_hash):
        raise HttpError(403, "wrong_token", "This is not the deck's token.")
    return deck


def _touch(connection: Connection, key: DeckKey) -> Row[Any]:
    """Put off the deck's expiry. This also locks it, so that changes to one deck take turns."""
    connection.execute(update(decks).where(decks.c.id == key.id).values(used_at=time.time()))
    return _opened(connection, key)


def _check_room(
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
        raise HttpError(429, f"too_many_{things}", message, retry_after=_RETRY_SECONDS)
    if connection.execute(count).scalar_one() + new > in_all:
        message = f"This server keeps {in_all:,} {things} at most, and is full."
        raise HttpError(503, f"no_room_for_{things}", message, retry_after=_RETRY_SECONDS)


def _insert_card(connection: Connection, key: DeckKey, card: PhotoCard, position: int, client: str) -> None:
    row = {**store_photo(connection, card, client), "deck_id": key.id, "position": position}
    connection.execute(insert(deck_cards), row)


def _delete_cards(connection: Connection, **columns: str) -> bool:
    photo_ids = connection.scalars(
        delete(deck_cards).filter_by(**columns).returning(deck_cards.c.photo_id)
    ).all()
    delete_if_unused(connection, photo_ids)
    return bool(photo_ids)


def _card(connection: Connection, key: DeckKey, card_id: str) -> PhotoCard | None:
    row = connection.execute(select(deck_cards).filter_by(deck_id=key.id, id=card_id)).first()
    return None if row is None else _without_photo(row)


def _without_photo(row: Row[Any]) -> PhotoCard:
    return PhotoCard(row.id, json.loads(row.labels), tuple(json.loads(row.accepted)), b"")
