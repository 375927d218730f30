"""The entries of a table's log. A table is nothing but these, in order."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal, Protocol, Self

from pydantic import BaseModel, Field, SerializeAsAny, TypeAdapter
from pydantic_core import from_json

from emptyseat.engine.versions import check_version
from emptyseat.service.storage.tokens import hashed
from emptyseat.service.tables.choices import Choices

FORMAT_VERSION = 2  # 2 added freed seats, programs, and a bot for each seat
SILENCE_SECONDS = 8.0  # by default, a person who is silent for longer has dropped out

Json = Mapping[str, object]


@dataclass(frozen=True)
class Person:
    name: str
    token_hash: str
    seen: tuple[str, ...] = ()  # ids of cards to deal last
    away_since: float | None = None
    silence_seconds: float = SILENCE_SECONDS
    is_program: bool = False

    @property
    def extra_silence(self) -> float:
        return self.silence_seconds - SILENCE_SECONDS


class Cards(BaseModel, frozen=True):
    """What a table plays with. A game whose cards are not in stored sets adds its own fields."""

    sets: tuple[str, ...] = ()  # ids of card sets, which are kept for as long as the table


@dataclass(frozen=True)
class Opened:
    choices: SerializeAsAny[Choices]
    cards: SerializeAsAny[Cards]
    people: tuple[Person | None, ...]  # from seat 0 up
    invite: str
    seed: int
    seeded: bool = False
    keeps_tracings: bool = False
    host: int = 0
    format: int = FORMAT_VERSION
    type: Literal["opened"] = "opened"


@dataclass(frozen=True)
class Receipt:
    """Hashes of an idempotency key, and of the request sent with it."""

    key: str
    move: str

    @classmethod
    def of(cls, key: str, request: object) -> Self:
        return cls(hashed(key)[:20], hashed(repr(request))[:20])


@dataclass(frozen=True)
class Joined:
    """They take the first empty seat."""

    person: Person
    receipt: Receipt | None = None
    type: Literal["joined"] = "joined"


@dataclass(frozen=True)
class Freed:
    """The seat is no longer its person's. After the start, it is a bot's."""

    seat: int
    bot_name: str | None = None
    type: Literal["freed"] = "freed"


@dataclass(frozen=True)
class Started:
    opening: Json  # as `engine.log` writes it
    bot_names: tuple[str, ...]  # for the empty seats, in order
    type: Literal["started"] = "started"


@dataclass(frozen=True)
class Moved:
    seat: int | None
    move: Json  # as `engine.log` writes it
    receipt: Receipt | None = None
    type: Literal["moved"] = "moved"


@dataclass(frozen=True)
class Paused:
    paused: bool
    type: Literal["paused"] = "paused"


@dataclass(frozen=True)
class Skipped:
    """The rest of this step is played without waiting."""

    step: int
    type: Literal["skipped"] = "skipped"


@dataclass(frozen=True)
class Left:
    seat: int
    type: Literal["left"] = "left"


@dataclass(frozen=True)
class Returned:
    seat: int
    seen: tuple[str, ...] = ()
    type: Literal["returned"] = "returned"


@dataclass(frozen=True)
class Rematched:
    table_id: str
    type: Literal["rematched"] = "rematched"


Event = Opened | Joined | Freed | Started | Moved | Paused | Skipped | Left | Returned | Rematched


@dataclass(frozen=True)
class Entry:
    """The table's time was `at` when the service clock read `clock`."""

    at: float
    clock: float
    event: Annotated[Event, Field(discriminator="type")]


_ENTRY = TypeAdapter(Entry)


def write_entry(entry: Entry) -> str:
    return _ENTRY.dump_json(entry).decode()


class StoredTypes(Protocol):
    @property
    def choices_type(self) -> type[Choices]: ...

    @property
    def cards_type(self) -> type[Cards]: ...


def read_entry(text: str, games: Mapping[str, StoredTypes]) -> Entry:
    fields = from_json(text)
    if (event := fields["event"])["type"] == "opened":
        check_version("This table", event["format"], FORMAT_VERSION)
        game = games[event["choices"]["game"]]
        event["choices"] = game.choices_type.model_validate(event["choices"])
        event["cards"] = game.cards_type.model_validate(event["cards"])
    return _ENTRY.validate_python(fields)
