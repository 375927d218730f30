"""Routes for the built-in decks, people's own decks, and the vocabulary."""

import functools
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Depends, Header, Path, Query, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from emptyseat.data.deck_archives import MEDIA_TYPE, SUFFIX, deck_to_archive
from emptyseat.data.dekalko.deck import BUILT_IN_DECKS, PHOTO_TYPE, PhotoCard, PhotoDeck, built_in_deck
from emptyseat.data.dekalko.deck_making import card_words, clean_label
from emptyseat.data.dekalko.vocabulary import vocabulary
from emptyseat.data.diego.deck_file import (
    card_texts,
    deck_from_json,
    deck_to_json,
)
from emptyseat.engine.diego.deck import Deck
from emptyseat.engine.diego.generator import generate_deck, sheet_deck
from emptyseat.engine.errors import InputError
from emptyseat.service.api.deck_schemas import (
    BuiltInDecks,
    CardLabels,
    CardName,
    CreatedDeck,
    DeckCard,
    DeckChange,
    DeckContent,
    DeckSummary,
    NewCard,
    NewDeck,
    NewPhotoDeck,
    SavedDeck,
    Vocabulary,
    VocabularyWord,
)
from emptyseat.service.api.deck_uploads import read_diego_cards, read_photo, read_photo_file
from emptyseat.service.api.dependencies import Models, ServerSettings
from emptyseat.service.api.problems import HttpError
from emptyseat.service.api.schemas import Locale
from emptyseat.service.api.table_access import ClientTag, TablesDep
from emptyseat.service.decks import deck_pdf, with_contours
from emptyseat.service.storage.decks import DeckKey, DeckStore, StoredDeck, unknown_card, unknown_deck
from emptyseat.service.storage.tokens import hashed, new_id

router = APIRouter(prefix="/v1")

_BUILT_IN = {
    "photos": "Photos",
    "illustrations": "Illustrations",
    "generated": "Generated cards",
    "sheet": "The rule sheet's cards",
}
_BEARER = HTTPBearer(scheme_name="DeckToken", description="An uploaded deck's token.", auto_error=False)
_PRIVATE = {"Cache-Control": "no-store"}
_TOKEN_IS_OPTIONAL: dict[str, list[dict[str, list[str]]]] = {"security": [{}]}
_DECK_EXAMPLES = [
    {"game": "dekalko", "name": "Holidays"},
    {
        "game": "diego",
        "name": "Halves and quarters",
        "families": [
            ["1/2", "0,5", "50 %", "2/4", "5/10", "1/4 + 1/4", "1 - 1/2", "4 × 1/8"],
            ["1/4", "0,25", "25 %", "2/8", "3/12", "1/8 + 1/8", "1 - 3/4", "2 × 1/8"],
            ["7/4", "1,75", "175 %", "14/8", "1 3/4", "1 + 3/4", "2 - 1/4", "1</<2"],
        ],
    },
]


async def _store(tables: TablesDep, settings: ServerSettings) -> DeckStore:
    return DeckStore(tables.database, settings)


async def _key(
    deck_id: Annotated[str, Path(examples=["photos"])],
    credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)],
) -> DeckKey:
    if not _could_be_id(deck_id):
        raise unknown_deck()
    return DeckKey(deck_id, credentials.credentials if credentials else "")


async def _own_key(key: Annotated[DeckKey, Depends(_key)]) -> DeckKey:
    if key.id in _BUILT_IN:
        raise HttpError(403, "built_in_deck", "A built-in deck cannot be changed.")
    return key


async def _card_id(card_id: Annotated[str, Path(examples=["photos-zebra-1"])]) -> str:
    if not _could_be_id(card_id):
        raise unknown_card()
    return card_id


def _could_be_id(text: str) -> bool:
    """PostgreSQL cannot even be asked about a NUL."""
    return text.isascii() and text.isprintable()


Store = Annotated[DeckStore, Depends(_store)]
AnyDeck = Annotated[DeckKey, Depends(_key)]
OwnDeck = Annotated[DeckKey, Depends(_own_key)]
CardId = Annotated[str, Depends(_card_id)]


@router.get("/dekalko/vocabulary", tags=["dekalko"])
async def read_vocabulary(locale: Locale = "en") -> Vocabulary:
    """The labels that the guesser ranks by default, with the other answers that each accepts."""
    words = [VocabularyWord(label=w.label(locale), accepted=list(w.accepted(locale))) for w in vocabulary()]
    return Vocabulary(locale=locale, words=words)


@router.get("/decks", tags=["decks"])
async def list_decks(models: Models) -> BuiltInDecks:
    """The built-in decks. Uploaded decks are never listed."""
    return await models.workers.run(_built_in_decks)


