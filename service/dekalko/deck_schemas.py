"""Requests and answers about photo decks."""

from typing import Literal

from pydantic import BaseModel, Field

from emptyseat.data.dekalko.deck_making import MAX_ACCEPTED
from emptyseat.engine.locales import Locale
from emptyseat.service.dekalko.schemas import Picture
from emptyseat.service.http.deck_schemas import Name, NewDeck
from emptyseat.service.http.schemas import RequestBody


class NewPhotoDeck(NewDeck):
    game: Literal["dekalko"]
    file: str | None = Field(default=None, description="A downloaded deck's file, as base64 or a data URL.")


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


class PhotoCards(BaseModel):
    cards: list[DeckCard] = Field(default=[], description="Dekalko's photo cards.")
