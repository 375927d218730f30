"""Dekalko's share of the deck routes, and the routes for a deck's photo cards."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, ClassVar

from fastapi import Depends, Header, Path, Response

from emptyseat.data.dekalko.deck import BUILT_IN_DECKS, PHOTO_TYPE, PhotoCard, built_in_deck
from emptyseat.data.dekalko.deck_making import PHOTO_SIZE, card_words, make_card
from emptyseat.data.images import from_base64, open_image
from emptyseat.service.decks import NamedDeck
from emptyseat.service.dekalko.deck_schemas import (
    CardName,
    DeckCard,
    NewCard,
    NewPhotoDeck,
    PhotoCards,
)
from emptyseat.service.dekalko.decks import PhotoCardDeck, card_fields, with_checked_contours
from emptyseat.service.dekalko.models import DekalkoModels, ModelsDep
from emptyseat.service.dekalko.photo_store import PhotoStore, unknown_card
from emptyseat.service.http.deck_routes import (
    TOKEN_IS_OPTIONAL,
    AnyDeck,
    BuiltIn,
    OwnDeck,
    StoreDep,
    could_be_id,
)
from emptyseat.service.http.deck_schemas import DeckApi, NewDeck
from emptyseat.service.http.router import new_router
from emptyseat.service.http.schemas import answers_file
from emptyseat.service.storage.decks import DeckKey, DeckStore
from emptyseat.service.storage.tokens import hashed, new_id
from emptyseat.service.workers.pool import Workers

router = new_router(prefix="/v1/decks/{deck_id}/cards", tags=["decks"])


class PhotoDeckApi(DeckApi):
    kind = PhotoCardDeck
    new_type = NewPhotoDeck
    example: ClassVar = {"name": "Holidays"}
    content_fields = PhotoCards

    def __init__(self, models: DekalkoModels) -> None:
        self._workers = models.workers
        self._models = models

    async def create(
        self, new: NewDeck, name: str, store: DeckStore, client: str
    ) -> tuple[DeckKey, NamedDeck]:
        assert isinstance(new, NewPhotoDeck)
        read = PhotoCardDeck(new.name, ())
        if (file := new.file) is not None:
            read = await self._workers.run(lambda: PhotoCardDeck.from_saved(from_base64(file, "file")))
        deck = PhotoCardDeck(name or read.name, tuple(replace(card, id=new_id()) for card in read.cards))
        key = await store.database.run(store.create, client, deck.game, deck.name)
        photo_store = await _photo_store(store)
        await _fill_or_delete(key, deck.cards, photo_store, self._workers)
        if deck.cards:
            self._models.deck_tracer.wake(photo_store, key)
        return key, deck


async def _photo_store(store: StoreDep) -> PhotoStore:
    return PhotoStore(store.database, store.settings)


PhotoStoreDep = Annotated[PhotoStore, Depends(_photo_store)]


async def _card_id(card_id: Annotated[str, Path(examples=["photos-zebra-1"])]) -> str:
    if not could_be_id(card_id):
        raise unknown_card()
    return card_id


CardId = Annotated[str, Depends(_card_id)]


@router.post("", status_code=201)
async def add_card(
    key: OwnDeck,
    new: NewCard,
    store: PhotoStoreDep,
    models: ModelsDep,
    idempotency_key: Annotated[
        str | None, Header(max_length=200, description="A photo sent again with its key is added once.")
    ] = None,
) -> DeckCard:
    """Add a photo. It is turned upright, shrunk to 512 pixels, and kept with no location or other tag."""
    card_id = hashed(f"{key.token} {idempotency_key}")[:20] if idempotency_key else new_id()
    card = await store.database.run(store.card, key, card_id)
    if card is None:
        with models.workers.admit():
            await store.database.run(store.check_room_for_cards, key, 1)
            card = await models.workers.run_unrefused(_read_photo, card_id, new)
        await store.database.run(store.add_card, key, card)
        models.deck_tracer.wake(store, key)
    return DeckCard.model_validate(card_fields(card))


@router.put("/{card_id}")
async def rename_card(
    key: OwnDeck, card_id: CardId, name: CardName, store: PhotoStoreDep, models: ModelsDep
) -> DeckCard:
    """Replace a photo's label and accepted answers."""
    labels, accepted = card_words(name.names(), name.accepted)
    await store.database.run(store.rename_card, key, card_id, labels, accepted)
    models.deck_tracer.wake(store, key)
    return DeckCard.model_validate(card_fields(PhotoCard(card_id, labels, accepted, b"")))


@router.delete("/{card_id}", status_code=204)
async def delete_card(key: OwnDeck, card_id: CardId, store: PhotoStoreDep) -> None:
    """Take a photo out of an uploaded deck."""
    await store.database.run(store.delete_card, key, card_id)


@router.get("/{card_id}/photo", **answers_file(PHOTO_TYPE), openapi_extra=TOKEN_IS_OPTIONAL)
async def read_card_photo(key: AnyDeck, card_id: CardId, built_in: BuiltIn, store: PhotoStoreDep) -> Response:
    """A card's photo, as it is played."""
    if key.id not in built_in:
        return Response(await store.database.run(store.photo, key, card_id), media_type=PHOTO_TYPE)
    for card in built_in_deck(key.id).cards if key.id in BUILT_IN_DECKS else ():
        if card.id == card_id:
            return Response(card.photo, media_type=PHOTO_TYPE)
    raise unknown_card()


def _read_photo(card_id: str, new: NewCard) -> PhotoCard:
    image = open_image(from_base64(new.image), fit=2 * PHOTO_SIZE)
    card = make_card(card_id, image, new.names(), new.accepted)
    contours = from_base64(new.contours, "contours") if new.contours else None
    return with_checked_contours(replace(card, contours=contours))


async def _fill_or_delete(
    key: DeckKey, cards: Sequence[PhotoCard], store: PhotoStore, workers: Workers
) -> None:
    """A card at a time, so that others get their turn at the models and the database."""
    if not cards:
        return
    try:
        with workers.admit():
            await store.database.run(store.check_room_for_cards, key, len(cards))
            for card in cards:
                ready = await workers.run_unrefused(with_checked_contours, card)
                await store.database.run(store.add_card, key, ready)
    except BaseException:  # nobody has the token yet
        await store.database.run(store.delete, key)
        raise