@router.post("/decks", tags=["decks"], status_code=201)
async def create_deck(
    new: Annotated[NewDeck, Body(examples=_DECK_EXAMPLES)], store: Store, models: Models, client: ClientTag
) -> CreatedDeck:
    """Make a whole Diego deck, an empty photo deck, or either from its downloaded file.

    A refused Diego deck lists its `faults`, each with the `row`, `column`, `card`, `value` and `expected`
    value that apply.
    """
    name = clean_label(new.name) if "name" in new.model_fields_set else None
    if isinstance(new, NewPhotoDeck):
        photos = PhotoDeck(new.name, ())
        if new.file is not None:
            photos = await models.workers.run(read_photo_file, new.file, models.checker.read)
        photos = PhotoDeck(name or photos.name, tuple(replace(card, id=new_id()) for card in photos.cards))
        key = await store.database.run(store.create, client, photos.name)
        await _fill_or_delete(key, photos.cards, store, models)
        return CreatedDeck(**dict(_content(key.id, photos.name, photos, store.expiry())), token=key.token)
    upload = await models.workers.run(read_diego_cards, new, new.locale, models.checker.read)
    name = name or upload.name or new.name
    key = await store.database.run(store.create, client, name, deck_to_json(upload.deck))
    content = _content(key.id, name, upload.deck, store.expiry())
    return CreatedDeck(**dict(content), passed_over=upload.passed_over, token=key.token)


@router.get("/decks/{deck_id}", tags=["decks"], openapi_extra=_TOKEN_IS_OPTIONAL)
async def read_deck(
    key: AnyDeck, store: Store, models: Models, response: Response, locale: Locale = "fr"
) -> DeckContent:
    """A deck's cards. An uploaded deck needs its token. `locale` is for the built-in Diego decks."""
    response.headers.update(_PRIVATE)
    if key.id in _BUILT_IN:
        return _content(key.id, _BUILT_IN[key.id], await models.workers.run(_built_in, key.id, locale))
    stored, deck = await _uploaded(key, store, models, photos=False)
    return _content(key.id, stored.name, deck, stored.expires_at)


@router.patch("/decks/{deck_id}", tags=["decks"])
async def change_deck(key: OwnDeck, change: DeckChange, store: Store, models: Models) -> SavedDeck:
    """Rename a deck, or replace a Diego deck's cards. Its token stays, and a refusal changes nothing."""
    name = None if change.name is None else clean_label(change.name)
    stored, deck = await _uploaded(key, store, models, photos=False)
    families, passed_over = None, []
    if change.families is not None or change.file is not None:
        if isinstance(deck, PhotoDeck):
            raise InputError("not_a_diego_deck", "Families go in a Diego deck, and this is a Dekalko deck.")
        locale = change.locale or deck.locale
        upload = await models.workers.run(read_diego_cards, change, locale, models.checker.read)
        deck, families, passed_over = upload.deck, deck_to_json(upload.deck), upload.passed_over
    await store.database.run(store.change, key, name, families)
    content = _content(key.id, name or stored.name, deck, store.expiry())
    return SavedDeck(**dict(content), passed_over=passed_over)


@router.delete("/decks/{deck_id}", tags=["decks"], status_code=204)
async def delete_deck(key: OwnDeck, store: Store) -> None:
    """Delete an uploaded deck. Tables already made with it keep their copy until they expire."""
    await store.database.run(store.delete, key)


