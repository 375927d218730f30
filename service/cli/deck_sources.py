"""Turns what a command is given into a deck of one of the games."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from emptyseat.data.deck_archives import MAX_ARCHIVE_BYTES, SUFFIX, index_file_of
from emptyseat.data.deck_names import MAX_LABEL, clean_label
from emptyseat.engine.errors import InputError, LimitError
from emptyseat.service.decks import NamedDeck, ReadOptions

DeckT = TypeVar("DeckT", bound=NamedDeck)


def read_deck(
    kinds: Sequence[type[DeckT]], source: str, name: str | None, options: ReadOptions, **built_in: object
) -> DeckT:
    """A file or folder wins over a built-in deck of the same name."""
    path = Path(source)
    if source and path.exists():
        deck = _from_path(kinds, path, options)
    else:
        deck = next(
            (k.from_built_in(source, options.locale, built_in) for k in kinds if source in k.built_in), None
        )
    if deck is None:
        games = " or ".join(kind.game.title() for kind in kinds)
        raise InputError(
            "unknown_deck", f"{source!r} is not a deck of {games}: no file, folder or built-in deck fits."
        )
    return replace(deck, name=clean_label(name or deck.name or _name_of(path))).completed(options)


def _from_path(kinds: Sequence[type[DeckT]], path: Path, options: ReadOptions) -> DeckT | None:
    if path.suffix.lower() in (SUFFIX, ".zip") and path.is_file():
        content = _read_archive(path)
        index_file = index_file_of(content)
        return next((kind for kind in kinds if kind.index_file == index_file), kinds[0]).from_saved(content)
    for kind in kinds:
        folder = path.parent if path.name == kind.index_file else path
        if (folder / kind.index_file).is_file():
            return kind.from_saved(folder)
    return next(filter(None, (kind.from_source(path, options) for kind in kinds)), None)


def _read_archive(path: Path) -> bytes:
    if path.stat().st_size > MAX_ARCHIVE_BYTES:
        raise LimitError("file_too_large", f"A deck's file may hold {MAX_ARCHIVE_BYTES:,} bytes at most.")
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError("cannot_read", f"Cannot read {path}: {error.strerror}.") from error


def _name_of(source: Path) -> str:
    name = source.resolve().stem[:MAX_LABEL]
    return name if any(char.isalnum() for char in name) else "My deck"
