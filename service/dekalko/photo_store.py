"""The cards of uploaded photo decks. A photo is stored once, for as long as a deck or a table shows it."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, Row, Select, Table, delete, exists, func, insert, select, update

from emptyseat.data.dekalko.deck import PhotoCard
from emptyseat.data.dekalko.deck_making import MAX_CARDS
from emptyseat.engine.errors import InputError, LimitError
from emptyseat.service.errors import ServiceError
from emptyseat.service.storage.decks import (
    DeckKey,
    DeckStore,
    StoredDeck,
    check_quota,
    delete_cards,
    open_deck,
    touch_deck,
)
from emptyseat.service.storage.expiry import UNUSED_PHOTO
from emptyseat.service.storage.schema import deck_cards, photos, set_cards
from emptyseat.service.storage.tokens import new_id


class PhotoStore(DeckStore):
    def create_with(self, client: str, name: str, cards: Sequence[PhotoCard] = ()) -> DeckKey:
        with self.database.writing() as connection:
            key = self._insert(connection, client, "dekalko", name, None)
            for position, card in enumerate(cards):
                _insert_card(connection, key, card, position, client)
        return key

    def cards(self, deck: StoredDeck, *, whole: bool) -> tuple[PhotoCard, ...]:
        """Unless `whole`, each card's photo is empty."""
        query = with_photos(deck_cards) if whole else select(deck_cards)
        with self.database.reading() as connection:
            rows = connection.execute(query.where(deck_cards.c.deck_id == deck.key.id).order_by("position"))
            return tuple(map(photo_card if whole else _without_photo, rows))

    def check_room_for_cards(self, key: DeckKey, number: int) -> None:
        with self.database.reading() as connection:
            self._next_position(connection, open_deck(connection, key), number)

    def card(self, key: DeckKey, card_id: str) -> PhotoCard | None:
        """Its photo is empty."""
        with self.database.reading() as connection:
            open_deck(connection, key)
            return _card(connection, key, card_id)

    def add_card(self, key: DeckKey, card: PhotoCard) -> None:
        """Unless the deck has a card with its id."""
        with self.database.writing() as connection:
            deck = touch_deck(connection, key)
            if _card(connection, key, card.id) is None:
                _insert_card(connection, key, card, self._next_position(connection, deck, 1), deck.client)

    def rename_card(
        self, key: DeckKey, card_id: str, labels: dict[str, str], accepted: Sequence[str]
    ) -> None:
        with self.database.writing() as connection:
            touch_deck(connection, key)
            change = update(deck_cards).values(labels=json.dumps(labels), accepted=json.dumps(accepted))
            if not connection.execute(change.filter_by(deck_id=key.id, id=card_id)).rowcount:
                raise unknown_card()

    def delete_card(self, key: DeckKey, card_id: str) -> None:
        with self.database.writing() as connection:
            touch_deck(connection, key)
            if not delete_cards(connection, deck_id=key.id, id=card_id):
                raise unknown_card()
        self.database.erase_deleted()

    def photo(self, key: DeckKey, card_id: str) -> bytes:
        self._keep(key)
        card = select(photos.c.photo).join_from(photos, deck_cards)
        card = card.where(deck_cards.c.deck_id == key.id, deck_cards.c.id == card_id)
        with self.database.reading() as connection:
            open_deck(connection, key)
            photo = connection.scalar(card)
        if photo is None:
            raise unknown_card()
        return bytes(photo)

    def with_contours(self, key: DeckKey) -> dict[str, PhotoCard]:
        """The cards, by the revision of their contours. Each one's photo is empty."""
        query = select(deck_cards, photos.c.contours).join_from(deck_cards, photos)
        with self.database.reading() as connection:
            open_deck(connection, key)
            rows = connection.execute(query.where(deck_cards.c.deck_id == key.id).order_by("position"))
            return {row.photo_id: replace(_without_photo(row), contours=row.contours) for row in rows}

    def whole_card(self, key: DeckKey, card_id: str) -> tuple[str, PhotoCard]:
        """The revision of its contours, and the card."""
        with self.database.reading() as connection:
            open_deck(connection, key)
            row = _whole_card(connection, key, card_id)
        if row is None:
            raise unknown_card()
        return row.photo_id, photo_card(row)

    def photo_to_trace(self, key: DeckKey, revision: str) -> bytes | None:
        """None if it has changed since. It is refused if its new contours would find no room."""
        with self.database.reading() as connection:
            self._check_room_to_revise(connection, open_deck(connection, key), revision)
            photo: bytes | None = connection.scalar(select(photos.c.photo).where(photos.c.id == revision))
        return photo

    def set_contours(self, key: DeckKey, card_id: str, contours: bytes, revision: str | None = None) -> None:
        """With `revision`, only if the card still has it. The photo gets a new row: tables keep the old."""
        with self.database.writing() as connection:
            deck = touch_deck(connection, key)
            row = _whole_card(connection, key, card_id)
            if row is None or revision not in (None, row.photo_id):
                return
            self._check_room_to_revise(connection, deck, row.photo_id)
            new = store_photo(connection, replace(photo_card(row), contours=contours), deck.client)
            connection.execute(update(deck_cards).filter_by(deck_id=key.id, id=card_id).values(new))
            connection.execute(delete(photos).where(photos.c.id == row.photo_id, UNUSED_PHOTO))

    def _check_room_to_revise(self, connection: Connection, deck: Row[Any], photo_id: str) -> None:
        if connection.scalar(select(exists().where(set_cards.c.photo_id == photo_id))):
            self._check_quota(connection, deck, 1)

    def _next_position(self, connection: Connection, deck: Row[Any], new_cards: int) -> int:
        if deck.game != "dekalko":
            raise InputError("not_a_photo_deck", "Photos go in a Dekalko deck, and this is a Diego deck.")
        in_deck = select(func.count(), func.coalesce(func.max(deck_cards.c.position), -1))
        size, last = connection.execute(in_deck.where(deck_cards.c.deck_id == deck.id)).one()
        if size + new_cards > MAX_CARDS:
            raise LimitError("too_many_cards", f"A deck has at most {MAX_CARDS} cards.")
        self._check_quota(connection, deck, new_cards)
        return int(last) + 1

    def _check_quota(self, connection: Connection, deck: Row[Any], new_photos: int) -> None:
        # A deleted photo counts for as long as a table keeps it.
        count = select(func.count()).where(photos.c.client.is_not(None))
        limits = self.settings.max_photos_per_client, self.settings.max_photos
        check_quota(connection, count, photos.c.client == deck.client, "photos", *limits, new_photos)