@router.post("/decks/{deck_id}/cards", tags=["decks"], status_code=201)
async def add_card(
    key: OwnDeck,
    new: NewCard,
    store: Store,
    models: Models,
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
            card = await models.workers.run_unrefused(read_photo, card_id, new)
        await store.database.run(store.add_card, key, card)
    return _card(card.id, card.labels, card.accepted)


@router.put("/decks/{deck_id}/cards/{card_id}", tags=["decks"])
async def rename_card(key: OwnDeck, card_id: CardId, name: CardName, store: Store) -> DeckCard:
    """Replace a photo's label and accepted answers."""
    labels, accepted = card_words(name.names(), name.accepted)
    await store.database.run(store.rename_card, key, card_id, labels, accepted)
    return _card(card_id, labels, accepted)


@router.delete("/decks/{deck_id}/cards/{card_id}", tags=["decks"], status_code=204)
async def delete_card(key: OwnDeck, card_id: CardId, store: Store) -> None:
    """Take a photo out of an uploaded deck."""
    await store.database.run(store.delete_card, key, card_id)


@router.get(
    "/decks/{deck_id}/cards/{card_id}/photo",
    tags=["decks"],
    response_class=Response,
    responses={200: {"content": {PHOTO_TYPE: {}}}},
    openapi_extra=_TOKEN_IS_OPTIONAL,
)
async def read_card_photo(key: AnyDeck, card_id: CardId, store: Store) -> Response:
    """A card's photo, as it is played."""
    if key.id not in _BUILT_IN:
        return Response(await store.database.run(store.photo, key, card_id), 200, _PRIVATE, PHOTO_TYPE)
    for card in built_in_deck(key.id).cards if key.id in BUILT_IN_DECKS else ():
        if card.id == card_id:
            return Response(card.photo, media_type=PHOTO_TYPE)
    raise unknown_card()


@router.get(
    "/decks/{deck_id}/pdf",
    tags=["decks"],
    response_class=Response,
    responses={200: {"content": {"application/pdf": {}}}},
    openapi_extra=_TOKEN_IS_OPTIONAL,
)
async def print_deck(
    key: AnyDeck,
    store: Store,
    models: Models,
    locale: Locale = "fr",
    paper: Literal["a4", "letter"] = "a4",
    seed: Annotated[int, Query(ge=0, lt=2**53, description="For `generated`.")] = 0,
    school_level: Annotated[int, Query(ge=1, le=3, description="For `generated`.")] = 1,
    families: Annotated[int, Query(ge=2, le=20, description="For `generated`.")] = 8,
) -> Response:
    """Cards to cut out, and for Diego the control sheet."""
    run = models.workers.run
    if key.id == "generated":
        made = await run(generate_deck, seed, families=families, level=school_level, locale=locale)
        pdf = await run(deck_pdf, made, f"#{seed}", locale, paper)
    elif key.id in _BUILT_IN:
        pdf = await run(_built_in_pdf, key.id, locale, paper)
    else:
        stored, deck = await _uploaded(key, store, models, photos=True)
        pdf = await run(deck_pdf, deck, stored.name, locale, paper)
    headers = {**_PRIVATE, "Content-Disposition": 'attachment; filename="cards.pdf"'}
    return Response(pdf, headers=headers, media_type="application/pdf")


@router.get(
    "/decks/{deck_id}/file",
    tags=["decks"],
    response_class=Response,
    responses={200: {"content": {MEDIA_TYPE: {}}}},
    openapi_extra=_TOKEN_IS_OPTIONAL,
)
async def download_deck(key: AnyDeck, store: Store, models: Models, locale: Locale = "fr") -> Response:
    """The deck as one file, which `POST /v1/decks` and `emptyseat deck` take. It does not hold the token."""
    if key.id in _BUILT_IN:
        name, deck = _BUILT_IN[key.id], await models.workers.run(_built_in, key.id, locale)
    else:
        stored, deck = await _uploaded(key, store, models, photos=True)
        name = stored.name
    headers = {**_PRIVATE, "Content-Disposition": f'attachment; filename="deck{SUFFIX}"'}
    return Response(await models.workers.run(deck_to_archive, name, deck), 200, headers, MEDIA_TYPE)


@functools.cache
def _built_in(deck_id: str, locale: str) -> PhotoDeck | Deck:
    if deck_id in BUILT_IN_DECKS:
        return built_in_deck(deck_id)
    return sheet_deck(locale) if deck_id == "sheet" else generate_deck(0, level=1, locale=locale)


def _built_in_decks() -> BuiltInDecks:
    contents = (_content(deck_id, name, _built_in(deck_id, "fr")) for deck_id, name in _BUILT_IN.items())
    return BuiltInDecks(decks=[DeckSummary(**dict(content)) for content in contents])


@functools.lru_cache(maxsize=2)
def _built_in_pdf(deck_id: str, locale: str, paper: Literal["a4", "letter"]) -> bytes:
    return deck_pdf(_built_in(deck_id, locale), deck_id, locale, paper)


async def _uploaded(
    key: DeckKey, store: DeckStore, models: Models, *, photos: bool
) -> tuple[StoredDeck, PhotoDeck | Deck]:
    stored = await store.database.run(store.read, key, photos=photos)
    if stored.families:
        return stored, await models.workers.run(deck_from_json, stored.families)
    return stored, PhotoDeck(stored.name, stored.cards)


async def _fill_or_delete(key: DeckKey, cards: Sequence[PhotoCard], store: DeckStore, models: Models) -> None:
    """A card at a time, so that others get their turn at the models and the database."""
    if not cards:
        return
    try:
        with models.workers.admit():
            await store.database.run(store.check_room_for_cards, key, len(cards))
            for card in cards:
                ready = await models.workers.run_unrefused(with_contours, card)
                await store.database.run(store.add_card, key, ready)
    except BaseException:  # nobody has the token yet
        await store.database.run(store.delete, key)
        raise


def _content(
    deck_id: str, name: str, deck: PhotoDeck | Deck, expires_at: datetime | None = None
) -> DeckContent:
    if isinstance(deck, PhotoDeck):
        cards = [_card(card.id, card.labels, card.accepted) for card in deck.cards]
        return DeckContent(
            id=deck_id, game="dekalko", name=name, size=len(cards), cards=cards, expires_at=expires_at
        )
    families = card_texts(deck)
    size = sum(map(len, families))
    return DeckContent(
        id=deck_id,
        game="diego",
        name=name,
        size=size,
        families=families,
        locale="fr" if deck.locale == "fr" else "en",
        expires_at=expires_at,
    )


def _card(card_id: str, labels: dict[str, str], accepted: tuple[str, ...]) -> DeckCard:
    return DeckCard(id=card_id, labels=CardLabels(**labels), accepted=list(accepted))
