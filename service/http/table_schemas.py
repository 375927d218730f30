"""Requests and answers of the table routes."""

import unicodedata
from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, create_model

from emptyseat.engine.games import GAMES
from emptyseat.engine.protocol import WEEK
from emptyseat.service.http.game import ServedGame, names_of
from emptyseat.service.http.schemas import exactly_typed, extended, one_of
from emptyseat.service.storage.tokens import hashed
from emptyseat.service.tables.choices import MAX_SEEN, Choices, Key
from emptyseat.service.tables.entries import SILENCE_SECONDS, Person

MAX_NAME_LENGTH = 40

# These would turn the text that follows a name back to front.
_DIRECTION_MARKS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff\u200b")


def _tidy(name: str) -> str:
    words = " ".join(unicodedata.normalize("NFC", name).split())
    return "".join(c for c in words if c not in _DIRECTION_MARKS and unicodedata.category(c) != "Cc").strip()


Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH), AfterValidator(_tidy)]
Seen = Annotated[
    tuple[Key, ...],
    Field(max_length=MAX_SEEN, description="Ids of cards already seen, which are dealt last."),
]


class SeatClaim(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Name = Field(default="", description="Left empty, the seat is named by its number.")
    seen: Seen = ()
    bot: bool = Field(
        default=False,
        strict=True,
        description="A program plays this seat. It is shown as a bot, and never exported.",
    )
    silence_seconds: float = Field(
        default=SILENCE_SECONDS,
        ge=SILENCE_SECONDS,
        le=WEEK,
        strict=True,
        description="Real seconds with no request after which the seat is away. Raise it to poll slowly.",
    )

    def person(self, token: str) -> Person:
        return Person(self.name, hashed(token), self.seen, None, self.silence_seconds, self.bot)


class NewTable(SeatClaim):
    start: bool = Field(default=False, description="Start at once, with bots in all the other seats.")
    deck_token: Key | None = Field(default=None, description="The token of an uploaded deck.")
    seed: int | None = Field(
        default=None, ge=0, lt=2**53, description="Repeats a deal, for tests. Every seat is told of its use."
    )


class Rematch(BaseModel):
    """Only the first to ask sets `focus` and `deck_token`. This game's photos need not be in `seen`."""

    model_config = ConfigDict(extra="forbid")

    seen: Seen = ()
    deck_token: Key | None = Field(
        default=None,
        description="Plays an uploaded deck as it is now. Without it, no later card or name comes in.",
    )


class SeatView(BaseModel):
    seat: int = Field(description="From 0.")
    name: str = Field(description="No two seats have the same. Empty for an empty seat.")
    kind: Literal["person", "bot", "empty"] = Field(description="Bots fill the empty seats at the start.")
    away: bool = Field(description="The person has dropped out, or has not yet followed to this rematch.")
    stand_in: bool = Field(description="A bot plays this person's seat until they return.")
    program: bool = Field(
        description="This bot is not the server's: it took the seat over HTTP, as people do."
    )
    bot: str | None = Field(description="The level or name of the server's bot that plays the seat, or will.")


class TableView(BaseModel):
    """All that one seat may know of a table."""

    id: str = Field(description="The table's, for its routes.")
    version: int = Field(description="Rises by one with each event sent to this seat.")
    status: Literal["waiting", "playing", "paused", "deserted", "over"] = Field(
        description="`waiting` is before the start. `deserted`: every person is away, and the table waits."
    )
    seat: int = Field(description="Yours, from 0. A spectator's is -1.")
    spectator: bool = Field(description="You hold no seat, and see only what every seat sees.")
    host: int = Field(description="The seat that starts, pauses and closes the table, and frees other seats.")
    seats: list[SeatView] = Field(description="Who sits where.")
    choices: Choices = Field(description="What the table's maker chose.")
    seeded: bool = Field(description="The maker chose the seed, and so could know the deal.")
    keeps_tracings: bool = Field(description="The server's owner may export this game's tracings.")
    invite: str | None = Field(
        description="The secret with which friends take a seat or watch. Null for a spectator."
    )
    rematch: bool = Field(description="Someone has asked for a rematch; the same route joins it.")
    now: float = Field(description="Table seconds. While `playing`, it gains `choices.speed` a real second.")
    view: object | None = Field(description="The game itself. Null before the start.")


class Seating(BaseModel):
    token: str = Field(description="The secret for the table's routes. Only its hash is stored.")
    table: TableView


class ReplayStep(BaseModel):
    step: int = Field(description="From 0.")
    steps: int = Field(description="How many the game has.")
    view: object = Field(description="What a spectator saw then.")


class Invitation(BaseModel):
    game: str
    level: str = Field(description="The bots' level.")
    seats: list[SeatView]
    open: bool = Field(description="The game has not started, and a seat is empty.")


class TableSchemas:
    """The schemas above, narrowed to the games that this server has."""

    def __init__(self, games: Sequence[ServedGame]) -> None:
        rules = [GAMES[game.name] for game in games]
        new_table = one_of(map(_new_table, games), "game")
        move = one_of((get_args(game.seat_move_type)[0] for game in rules), "type")
        self.new_table = Annotated[new_table, exactly_typed(new_table)]
        self.move = Annotated[move, exactly_typed(move)]
        self.rematch = extended(Rematch, *(game.rematch_fields for game in games))
        levels = tuple(level for game in games for level in game.choices_type.levels())
        self.invitation = extended(Invitation, game=names_of(games), level=Literal.__getitem__(levels))
        view = one_of((game.view_type for game in rules), "game")
        choices = one_of((game.choices_type for game in games), "game")
        self.view = extended(TableView, choices=choices, view=reduce(or_, [view, None]))
        self.replay_step = extended(ReplayStep, view=view)
        self.seating = extended(Seating, table=self.view)


def _new_table(game: ServedGame) -> type[BaseModel]:
    bases: tuple[type[BaseModel], ...] = game.choices_type, NewTable
    config = ConfigDict(json_schema_extra={"examples": [{"game": game.name, **game.example_table}]})
    return create_model(f"New{game.name.title()}Table", __base__=bases, __config__=config)
