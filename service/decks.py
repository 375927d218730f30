"""A deck of any game, as the deck routes and `emptyseat deck` handle it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Literal, Self

from emptyseat.service.storage.decks import DeckKey, DeckStore, StoredDeck

Paper = Literal["a4", "letter"]


@dataclass(frozen=True)
class ReadOptions:
    locale: str
    skip_bad: bool = False  # leave out the cards that cannot be used
    top_up: bool = False  # fill a small deck with built-in cards
    for_play: bool = False  # also work out what bots need


@dataclass(frozen=True)
class NamedDeck(ABC):
    """Its methods may be slow."""

    game: ClassVar[str]
    built_in: ClassVar[Mapping[str, str]]  # titles, by id
    index_file: ClassVar[str]  # the file that marks a deck's folder or archive as this game's

    name: str

    @classmethod
    @abstractmethod
    def from_built_in(cls, deck_id: str, locale: str, options: Mapping[str, object]) -> Self:
        """A deck that is generated takes its own from among the `options`."""

    @classmethod
    @abstractmethod
    def from_saved(cls, saved: Path | bytes) -> Self:
        """From what `save` or `to_archive` wrote."""

    @classmethod
    @abstractmethod
    def from_source(cls, path: Path, options: ReadOptions) -> Self | None:
        """From a person's own files. None: they are not for this game."""

    @classmethod
    @abstractmethod
    def from_stored(cls, store: DeckStore, stored: StoredDeck, whole: bool) -> Self:
        """Unless `whole`, it need only answer `fields`."""

    def completed(self, options: ReadOptions) -> Self:
        return self

    @abstractmethod
    def fields(self) -> dict[str, object]:
        """What the API shows of it: its `size`, and the game's own fields."""

    @abstractmethod
    def listing(self, locale: str) -> Iterable[str]: ...

    @abstractmethod
    def summary(self) -> str: ...

    def printed_names(self, locale: str) -> Sequence[str]:
        return [self.name]

    @abstractmethod
    def to_pdf(self, locale: str, paper: Paper) -> bytes:
        """It imports its PDF library itself, which a server that never prints need not load."""

    @abstractmethod
    def to_archive(self) -> bytes: ...

    @abstractmethod
    def save(self, folder: Path) -> None: ...

    @abstractmethod
    def add_to(self, store: DeckStore, client: str) -> DeckKey: ...
