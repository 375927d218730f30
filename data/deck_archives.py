"""A deck of either game as one file to keep or pass on: a zip of its folder, without the contours."""

import io
import zipfile
import zlib
from dataclasses import replace
from pathlib import PurePosixPath
from typing import cast

from pydantic import BaseModel, ValidationError

from emptyseat.data.deck_faults import first_fault
from emptyseat.data.deck_names import clean_label
from emptyseat.data.dekalko.deck import INDEX_FILE, PhotoCard, PhotoDeck, deck_files, load_deck
from emptyseat.data.dekalko.deck_making import MAX_CARDS, PHOTO_SIZE, card_photo
from emptyseat.data.diego.card_values import ReadWords
from emptyseat.data.diego.deck_file import FAMILIES_FILE, deck_from_json, deck_to_json
from emptyseat.data.images import open_with_full_size
from emptyseat.data.text_files import decode
from emptyseat.engine.diego.deck import Deck
from emptyseat.engine.errors import InputError, LimitError
from emptyseat.engine.yielding import giving_way

SUFFIX = ".emptyseat"  # Safari would unpack a `.zip`
MEDIA_TYPE = "application/octet-stream"
MAX_ARCHIVE_BYTES = 60_000_000  # packed or unpacked
_MAX_INDEX_BYTES = 2_000_000
_MAX_ANSWERS = 100  # the author's, and the vocabulary's
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)


class _Named(BaseModel):
    name: str = "My deck"


def deck_to_archive(name: str, deck: PhotoDeck | Deck) -> bytes:
    """Nothing is compressed, so that any browser can unpack it."""
    if not isinstance(deck, PhotoDeck):
        files = {FAMILIES_FILE: deck_to_json(deck, name).encode()}
    elif deck.cards:
        files = deck_files(PhotoDeck(name, deck.cards))
    else:
        raise InputError("empty_deck", "This deck has no photos to save yet.")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, content in giving_way(files.items()):
            archive.writestr(zipfile.ZipInfo(path), content)
    return packed.getvalue()


def index_file_of(content: bytes) -> str | None:
    """The name that tells the deck's game. None if it is no deck's archive: a workbook is a zip too."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return PurePosixPath(_index_in(archive) or "").name or None
    except _DAMAGED:
        return None


def deck_from_archive(content: bytes, read_words: ReadWords | None = None) -> tuple[str, PhotoDeck | Deck]:
    """The deck and its name. Anyone may have written the file, so all but its contours is checked."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            index = _checked_index(archive)
            text = decode(index.read_bytes())
            name = clean_label(_Named.model_validate_json(text).name)
            if index.name == FAMILIES_FILE:
                return name, deck_from_json(text, read_words=read_words)
            cards = load_deck(cast(zipfile.Path, index.parent), MAX_CARDS).cards
    except InputError:
        raise
    except ValidationError as error:
        raise InputError("bad_deck", f"This file is not a deck ({first_fault(error)}).") from error
    except _DAMAGED as error:
        raise InputError("bad_deck", "This deck's file is damaged or cut short.") from error
    return name, PhotoDeck(name, tuple(map(_checked_card, giving_way(cards))))


def _index_in(archive: zipfile.ZipFile) -> str | None:
    """At the top, or one folder down, where zipping a deck's folder by hand puts it."""
    paths = map(PurePosixPath, archive.namelist())
    indexes = (path for path in paths if path.name in (INDEX_FILE, FAMILIES_FILE) and len(path.parts) <= 2)
    return next(map(str, indexes), None)


def _checked_index(archive: zipfile.ZipFile) -> zipfile.Path:
    index, parts = _index_in(archive), archive.infolist()
    if index not in archive.namelist():
        raise InputError("bad_deck", f"This file is not a deck: it has no {INDEX_FILE} or {FAMILIES_FILE}.")
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise NotImplementedError  # the other methods unpack with no bound
    is_long = archive.getinfo(index).file_size > _MAX_INDEX_BYTES
    if is_long or sum(part.file_size for part in parts) > MAX_ARCHIVE_BYTES:
        raise LimitError("file_too_large", f"A deck's file may hold {MAX_ARCHIVE_BYTES:,} bytes at most.")
    return zipfile.Path(archive, index)


def _checked_card(card: PhotoCard) -> PhotoCard:
    try:
        if len(card.accepted) > _MAX_ANSWERS:
            raise LimitError("too_many_answers", f"It has more than {_MAX_ANSWERS} accepted answers.")
        labels = {locale: clean_label(label) for locale, label in card.labels.items()}
        accepted = tuple(map(clean_label, card.accepted))
        return replace(card, labels=labels, accepted=accepted, photo=_plain_photo(card.photo))
    except InputError as error:
        raise type(error)(error.code, f"The card {card.id}: {error}") from error


def _plain_photo(photo: bytes) -> bytes:
    """One that a deck already holds is kept as it is, since each saving blurs it a little."""
    image, size = open_with_full_size(photo, 2 * PHOTO_SIZE)
    is_tagged = any(tag in photo for tag in (b"EXIF", b"XMP ", b"ANIM"))
    return (
        photo if photo[8:12] == b"WEBP" and max(size) <= PHOTO_SIZE and not is_tagged else card_photo(image)
    )
