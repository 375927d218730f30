"""Diego's share of the deck routes."""

from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel, Field, StringConstraints

from emptyseat.data.deck_archives import index_file_of
from emptyseat.data.diego.deck_file import deck_from_rows, deck_to_json
from emptyseat.data.images import from_base64
from emptyseat.engine.errors import InputError, LimitError
from emptyseat.engine.locales import Locale
from emptyseat.service.decks import NamedDeck
from emptyseat.service.diego.decks import FamilyDeck, Generated
from emptyseat.service.diego.models import DiegoModels
from emptyseat.service.http.deck_schemas import DeckApi, DeckChange, NewDeck
from emptyseat.service.http.schemas import RequestBody
from emptyseat.service.storage.decks import DeckKey, DeckStore

MAX_SHEET_BYTES = 1_000_000

TypedRow = Annotated[list[Annotated[str, StringConstraints(max_length=10_000)]], Field(max_length=30)]


class DiegoCards(RequestBody):
    families: list[TypedRow] | None = Field(
        default=None, max_length=50, description="A row of 8 or 10 cards a family. Empty ones are skipped."
    )
    file: str | None = Field(
        default=None,
        max_length=MAX_SHEET_BYTES * 3 // 2,
        description="A CSV, TSV, Excel or OpenDocument sheet, or a downloaded deck's file. "
        "1 MB at most, as base64 or a data URL.",
    )


class NewDiegoDeck(NewDeck, DiegoCards):
    """Give `families` or `file`."""

    game: Literal["diego"]
    locale: Locale = Field(
        default="fr", description="How to read `1,000`. The other is taken if only it fits the cards."
    )


class SheetCell(BaseModel):
    row: int
    column: int
    text: str
    is_sheet: bool = Field(description="It stands for another sheet of the workbook, whose name is `text`.")


class NewFamilies(DiegoCards):
    locale: Locale | None = Field(default=None, description="For the new cards; by default, the deck's.")


class Families(BaseModel):
    families: list[list[str]] = Field(default=[], description="Diego's cards.")
    locale: Literal["fr", "en"] | None = Field(default=None, description="Of Diego's cards.")


class PassedOver(BaseModel):
    passed_over: list[SheetCell] = Field(default=[], description="A sheet's cells that are not cards.")


class FamilyDeckApi(DeckApi):
    kind = FamilyDeck
    new_type = NewDiegoDeck
    example: ClassVar = {
        "name": "Halves and quarters",
        "families": [
            ["1/2", "0,5", "50 %", "2/4", "5/10", "1/4 + 1/4", "1 - 1/2", "4 × 1/8"],
            ["1/4", "0,25", "25 %", "2/8", "3/12", "1/8 + 1/8", "1 - 3/4", "2 × 1/8"],
            ["7/4", "1,75", "175 %", "14/8", "1 3/4", "1 + 3/4", "2 - 1/4", "1</<2"],
        ],
    }
    content_fields = Families
    saved_fields = PassedOver
    change_fields = NewFamilies
    query_fields = Generated

    def __init__(self, models: DiegoModels) -> None:
        self._models = models

    async def create(
        self, new: NewDeck, name: str, store: DeckStore, client: str
    ) -> tuple[DeckKey, NamedDeck]:
        assert isinstance(new, NewDiegoDeck)
        read = await self._models.workers.run(self._read, new, new.locale)
        deck = replace(read, name=name or read.name or new.name)
        return await store.database.run(deck.add_to, store, client), deck

    async def change(self, deck: NamedDeck, change: DeckChange) -> tuple[NamedDeck, str] | None:
        if not isinstance(change, NewFamilies) or (change.families is None and change.file is None):
            return None
        if not isinstance(deck, FamilyDeck):
            raise InputError(
                "not_a_diego_deck", f"Families go in a Diego deck, and this is a {deck.game.title()} deck."
            )
        read = await self._models.workers.run(self._read, change, change.locale or deck.deck.locale)
        return read, deck_to_json(read.deck)

    def _read(self, given: DiegoCards, locale: str) -> FamilyDeck:
        read_words = self._models.checker.read
        if given.families is not None and given.file is None:
            return FamilyDeck("", deck_from_rows(given.families, locale, read_words))
        if given.file is None or given.families is not None:
            raise InputError("families_or_file", "A Diego deck needs either `families` or `file`.")
        content = from_base64(given.file, "file")
        if len(content) > MAX_SHEET_BYTES:
            raise LimitError("file_too_large", f"A deck's file may hold {MAX_SHEET_BYTES:,} bytes at most.")
        if index_file_of(content):
            return FamilyDeck.from_saved(content, read_words)
        return FamilyDeck.from_sheet(content, locale, read_words)