def store_photo(connection: Connection, card: PhotoCard, client: str | None) -> dict[str, str]:
    """Give the columns of a card that shows it. It counts against `client`'s quota."""
    photo_id = new_id()
    row = {"id": photo_id, "client": client, "photo": card.photo, "contours": card.contours}
    connection.execute(insert(photos), row)
    labels, accepted = json.dumps(card.labels), json.dumps(card.accepted)
    return {"id": card.id, "labels": labels, "accepted": accepted, "photo_id": photo_id}


def with_photos(cards: Table) -> Select[Any]:
    """Rows for `photo_card`."""
    return select(cards, photos.c.photo, photos.c.contours).join_from(cards, photos)


def photo_card(row: Row[Any]) -> PhotoCard:
    return PhotoCard(row.id, json.loads(row.labels), tuple(json.loads(row.accepted)), row.photo, row.contours)


def unknown_card() -> ServiceError:
    return ServiceError(404, "unknown_card", "This deck has no such card.")


def _insert_card(connection: Connection, key: DeckKey, card: PhotoCard, position: int, client: str) -> None:
    row = {**store_photo(connection, card, client), "deck_id": key.id, "position": position}
    connection.execute(insert(deck_cards), row)


def _card(connection: Connection, key: DeckKey, card_id: str) -> PhotoCard | None:
    row = connection.execute(select(deck_cards).filter_by(deck_id=key.id, id=card_id)).first()
    return None if row is None else _without_photo(row)


def _whole_card(connection: Connection, key: DeckKey, card_id: str) -> Row[Any] | None:
    query = with_photos(deck_cards).where(deck_cards.c.deck_id == key.id, deck_cards.c.id == card_id)
    return connection.execute(query).first()


def _without_photo(row: Row[Any]) -> PhotoCard:
    return PhotoCard(row.id, json.loads(row.labels), tuple(json.loads(row.accepted)), b"")
