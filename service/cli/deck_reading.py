"""Turns what `emptyseat deck` is given into a deck of either game."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.progress import track

from emptyseat.data.deck_archives import MAX_ARCHIVE_BYTES, SUFFIX, deck_from_archive
from emptyseat.data.deck_faults import DeckError, Fault
from emptyseat.data.dekalko.deck import (
    BUILT_IN_DECKS,
    INDEX_FILE,
    PhotoCard,
    PhotoDeck,
    built_in_deck,
    load_deck,
)
from emptyseat.data.dekalko.deck_making import MAX_LABEL, clean_label, topped_up
from emptyseat.data.dekalko.deck_sources import lists_photos, photos_in
from emptyseat.data.diego.deck_file import FAMILIES_FILE, deck_from_sheet, load_families
from emptyseat.data.diego.family_sheet import Cell
from emptyseat.data.images import IMAGE_SUFFIXES
from emptyseat.engine.diego.deck import Deck
from emptyseat.engine.diego.expression import quote
from emptyseat.engine.diego.generator import generate_deck, sheet_deck
from emptyseat.engine.errors import InputError, LimitError
from emptyseat.models.diego.checker import load_checker

T = TypeVar("T")


def read_deck(
    source: str, locale: str, *, name: str | None, skip_bad: bool, top_up: bool = False
) -> tuple[str, PhotoDeck | Deck]:
    """The deck and its name. A file or folder wins over a built-in deck of the same name."""
    path = Path(source)
    if path.suffix.lower() in (SUFFIX, ".zip") and path.is_file():
        own_name, deck = _from_archive(path)
        name = name or own_name
    elif source and path.exists():
        deck = _from_path(path, str(locale), skip_bad)
    else:
        deck = _built_in(source, str(locale))
    if not isinstance(deck, PhotoDeck):
        return clean_label(name or _name_of(path)), deck
    deck = replace(deck, name=clean_label(name or deck.name))
    return deck.name, topped_up(deck) if top_up else deck


def with_all_contours(deck: PhotoDeck, skip_bad: bool) -> PhotoDeck:
    from emptyseat.service.decks import with_contours

    cards, faults = [], []
    for card in progress(deck.cards, "Finding contours", len(deck.cards)):
        try:
            cards.append(card if card.contours else with_contours(card))
        except InputError as error:
            faults.append(Fault(error.code, f"{card.labels['en']!r}: {error}"))
    return _usable(deck.name, cards, faults, skip_bad)


def listing(deck: PhotoDeck | Deck, locale: str) -> Iterator[str]:
    if isinstance(deck, PhotoDeck):
        names = (
            dict.fromkeys([card.labels[locale], *card.labels.values(), *card.accepted]) for card in deck.cards
        )
        lines = (f"{label} ({', '.join(others)})" if others else label for label, *others in names)
    else:
        lines = (f"{family.value}: {' | '.join(c.text for c in family.cards)}" for family in deck.families)
    return ("".join(char if char.isprintable() else " " for char in line) for line in lines)


def progress(items: Iterable[T], description: str, total: int) -> Iterable[T]:
    console = Console(stderr=True)
    return track(items, description, total, console=console, transient=True, disable=not console.is_terminal)


def _built_in(name: str, locale: str) -> PhotoDeck | Deck:
    if name in BUILT_IN_DECKS:
        return built_in_deck(name)
    if name in ("sheet", "generated"):
        return sheet_deck(locale) if name == "sheet" else generate_deck(0, level=1, locale=locale)
    raise InputError("unknown_deck", f"There is no file, folder or built-in deck called {name!r}.")


def _from_archive(path: Path) -> tuple[str, PhotoDeck | Deck]:
    if path.stat().st_size > MAX_ARCHIVE_BYTES:
        raise LimitError("file_too_large", f"A deck's file may hold {MAX_ARCHIVE_BYTES:,} bytes at most.")
    try:
        return deck_from_archive(path.read_bytes(), load_checker().read)
    except OSError as error:
        raise InputError("cannot_read", f"Cannot read {path}: {error.strerror}.") from error


def _from_path(path: Path, locale: str, skip_bad: bool) -> PhotoDeck | Deck:
    folder = path.parent if path.name in (INDEX_FILE, FAMILIES_FILE) else path
    if (folder / INDEX_FILE).is_file():
        return load_deck(folder)
    if (folder / FAMILIES_FILE).is_file():
        return load_families(folder, load_checker().read)
    if path.is_file() and path.suffix.lower() in IMAGE_SUFFIXES:
        raise InputError("not_a_deck", f"{path} is one photo. Give the folder that holds your photos.")
    if path.is_dir() or lists_photos(path):
        return _photo_deck(path, locale, skip_bad)
    others: list[Cell] = []
    deck = deck_from_sheet(path, locale, read_words=load_checker().read, on_passed_over=others.append)
    for row, cells in itertools.groupby(
        (cell for cell in others if not cell.is_sheet), lambda cell: cell.row
    ):
        _tell(f"Not taken as cards, in row {row}: {', '.join(quote(cell.text) for cell in cells)}")
    for sheet in (cell.text for cell in others if cell.is_sheet):
        _tell(f"Not read: the sheet {quote(sheet)}. A deck's families go on one sheet.")
    return deck


def _photo_deck(source: Path, locale: str, skip_bad: bool) -> PhotoDeck:
    photos = photos_in(source, locale)
    cards: dict[str, PhotoCard] = {}
    faults = []
    for photo in progress(photos, "Reading photos", len(photos)):
        try:
            card = photo.card()
        except InputError as error:
            faults.append(photo.fault(error))
            continue
        if cards.setdefault(card.id, card) is not card:
            _tell(f"Left out: {photo.path.name!r} is a photo that the deck already has.")
    return _usable(_name_of(source), list(cards.values()), faults, skip_bad)


def _usable(name: str, cards: Sequence[PhotoCard], faults: Sequence[Fault], skip_bad: bool) -> PhotoDeck:
    if faults and not (skip_bad and cards):
        error = DeckError(faults)
        if cards:
            error.message += "\nMend these, or leave them out with --skip-bad."
        raise error
    for fault in faults:
        _tell(f"Left out: {fault.detail}")
    return PhotoDeck(name, tuple(cards))


def _name_of(source: Path) -> str:
    name = source.resolve().stem[:MAX_LABEL]
    return name if any(char.isalnum() for char in name) else "My deck"


def _tell(line: str) -> None:
    Console(stderr=True).print(line, markup=False, highlight=False, emoji=False, soft_wrap=True)
