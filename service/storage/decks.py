"""People's own decks. Each is opened by its secret token, of which only a hash is kept."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import Connection, Row, Select, delete, func, insert, select, update

from emptyseat.data.dekalko.deck import PhotoCard
from emptyseat.data.dekalko.deck_making import MAX_CARDS
from emptyseat.engine.errors import InputError, LimitError
from emptyseat.service.api.problems import HttpError
from emptyseat.service.settings import Settings
from emptyseat.service.storage.card_sets import photo_card
from emptyseat.service.storage.database import Database
from emptyseat.service.storage.schema import deck_cards, decks
from emptyseat.service.storage.tokens import hashed, matches, new_id, new_token

_RETRY_SECONDS = 3600  # room comes back only when a deck is deleted or expires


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
            _check_room(connection, count, client, "decks", *limits)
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
                _insert_card(connection, key, card, position)
        return key

    def read(self, key: DeckKey, *, photos: bool) -> StoredDeck:
        """Without `photos`, each card's photo is empty."""
        in_deck = select(deck_cards).where(deck_cards.c.deck_id == key.id).order_by(deck_cards.c.position)
        with self.database.reading() as connection:
            deck = _opened(connection, key)
            if photos:
                cards = tuple(map(photo_card, connection.execute(in_deck)))
            else:
                words = in_deck.with_only_columns(deck_cards.c.id, deck_cards.c.labels, deck_cards.c.accepted)
                cards = tuple(
                    PhotoCard(row.id, json.loads(row.labels), tuple(json.loads(row.accepted)), b"")
                    for row in connection.execute(words)
                )
        return StoredDeck(deck.game, deck.name, deck.families, cards)

    def delete(self, key: DeckKey) -> None:
        with self.database.writing() as connection:
            _opened(connection, key)
            connection.execute(delete(decks).where(decks.c.id == key.id))

    def check_room_for_card(self, key: DeckKey) -> None:
        with self.database.reading() as connection:
            self._next_position(connection, key)

    def add_card(self, key: DeckKey, card: PhotoCard) -> None:
        with self.database.writing() as connection:
            _touch(connection, key)
            _insert_card(connection, key, card, self._next_position(connection, key))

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
            if not connection.execute(delete(deck_cards).filter_by(deck_id=key.id, id=card_id)).rowcount:
                raise unknown_card()

    def photo(self, key: DeckKey, card_id: str) -> bytes:
        with self.database.reading() as connection:
            _opened(connection, key)
            photo = connection.scalar(select(deck_cards.c.photo).filter_by(deck_id=key.id, id=card_id))
        if photo is None:
            raise unknown_card()
        return bytes(photo)

    def _next_position(self, connection: Connection, key: DeckKey) -> int:
        deck = _opened(connection, key)
        if deck.game != "dekalko":
            raise InputError("not_a_photo_deck", "Photos go in a Dekalko deck, and this is a Diego deck.")
        in_deck = select(func.count(), func.coalesce(func.max(deck_cards.c.position), -1))
        size, last = connection.execute(in_deck.where(deck_cards.c.deck_id == key.id)).one()
        if size >= MAX_CARDS:
            raise LimitError("too_many_cards", f"A deck has at most {MAX_CARDS} cards.")
        count = select(func.count()).select_from(deck_cards.join(decks))
        limits = self._settings.max_photos_per_client, self._settings.max_photos
        _check_room(connection, count, deck.client, "photos", *limits)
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


def _touch(connection: Connection, key: DeckKey) -> None:
    """Put off the deck's expiry. This also locks it, so that changes to one deck take turns."""
    connection.execute(update(decks).where(decks.c.id == key.id).values(used_at=time.time()))
    _opened(connection, key)


def _check_room(
    connection: Connection, count: Select[Any], client: str, things: str, per_client: int, in_all: int
) -> None:
    if connection.execute(count.where(decks.c.client == client)).scalar_one() >= per_client:
        message = f"One address may keep {per_client:,} {things} at most. Delete some first."
        raise HttpError(429, f"too_many_{things}", message, retry_after=_RETRY_SECONDS)
    if connection.execute(count).scalar_one() >= in_all:
        message = f"This server keeps {in_all:,} {things} at most, and is full."
        raise HttpError(503, f"no_room_for_{things}", message, retry_after=_RETRY_SECONDS)


def _insert_card(connection: Connection, key: DeckKey, card: PhotoCard, position: int) -> None:
    connection.execute(
        insert(deck_cards).values(
            deck_id=key.id,
            id=card.id,
            position=position,
            labels=json.dumps(card.labels),
            accepted=json.dumps(card.accepted),
            photo=card.photo,
            contours=card.contours,
        )
    )
