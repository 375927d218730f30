"""Requests and answers of the deck routes."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from emptyseat.data.dekalko.deck_making import MAX_ACCEPTED, MAX_LABEL
from emptyseat.service.api.schemas import Locale, Picture, RequestBody

MAX_SHEET_BYTES = 1_000_000

Name = Annotated[str, StringConstraints(min_length=1, max_length=MAX_LABEL)]
TypedRow = Annotated[list[Annotated[str, StringConstraints(max_length=10_000)]], Field(max_length=30)]


class NewPhotoDeck(RequestBody):
    game: Literal["dekalko"]
    name: Name = Field(default="My deck", description="Left out, a deck's file gives its own.")
    file: str | None = Field(default=None, description="A downloaded deck's file, as base64 or a data URL.")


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


class NewDiegoDeck(DiegoCards):
    """Give `families` or `file`."""

    game: Literal["diego"]
    name: Name = Field(default="My deck", description="Left out, a deck's file gives its own.")
    locale: Locale = Field(
        default="fr", description="How to read `1,000`. The other is taken if only it fits the cards."
    )


class DeckChange(DiegoCards):
    """What is left out stays as it is. `families` or `file` replaces all of a Diego deck's cards."""

    name: Name | None = None
    locale: Locale | None = Field(default=None, description="For the new cards; by default, the deck's.")


NewDeck = Annotated[NewPhotoDeck | NewDiegoDeck, Field(discriminator="game")]


class CardName(RequestBody):
    label: Name = Field(description="The vocabulary adds a translation and answers to a word that it knows.")
    locale: Locale = Field(default="en", description="The language of `label`.")
    accepted: list[Name] = Field(default=[], max_length=MAX_ACCEPTED, description="Other right answers.")
    translation: Name | None = Field(default=None, description="The label in the other language.")

    def names(self) -> dict[str, str]:
        other = "fr" if self.locale == "en" else "en"
        return {self.locale: self.label} | ({other: self.translation} if self.translation else {})


class NewCard(CardName):
    image: Picture


class CardLabels(BaseModel):
    en: str
    fr: str


class DeckCard(BaseModel):
    id: str
    labels: CardLabels
    accepted: list[str]


class DeckSummary(BaseModel):
    id: str = Field(description="What `deck` takes in `POST /v1/tables`.")
    game: Literal["dekalko", "diego"]
    name: str
    size: int = Field(description="The number of cards.")


class BuiltInDecks(BaseModel):
    decks: list[DeckSummary]


class DeckContent(DeckSummary):
    model_config = ConfigDict(json_schema_serialization_defaults_required=True)

    cards: list[DeckCard] = Field(default=[], description="Dekalko's photo cards.")
    families: list[list[str]] = Field(default=[], description="Diego's cards.")
    locale: Literal["fr", "en"] | None = Field(default=None, description="Of Diego's cards.")
    expires_at: datetime | None = Field(
        default=None, description="When an uploaded deck is deleted, unless it is used again."
    )


class SheetCell(BaseModel):
    row: int
    column: int
    text: str
    is_sheet: bool = Field(description="It stands for another sheet of the workbook, whose name is `text`.")


class SavedDeck(DeckContent):
    passed_over: list[SheetCell] = Field(default=[], description="A sheet's cells that are not cards.")


class CreatedDeck(SavedDeck):
    token: str = Field(description="The deck's secret, given only once. Send it as a bearer token.")


class VocabularyWord(BaseModel):
    label: str
    accepted: list[str]


class Vocabulary(BaseModel):
    locale: Literal["fr", "en"]
    words: list[VocabularyWord] = Field(description="In the same order in each language. Model-labelled.")
