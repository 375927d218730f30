"""Requests and answers of the deck routes, and what a game adds to them."""

from abc import ABC, abstractmethod
from datetime import datetime
from typing import Annotated, ClassVar

from pydantic import BaseModel, ConfigDict, Field, JsonValue, StringConstraints

from emptyseat.data.deck_names import MAX_LABEL
from emptyseat.engine.locales import Locale
from emptyseat.service.decks import NamedDeck, Paper
from emptyseat.service.http.schemas import RequestBody
from emptyseat.service.storage.decks import DeckKey, DeckStore

Name = Annotated[str, StringConstraints(min_length=1, max_length=MAX_LABEL)]


class NewDeck(RequestBody):
    game: str
    name: Name = Field(default="My deck", description="Left out, a deck's file gives its own.")


class DeckChange(RequestBody):
    """What is left out stays as it is. `families` or `file` replaces all of a Diego deck's cards."""

    name: Name | None = None


class DeckQuery(BaseModel, frozen=True, extra="forbid"):
    """A misspelt parameter is refused, so that it never silently takes its default."""

    locale: Locale = Field(
        default="fr", description="How built-in cards are written, or photos named in print."
    )


class PrintQuery(DeckQuery, frozen=True):
    paper: Paper = "a4"


class DeckSummary(BaseModel):
    id: str = Field(description="What `deck` takes in `POST /v1/tables`.")
    game: str
    name: str
    size: int = Field(description="The number of cards.")


class BuiltInDecks(BaseModel):
    decks: list[DeckSummary]


class DeckContent(DeckSummary):
    model_config = ConfigDict(json_schema_serialization_defaults_required=True)


class Expiry(BaseModel):
    expires_at: datetime | None = Field(
        default=None, description="When an uploaded deck is deleted, unless it is used again."
    )


class DeckToken(BaseModel):
    token: str = Field(description="The deck's secret, given only once. Send it as a bearer token.")


class DeckApi(ABC):
    """One game's share of the deck routes. Each `_fields` model is added to a shared schema."""

    kind: type[NamedDeck]
    new_type: type[NewDeck]
    example: ClassVar[dict[str, JsonValue]]
    content_fields: type[BaseModel]
    saved_fields: type[BaseModel] | None = None
    change_fields: type[BaseModel] | None = None
    query_fields: type[BaseModel] | None = None  # the options of its built-in decks

    @abstractmethod
    async def create(
        self, new: NewDeck, name: str, store: DeckStore, client: str
    ) -> tuple[DeckKey, NamedDeck]:
        """`name` is empty if none was sent."""

    async def change(self, deck: NamedDeck, change: DeckChange) -> tuple[NamedDeck, str] | None:
        """If `change` has cards for this game: the deck with them, and its content to store."""
        return None
