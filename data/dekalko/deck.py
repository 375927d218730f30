"""Decks of photo cards, and the folder that keeps one: `deck.json`, `photos/` and `contours/`."""

import functools
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from emptyseat.data.deck_faults import first_fault
from emptyseat.data.files import write_file
from emptyseat.engine.errors import InputError

FORMAT_VERSION = 1
BUILT_IN_DECKS = ("photos", "illustrations")
BUILT_IN_FOLDER = Path(__file__).with_name("built_in")
PHOTO_TYPE = "image/webp"
INDEX_FILE = "deck.json"
_CARD_ID = r"^[A-Za-z0-9_-]{1,80}$"  # it names the card's files


@dataclass(frozen=True)
class PhotoCard:
    id: str
    labels: dict[str, str]  # by locale; every locale is there
    accepted: tuple[str, ...]  # other right answers, in any language
    photo: bytes = field(repr=False)  # WebP
    contours: bytes | None = field(default=None, repr=False)  # as the tracer stores them


@dataclass(frozen=True)
class PhotoDeck:
    name: str
    cards: tuple[PhotoCard, ...]

    def labels(self, locale: str) -> list[str]:
        """Each label once: several cards may show the same kind of thing."""
        return sorted({card.labels[locale] for card in self.cards})


class _Labels(BaseModel):
    en: str = Field(min_length=1)
    fr: str = Field(min_length=1)


class _Entry(BaseModel):
    id: Annotated[str, Field(pattern=_CARD_ID)]
    labels: _Labels
    accepted: tuple[str, ...] = ()


class _Versioned(BaseModel):
    version: int


class _Index(_Versioned):
    name: str
    cards: list[_Entry] = Field(min_length=1)


@functools.cache
def built_in_deck(name: str = "photos") -> PhotoDeck:
    if name not in BUILT_IN_DECKS:
        raise InputError(
            "unknown_deck", f"The built-in decks are {' and '.join(BUILT_IN_DECKS)}, not {name!r}."
        )
    return load_deck(BUILT_IN_FOLDER / name)


def load_deck(folder: Path) -> PhotoDeck:
    try:
        index = _read_index(folder / INDEX_FILE)
        return PhotoDeck(index.name, tuple(_load_card(folder, entry) for entry in index.cards))
    except OSError as error:
        raise InputError("bad_deck", f"Cannot read {error.filename}: {error.strerror}.") from error


def save_deck(deck: PhotoDeck, folder: Path) -> None:
    """The index goes last, so that a kill never leaves it naming a photo that is not there."""
    entries = [
        _Entry(id=card.id, labels=_Labels(**card.labels), accepted=card.accepted) for card in deck.cards
    ]
    former_ids = _ids_in(folder)
    for card in deck.cards:
        photo, contours = _files(folder, card.id)
        write_file(photo, card.photo)
        if card.contours:
            write_file(contours, card.contours)
        else:
            contours.unlink(missing_ok=True)
    index = _Index(version=FORMAT_VERSION, name=deck.name, cards=entries).model_dump_json()
    write_file(folder / INDEX_FILE, re.sub(r'(?=\{"id":)', "\n", index) + "\n")  # a card a line
    for card_id in former_ids - {card.id for card in deck.cards}:
        for file in _files(folder, card_id):
            file.unlink(missing_ok=True)


def _read_index(path: Path) -> _Index:
    text = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
    try:
        if _Versioned.model_validate_json(text).version > FORMAT_VERSION:
            raise InputError("newer_format", f"{path} was made by a newer Empty Seat. Upgrade to read it.")
        index = _Index.model_validate_json(text)
    except ValidationError as error:
        raise InputError("bad_deck", f"{path} is not a deck ({first_fault(error)}).") from error
    if len({entry.id for entry in index.cards}) < len(index.cards):
        raise InputError("bad_deck", f"Two cards of {path} have the same id.")
    return index


def _load_card(folder: Path, entry: _Entry) -> PhotoCard:
    photo, contours = _files(folder, entry.id)
    return PhotoCard(
        id=entry.id,
        labels=entry.labels.model_dump(),
        accepted=entry.accepted,
        photo=photo.read_bytes(),
        contours=contours.read_bytes() if contours.exists() else None,
    )


def _ids_in(folder: Path) -> set[str]:
    index = folder / INDEX_FILE
    return {entry.id for entry in _read_index(index).cards} if index.exists() else set()


def _files(folder: Path, card_id: str) -> tuple[Path, Path]:
    return folder / "photos" / f"{card_id}.webp", folder / "contours" / f"{card_id}.bin"
