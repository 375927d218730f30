"""The routes that only a Dekalko table has."""

from typing import Annotated, cast

from fastapi import Depends, Query, Response
from pydantic import BaseModel, Field

from emptyseat.data.dekalko.deck import PHOTO_TYPE
from emptyseat.engine.dekalko.game import photo_for
from emptyseat.engine.locales import Locale
from emptyseat.service.dekalko.table import DekalkoSide, DekalkoTable, skill_after
from emptyseat.service.errors import ServiceError
from emptyseat.service.http.dependencies import BearerToken, TableId, TablesDep
from emptyseat.service.http.router import new_router
from emptyseat.service.http.schemas import answers_file
from emptyseat.service.tables.service import TableService

router = new_router(prefix="/v1/tables/{table_id}", tags=["tables"])


async def _side(tables: TablesDep) -> DekalkoSide:
    return cast(DekalkoSide, tables.store.sides["dekalko"])


SideDep = Annotated[DekalkoSide, Depends(_side)]


class Labels(BaseModel):
    labels: list[str]


class Translations(BaseModel):
    translations: dict[str, str] = Field(description="By label in the table's language, where it differs.")


class Skill(BaseModel):
    skill: float = Field(description="For the next table's `skill`.")


@router.get("/photos/{round_number}", **answers_file(PHOTO_TYPE))
async def get_photo(
    table_id: TableId,
    token: BearerToken,
    tables: TablesDep,
    side: SideDep,
    round_number: int,
    seat: Annotated[
        int | None, Query(description="Another seat, once its drawing has been revealed.")
    ] = None,
) -> Response:
    """Your Dekalko photo of a round, counting from 1."""
    table, own = await tables.database.run(tables.play.visit, table_id, token)
    card = None
    if side.plays(table) and table.state is not None:
        card = photo_for(table.state, own, round_number, own if seat is None else seat)
    if card is None:
        raise ServiceError(404, "photo_hidden", "That photo is not dealt, or not yet revealed to your seat.")
    photo = await tables.database.run(lambda: side.decks.of(table.cards.sets).photo(card))
    return Response(photo, media_type=PHOTO_TYPE)


@router.get("/labels")
async def get_labels(
    table_id: TableId, token: BearerToken, tables: TablesDep, side: SideDep, locale: Locale | None = None
) -> Labels:
    """Words to complete a Dekalko guess from, at easy and adaptive: the deck's among the vocabulary."""
    table, _ = await tables.database.run(tables.play.visit, table_id, token)
    if not side.plays(table) or table.choices.level not in ("easy", "adaptive"):
        raise ServiceError(404, "no_completion", "Only Dekalko's easy and adaptive levels complete words.")
    deck = await tables.database.run(side.decks.of, table.cards.sets)
    return Labels(labels=deck.words(locale or table.choices.locale))


@router.get("/translations")
async def get_translations(
    table_id: TableId, token: BearerToken, tables: TablesDep, side: SideDep, locale: Locale
) -> Translations:
    """Dekalko's bots answer in the table's language. This puts their words into another."""
    table = await _dekalko_table(table_id, token, tables, side)
    deck = await tables.database.run(side.decks.of, table.cards.sets)
    return Translations(translations=deck.translations(table.choices.locale, locale))


@router.get("/skill")
async def get_skill(table_id: TableId, token: BearerToken, tables: TablesDep, side: SideDep) -> Skill:
    """Where Dekalko's adaptive level should start next, after the scores so far."""
    return Skill(skill=skill_after(await _dekalko_table(table_id, token, tables, side)))


async def _dekalko_table(table_id: str, token: str, tables: TableService, side: DekalkoSide) -> DekalkoTable:
    table, _ = await tables.database.run(tables.play.visit, table_id, token)
    if not side.plays(table):
        raise ServiceError(404, "not_dekalko", "This is not a table of Dekalko.")
    return table
