"""Decks of photo cards, and the folder that keeps one: `deck.json`, `photos/` and `contours/`."""

import functools
import re
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from pydantic import BaseModel, Field, ValidationError

from emptyseat.data.deck_faults import first_fault
from emptyseat.data.files import write_file
from emptyseat.data.text_files import decode
from emptyseat.engine.dekalko.setup import DekalkoCard
from emptyseat.engine.errors import InputError, LimitError
from emptyseat.engine.versions import check_json_version

if TYPE_CHECKING:
    from emptyseat.engine.dekalko.answers.matcher import Matcher

FORMAT_VERSION = 1
DEFAULT_DECK = "everyday"
BUILT_IN_DECKS = (DEFAULT_DECK, "photos", "illustrations")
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

    def photo(self, card_id: str) -> bytes:
        return next(card.photo for card in self.cards if card.id == card_id)

    @property
    def rule_cards(self) -> tuple[DekalkoCard, ...]:
        """The cards as the rules know them."""
        return tuple(DekalkoCard(card.id, card.labels, card.accepted) for card in self.cards)

    @functools.cached_property
    def matcher(self) -> "Matcher":
        from emptyseat.data.dekalko.lexicon import matcher_for  # its word lists are slow to import

        return matcher_for((*self.labels("en"), *self.labels("fr")))


class _Labels(BaseModel):
    en: str = Field(min_length=1)
    fr: str = Field(min_length=1)


class _Entry(BaseModel):
    id: Annotated[str, Field(pattern=_CARD_ID)]
    labels: _Labels
    accepted: tuple[str, ...] = ()


class _Index(BaseModel):
    version: int
    name: str
    cards: list[_Entry] = Field(min_length=1)


def load_photo_deck(deck: str | Path = DEFAULT_DECK) -> PhotoDeck:
    """A built-in deck by its name, or a deck's folder."""
    return built_in_deck(deck) if isinstance(deck, str) and deck in BUILT_IN_DECKS else load_deck(Path(deck))


@functools.cache
def built_in_deck(name: str = DEFAULT_DECK) -> PhotoDeck:
    if name not in BUILT_IN_DECKS:
        raise InputError("unknown_deck", f"The built-in decks are {', '.join(BUILT_IN_DECKS)}, not {name!r}.")
    deck = load_deck(BUILT_IN_FOLDER / name)
    if name != DEFAULT_DECK:
        return deck
    borrowed = set((BUILT_IN_FOLDER / name / "borrowed.txt").read_text(encoding="utf-8").split())
    others = (card for other in BUILT_IN_DECKS if other != name for card in built_in_deck(other).cards)
    cards = (*deck.cards, *(card for card in others if card.id in borrowed))
    return PhotoDeck(name, tuple(sorted(cards, key=lambda card: card.labels["en"].casefold())))


def load_deck(folder: Path | zipfile.Path, max_cards: int | None = None) -> PhotoDeck:
    try:
        index = _read_index(folder / INDEX_FILE)
        if max_cards and len(index.cards) > max_cards:
            raise LimitError("too_many_cards", f"A deck has at most {max_cards} cards.")
        return PhotoDeck(index.name, tuple(_load_card(folder, entry) for entry in index.cards))
    except OSError as error:
        raise InputError("bad_deck", f"Cannot read {error.filename}: {error.strerror}.") from error


def deck_files(deck: PhotoDeck) -> dict[str, bytes]:
    """By path in the deck's folder. The index is last, so that a kill never leaves it naming a lost photo."""
    files = {
        path: content
        for card in deck.cards
        for path, content in zip(_paths(card.id), (card.photo, card.contours), strict=True)
        if content
    }
    entries = [
        _Entry(id=card.id, labels=_Labels(**card.labels), accepted=card.accepted) for card in deck.cards
    ]
    index = _Index(version=FORMAT_VERSION, name=deck.name, cards=entries).model_dump_json()
    return files | {INDEX_FILE: (re.sub(r'(?=\{"id":)', "\n", index) + "\n").encode()}  # a card a line


def save_deck(deck: PhotoDeck, folder: Path) -> None:
    files = deck_files(deck)
    ids = _ids_in(folder) | {card.id for card in deck.cards}
    for path, content in files.items():
        write_file(folder / path, content)
    for path in {path for card_id in ids for path in _paths(card_id)} - files.keys():
        (folder / path).unlink(missing_ok=True)


def _read_index(path: Path | zipfile.Path) -> _Index:
    name = path if isinstance(path, Path) else path.name
    text = decode(path.read_bytes())
    try:
        check_json_version(name, text, FORMAT_VERSION)
        index = _Index.model_validate_json(text)
    except ValidationError as error:
        raise InputError("bad_deck", f"{name} is not a deck ({first_fault(error)}).") from error
    if len({entry.id for entry in index.cards}) < len(index.cards):
        raise InputError("bad_deck", f"Two cards of {name} have the same id.")
    return index


def _load_card(folder: Path | zipfile.Path, entry: _Entry) -> PhotoCard:
    photo, contours = (folder / path for path in _paths(entry.id))
    if not photo.is_file():
        raise InputError("bad_deck", f"The deck lacks its photo {photo.name}.")
    return PhotoCard(
        id=entry.id,
        labels=entry.labels.model_dump(),
        accepted=entry.accepted,
        photo=photo.read_bytes(),
        contours=contours.read_bytes() if contours.is_file() else None,
    )


def _ids_in(folder: Path) -> set[str]:
    index = folder / INDEX_FILE
    return {entry.id for entry in _read_index(index).cards} if index.exists() else set()


def _paths(card_id: str) -> tuple[str, str]:
    return f"photos/{card_id}.webp", f"contours/{card_id}.bin"
