"""Requests and answers of the table routes."""

import unicodedata
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Discriminator, Field

from emptyseat.engine.dekalko.moves import Accept, Draw, GiveUp, Guess, Ready, TakeCover, Typing
from emptyseat.engine.dekalko.view import DekalkoView
from emptyseat.engine.diego.moves import Diego, LetGo, PasDiego, Passe
from emptyseat.engine.diego.view import DiegoView
from emptyseat.engine.protocol import GameName
from emptyseat.models.bot import Level
from emptyseat.service.api.schemas import exactly_typed
from emptyseat.service.tables.choices import MAX_SEEN, Choices, DekalkoChoices, DiegoChoices, Key, Kinds

MAX_NAME_LENGTH = 40

# These would turn the text that follows a name back to front.
_DIRECTION_MARKS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff\u200b")


def _tidy(name: str) -> str:
    words = " ".join(unicodedata.normalize("NFC", name).split())
    return "".join(c for c in words if c not in _DIRECTION_MARKS and unicodedata.category(c) != "Cc").strip()


Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH), AfterValidator(_tidy)]
Seen = Annotated[
    tuple[Key, ...],
    Field(max_length=MAX_SEEN, description="Dekalko: ids of cards already seen, which are dealt last."),
]


class SeatClaim(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Name = Field(default="", description="Left empty, the seat is named by its number.")
    seen: Seen = ()


class Founding(SeatClaim):
    start: bool = Field(default=False, description="Start at once, with bots in all the other seats.")
    deck_token: Key | None = Field(default=None, description="The token of an uploaded deck.")
    seed: int | None = Field(
        default=None, ge=0, lt=2**53, description="Repeats a deal, for tests. Every seat is told of its use."
    )


class NewDekalkoTable(DekalkoChoices, Founding):
    model_config = ConfigDict(json_schema_extra={"examples": [{"game": "dekalko", "name": "Léa"}]})

    def choices(self) -> DekalkoChoices:
        return DekalkoChoices(**{name: getattr(self, name) for name in DekalkoChoices.model_fields})


class NewDiegoTable(DiegoChoices, Founding):
    model_config = ConfigDict(json_schema_extra={"examples": [{"game": "diego", "start": True}]})

    def choices(self) -> DiegoChoices:
        return DiegoChoices(**{name: getattr(self, name) for name in DiegoChoices.model_fields})


_NewTable = Annotated[NewDekalkoTable | NewDiegoTable, Discriminator("game")]
_SeatMove = Annotated[
    Ready | Draw | TakeCover | Typing | Guess | GiveUp | Accept | Diego | Passe | PasDiego | LetGo,
    Discriminator("type"),
]
NewTable = Annotated[_NewTable, exactly_typed(_NewTable)]
SeatMove = Annotated[_SeatMove, exactly_typed(_SeatMove)]


class Rematch(BaseModel):
    """Only the first to ask sets `focus` and `deck_token`. This game's photos need not be in `seen`."""

    model_config = ConfigDict(extra="forbid")

    seen: Seen = ()
    focus: Kinds | None = None
    deck_token: Key | None = Field(
        default=None,
        description="Plays an uploaded deck as it is now. Without it, no later card or name comes in.",
    )


class SeatView(BaseModel):
    seat: int
    name: str
    kind: Literal["person", "bot", "empty"]
    away: bool = Field(description="The person has dropped out, or has not yet followed to this rematch.")
    stand_in: bool = Field(description="A bot plays this person's seat until they return.")


class TableView(BaseModel):
    """All that one seat may know of a table."""

    id: str
    version: int = Field(description="Rises by one with each event sent to this seat.")
    status: Literal["waiting", "playing", "paused", "deserted", "over"] = Field(
        description="`waiting` is before the start. `deserted`: every person is away, and the table waits."
    )
    seat: int
    host: int = Field(description="The seat that starts the game. While it is away, any person may.")
    seats: list[SeatView]
    choices: Choices
    seeded: bool = Field(description="The maker chose the seed, and so could know the deal.")
    keeps_tracings: bool = Field(description="The server's owner may export this game's tracings.")
    invite: str | None = Field(description="The secret that lets a friend take a seat, until the start.")
    rematch: bool = Field(description="Someone has asked for a rematch; the same route joins it.")
    now: float = Field(description="Table seconds. While `playing`, it gains `choices.speed` a real second.")
    view: Annotated[DekalkoView | DiegoView, Field(discriminator="game")] | None


class Seating(BaseModel):
    token: str = Field(description="Holds the seat. It is stored hashed, and cannot be sent again.")
    table: TableView


class Invitation(BaseModel):
    game: GameName
    level: Level
    seats: list[SeatView]
    open: bool = Field(description="The game has not started, and a seat is empty.")


class Labels(BaseModel):
    labels: list[str]
