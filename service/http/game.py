"""What a game hands to the server."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from fastapi import APIRouter
from pydantic import BaseModel, JsonValue

from emptyseat.service.http.deck_schemas import DeckApi
from emptyseat.service.models import Models
from emptyseat.service.settings import Settings
from emptyseat.service.storage.database import Database
from emptyseat.service.tables.choices import Choices
from emptyseat.service.tables.side import TableSide
from emptyseat.service.workers.pool import Workers

if TYPE_CHECKING:
    from emptyseat.service.http.table_schemas import TableSchemas


@dataclass(frozen=True)
class ServedGame:
    name: str  # of its rules in `engine.games.GAMES`
    choices_type: type[Choices]
    table_side: Callable[[Database], TableSide]
    models: Models
    routers: Callable[["TableSchemas"], Sequence[APIRouter]] = lambda _: ()
    decks: DeckApi | None = None
    rematch_fields: type[BaseModel] | None = None  # the choices that a rematch may change
    example_table: dict[str, JsonValue] = field(default_factory=dict)


GameFactory = Callable[[Settings, Workers], ServedGame]


def names_of(games: Iterable[ServedGame]) -> object:
    return Literal.__getitem__(tuple(game.name for game in games))
