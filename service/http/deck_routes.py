"""Routes for the built-in decks and people's own."""

import functools
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Body, Depends, Path, Query, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from emptyseat.data.deck_archives import MEDIA_TYPE, SUFFIX
from emptyseat.data.deck_names import clean_label
from emptyseat.service.decks import NamedDeck
from emptyseat.service.errors import ServiceError
from emptyseat.service.http.deck_schemas import (
    BuiltInDecks,
    DeckChange,
    DeckContent,
    DeckQuery,
    DeckSummary,
    DeckToken,
    Expiry,
    NewDeck,
    PrintQuery,
)
from emptyseat.service.http.dependencies import ClientTag, TablesDep
from emptyseat.service.http.game import ServedGame, names_of
from emptyseat.service.http.router import new_router
from emptyseat.service.http.schemas import answers_file, extended, one_of, reads
from emptyseat.service.storage.decks import DeckKey, DeckStore, unknown_deck
from emptyseat.service.tables.entries import Json
from emptyseat.service.workers.pool import Workers

TOKEN_IS_OPTIONAL: dict[str, list[dict[str, list[str]]]] = {"security": [{}]}
_BEARER = HTTPBearer(scheme_name="DeckToken", description="An uploaded deck's token.", auto_error=False)


async def _store(request: Request, tables: TablesDep) -> DeckStore:
    return DeckStore(tables.database, request.app.state.settings)


async def _built_in(request: Request) -> dict[str, type[NamedDeck]]:
    kinds = (game.decks.kind for game in request.app.state.games.values() if game.decks)
    return {deck_id: kind for kind in kinds for deck_id in kind.built_in}


async def _key(
    deck_id: Annotated[str, Path(examples=["photos"])],
    credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)],
) -> DeckKey:
    if not could_be_id(deck_id):
        raise unknown_deck()
    return DeckKey(deck_id, credentials.credentials if credentials else "")


StoreDep = Annotated[DeckStore, Depends(_store)]
BuiltIn = Annotated[dict[str, type[NamedDeck]], Depends(_built_in)]
AnyDeck = Annotated[DeckKey, Depends(_key)]


async def _own_key(key: AnyDeck, built_in: BuiltIn) -> DeckKey:
    if key.id in built_in:
        raise ServiceError(403, "built_in_deck", "A built-in deck cannot be changed.")
    return key


OwnDeck = Annotated[DeckKey, Depends(_own_key)]


def could_be_id(text: str) -> bool:
    """PostgreSQL cannot even be asked about a NUL."""
    return text.isascii() and text.isprintable()


