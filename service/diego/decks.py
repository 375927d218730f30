"""Decks of families, for the deck routes and `emptyseat deck`."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from itertools import groupby
from pathlib import Path
from typing import ClassVar, Self

from pydantic import BaseModel, Field

from emptyseat.data.deck_archives import deck_from_archive, deck_to_archive
from emptyseat.data.diego.card_values import ReadWords
from emptyseat.data.diego.deck_file import (
    FAMILIES_FILE,
    card_texts,
    deck_from_json,
    deck_from_sheet,
    deck_to_json,
    load_families,
    save_families,
)
from emptyseat.data.diego.family_sheet import Cell
from emptyseat.engine.diego.deck import Deck
from emptyseat.engine.diego.expression import quote
from emptyseat.engine.diego.generator import generate_deck, sheet_deck
from emptyseat.engine.diego.setup import cards_needed
from emptyseat.engine.errors import InputError
from emptyseat.models.diego.checker import load_checker
from emptyseat.service.console import tell
from emptyseat.service.decks import NamedDeck, Paper, ReadOptions
from emptyseat.service.diego.choices import Kinds
from emptyseat.service.storage.decks import DeckKey, DeckStore, StoredDeck


class Generated(BaseModel):
    seed: int = Field(
        default=0, ge=0, lt=2**53, description="For `generated`: another seed gives another deck."
    )
    school_level: int = Field(default=1, ge=1, le=3, description="For `generated`.")
    families: int = Field(default=8, ge=2, le=20, description="For `generated`.")
    kinds: Kinds = Field(
        default=(), description="For `generated`: the only kinds of card. Repeat it for each."
    )
    focus: Kinds = Field(default=(), description="For `generated`: kinds to deal more of.")


@dataclass(frozen=True)
class FamilyDeck(NamedDeck):
    game = "diego"
    built_in: ClassVar = {"generated": "Generated cards", "sheet": "The rule sheet's cards"}
    index_file = FAMILIES_FILE

    deck: Deck
    passed_over: tuple[Cell, ...] = ()  # of the sheet that it was read from

    @classmethod
    def from_built_in(cls, deck_id: str, locale: str, options: Mapping[str, object]) -> Self:
        if deck_id == "sheet":
            return cls(deck_id, sheet_deck(locale))
        asked = Generated.model_validate(options)
        deck = generate_deck(
            asked.seed,
            families=asked.families,
            level=asked.school_level,
            kinds=asked.kinds or None,
            locale=locale,
            focus=asked.focus,
        )
        return cls(f"#{asked.seed}" if options else deck_id, deck)

    @classmethod
    def from_saved(cls, saved: Path | bytes, read_words: ReadWords | None = None) -> Self:
        read_words = read_words or load_checker().read
        if isinstance(saved, Path):
            return cls("", load_families(saved, read_words))
        name, deck = deck_from_archive(saved, read_words)
        if not isinstance(deck, Deck):
            raise InputError(
                "not_a_diego_deck", "This file holds a Dekalko deck: send it with `game` `dekalko`."
            )
        return cls(name, deck)

    @classmethod
    def from_sheet(cls, sheet: Path | bytes, locale: str, read_words: ReadWords) -> Self:
        cells: list[Cell] = []
        deck = deck_from_sheet(sheet, locale, read_words=read_words, on_passed_over=cells.append)
        return cls("", deck, tuple(cells))

    @classmethod
    def from_source(cls, path: Path, options: ReadOptions) -> Self | None:
        if path.is_dir():
            return None
        read = cls.from_sheet(path, options.locale, load_checker().read)
        for row, cells in groupby((c for c in read.passed_over if not c.is_sheet), lambda cell: cell.row):
            tell(f"Not taken as cards, in row {row}: {', '.join(quote(cell.text) for cell in cells)}")
        for sheet in (cell.text for cell in read.passed_over if cell.is_sheet):
            tell(f"Not read: the sheet {quote(sheet)}. A deck's families go on one sheet.")
        return read

    @classmethod
    def from_stored(cls, store: DeckStore, stored: StoredDeck, whole: bool) -> Self:
        return cls(stored.name, deck_from_json(stored.content or ""))

    def fields(self) -> dict[str, object]:
        families, cells = card_texts(self.deck), list(map(asdict, self.passed_over))
        locale = "fr" if self.deck.locale == "fr" else "en"
        return {"size": sum(map(len, families)), "families": families, "locale": locale, "passed_over": cells}

    def listing(self, locale: str) -> Iterable[str]:
        return (
            f"{family.value}: {' | '.join(c.text for c in family.cards)}" for family in self.deck.families
        )

    def summary(self) -> str:
        size = sum(len(family.cards) for family in self.deck.families)
        advice = f" Two players need {cards_needed(2)}: add a family." if size < cards_needed(2) else ""
        return f"{len(self.deck.families)} families, {size} cards.{advice}"

    def to_pdf(self, locale: str, paper: Paper) -> bytes:
        from emptyseat.service.diego.printing.cards import diego_cards_pdf

        return diego_cards_pdf(self.deck, self.name, paper)

    def to_archive(self) -> bytes:
        return deck_to_archive(self.name, self.deck)

    def save(self, folder: Path) -> None:
        save_families(self.deck, folder)

    def add_to(self, store: DeckStore, client: str) -> DeckKey:
        return store.create(client, self.game, self.name, deck_to_json(self.deck))
