"""Requests and answers about photo decks."""

from typing import Literal

from pydantic import BaseModel, Field

from emptyseat.data.deck_names import MAX_LABEL
from emptyseat.data.dekalko.deck_making import MAX_ACCEPTED
from emptyseat.data.dekalko.photo_names import UNNAMED, name_in
from emptyseat.engine.locales import Locale
from emptyseat.service.dekalko.schemas import Picture
from emptyseat.service.http.deck_schemas import Name, NewDeck
from emptyseat.service.http.schemas import RequestBody


class NewPhotoDeck(NewDeck):
    game: Literal["dekalko"]
    file: str | None = Field(default=None, description="A downloaded deck's file, as base64 or a data URL.")


_LABEL = "The vocabulary adds a translation and answers to a word that it knows."


class _CardWords(RequestBody):
    locale: Locale = Field(default="en", description="The language of `label`.")
    accepted: list[Name] = Field(default=[], max_length=MAX_ACCEPTED, description="Other right answers.")
    translation: Name | None = Field(default=None, description="The label in the other language.")

    def _names(self, label: str) -> dict[str, str]:
        other = "fr" if self.locale == "en" else "en"
        return {self.locale: label} | ({other: self.translation} if self.translation else {})


class CardName(_CardWords):
    label: Name = Field(description=_LABEL)

    def names(self) -> dict[str, str]:
        return self._names(self.label)


class NewCard(_CardWords):
    image: Picture
    label: Name | None = Field(default=None, description=_LABEL)
    file_name: str = Field(
        default="",
        max_length=255,
        description="Names a photo that has no `label`, unless a camera or a download gave it.",
    )
    contours: str | None = Field(
        default=None,
        max_length=500_000,
        description="Those of an earlier card's tracing, or its file in a downloaded deck, as base64.",
    )

    def names(self) -> dict[str, str]:
        return self._names(self.label or (name_in(self.file_name) or UNNAMED)[:MAX_LABEL])


class CardLabels(BaseModel):
    en: str
    fr: str


class DeckCard(BaseModel):
    id: str
    labels: CardLabels
    accepted: list[str]
    own_accepted: list[str] = Field(description="Those of `accepted` that the vocabulary did not add.")
    named: bool = Field(description="An unnamed photo is never dealt.")


class PhotoCards(BaseModel):
    cards: list[DeckCard] = Field(default=[], description="Dekalko's photo cards.")