def deck_routes(games: Sequence[ServedGame], workers: Workers) -> APIRouter:
    router = new_router(prefix="/v1/decks", tags=["decks"])
    apis = {game.name: game.decks for game in games if game.decks}
    built_in = {deck_id: api.kind for api in apis.values() for deck_id in api.kind.built_in}
    examples = [{"game": game, **api.example} for game, api in apis.items()]
    new_deck = one_of((api.new_type for api in apis.values()), "game")
    game_name = names_of(game for game in games if game.decks)
    summary = extended(DeckSummary, game=game_name)
    summaries = extended(BuiltInDecks, decks=list.__class_getitem__(summary))
    content = extended(DeckContent, *(api.content_fields for api in apis.values()), Expiry, game=game_name)
    saved = extended(content, *(api.saved_fields for api in apis.values()), title="SavedDeck")
    query_fields = [api.query_fields for api in apis.values()]
    deck_query: object = Annotated[extended(DeckQuery, *query_fields), Query()]
    created = extended(saved, DeckToken, title="CreatedDeck")

    @functools.lru_cache(16)
    def open_built_in(deck_id: str, query: DeckQuery) -> NamedDeck:
        kind = built_in[deck_id]
        return replace(kind.from_built_in(deck_id, query.locale, dict(query)), name=kind.built_in[deck_id])

    @functools.lru_cache(4)
    def print_built_in(deck_id: str, query: PrintQuery) -> bytes:
        return (
            built_in[deck_id]
            .from_built_in(deck_id, query.locale, dict(query))
            .to_pdf(query.locale, query.paper)
        )

    async def open_any(
        key: DeckKey, store: DeckStore, query: DeckQuery, *, whole: bool
    ) -> tuple[NamedDeck, datetime | None]:
        if key.id in built_in:
            return await workers.run(open_built_in, key.id, query), None
        stored = await store.database.run(store.read, key)
        run = workers.run if stored.content else store.database.run
        return await run(apis[stored.game].kind.from_stored, store, stored, whole), stored.expires_at

    @router.get("", response_model=summaries)
    async def list_decks() -> Json:
        """The built-in decks. Uploaded decks are never listed."""
        return {
            "decks": await workers.run(
                lambda: [_fields(id, open_built_in(id, DeckQuery())) for id in built_in]
            )
        }

    @router.post("", status_code=201, response_model=created)
    @reads(new=Annotated[new_deck, Body(examples=examples)])
    async def create_deck(new: NewDeck, store: StoreDep, client: ClientTag) -> Json:
        """Make a whole Diego deck, an empty photo deck, or either from its downloaded file.

        A refused Diego deck lists its `faults`, each with the `row`, `column`, `card`, `value` and `expected`
        value that apply.
        """
        name = clean_label(new.name) if "name" in new.model_fields_set else ""
        key, deck = await apis[new.game].create(new, name, store, client)
        return {**_fields(key.id, deck, store.expiry()), "token": key.token}

    @router.get("/{deck_id}", response_model=content, openapi_extra=TOKEN_IS_OPTIONAL)
    @reads(query=deck_query)
    async def read_deck(key: AnyDeck, store: StoreDep, query: DeckQuery) -> Json:
        """A deck's cards. An uploaded deck needs its token. The query is for built-in decks."""
        return _fields(key.id, *await open_any(key, store, query, whole=False))

    @router.patch("/{deck_id}", response_model=saved)
    @reads(change=extended(DeckChange, *(api.change_fields for api in apis.values())))
    async def change_deck(key: OwnDeck, change: DeckChange, store: StoreDep) -> Json:
        """Rename a deck, or replace a Diego deck's cards. Its token stays, and a refusal changes nothing."""
        name = None if change.name is None else clean_label(change.name)
        before, _ = await open_any(key, store, DeckQuery(), whole=False)
        changes = [await api.change(before, change) for api in apis.values()]
        deck, cards = next(filter(None, changes), (before, None))
        await store.database.run(store.change, key, name, cards)
        return _fields(key.id, replace(deck, name=name or before.name), store.expiry())

    @router.delete("/{deck_id}", status_code=204)
    async def delete_deck(key: OwnDeck, store: StoreDep) -> None:
        """Delete an uploaded deck. Tables already made with it keep their copy until they expire."""
        await store.database.run(store.delete, key)

    @router.get("/{deck_id}/pdf", **answers_file("application/pdf"), openapi_extra=TOKEN_IS_OPTIONAL)
    @reads(query=Annotated[extended(PrintQuery, *query_fields), Query()])
    async def print_deck(key: AnyDeck, store: StoreDep, query: PrintQuery) -> Response:
        """Cards to cut out, and for Diego the control sheet."""
        if key.id in built_in:
            pdf = await workers.run(print_built_in, key.id, query)
        else:
            deck, _ = await open_any(key, store, query, whole=True)
            pdf = await workers.run(deck.to_pdf, query.locale, query.paper)
        return Response(pdf, 200, _attachment("cards.pdf"), "application/pdf")

    @router.get("/{deck_id}/file", **answers_file(MEDIA_TYPE), openapi_extra=TOKEN_IS_OPTIONAL)
    @reads(query=deck_query)
    async def download_deck(key: AnyDeck, store: StoreDep, query: DeckQuery) -> Response:
        """The deck as one file, without its token. `POST /v1/decks` and `emptyseat deck` take it."""
        deck, _ = await open_any(key, store, query, whole=True)
        return Response(await workers.run(deck.to_archive), 200, _attachment(f"deck{SUFFIX}"), MEDIA_TYPE)

    return router


def _fields(deck_id: str, deck: NamedDeck, expires_at: datetime | None = None) -> Json:
    return {"id": deck_id, "game": deck.game, "name": deck.name, "expires_at": expires_at, **deck.fields()}


def _attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}
