"""The entries of a table's log. A table is nothing but these, in order."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter
from pydantic_core import from_json

from emptyseat.engine.diego.setup import DiegoCard
from emptyseat.engine.errors import InputError
from emptyseat.service.tables.choices import Choices, Locale

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Person:
    name: str
    token_hash: str
    seen: tuple[str, ...] = ()  # ids of photos to deal last
    away_since: float | None = None


@dataclass(frozen=True)
class Cards:
    """What a table plays with: frozen sets of photos (the maker's own first), or Diego's cards."""

    sets: tuple[str, ...] = ()
    diego: tuple[DiegoCard, ...] = ()
    locale: Locale = "fr"


@dataclass(frozen=True)
class Opened:
    choices: Choices
    cards: Cards
    people: tuple[Person, ...]  # from seat 0 up
    invite: str
    seed: int
    seeded: bool = False
    keeps_tracings: bool = False
    host: int = 0
    format: int = FORMAT_VERSION
    type: Literal["opened"] = "opened"


@dataclass(frozen=True)
class Joined:
    person: Person
    type: Literal["joined"] = "joined"


@dataclass(frozen=True)
class Started:
    opening: dict[str, Any]  # as `engine.log` writes it
    bot_names: tuple[str, ...]
    type: Literal["started"] = "started"


@dataclass(frozen=True)
class Receipt:
    """Hashes of an idempotency key with its seat, and of the move sent with it."""

    key: str
    move: str


@dataclass(frozen=True)
class Moved:
    seat: int | None
    move: dict[str, Any]  # as `engine.log` writes it
    receipt: Receipt | None = None
    type: Literal["moved"] = "moved"


@dataclass(frozen=True)
class Paused:
    paused: bool
    type: Literal["paused"] = "paused"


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


Event = Opened | Joined | Started | Moved | Paused | Left | Returned | Rematched


@dataclass(frozen=True)
class Entry:
    """The table's time was `at` when the service clock read `clock`."""

    at: float
    clock: float
    event: Annotated[Event, Field(discriminator="type")]


_ENTRY = TypeAdapter(Entry)


def write_entry(entry: Entry) -> str:
    return _ENTRY.dump_json(entry).decode()


def read_entry(text: str) -> Entry:
    fields = from_json(text)
    if fields["event"].get("format", FORMAT_VERSION) > FORMAT_VERSION:
        raise InputError("newer_version", "A newer emptyseat made this table. Upgrade to play it.")
    return _ENTRY.validate_python(fields)
