"""What Dekalko is evaluated on: a set of drawings, or plain tracings of a deck's cards."""

import hashlib
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PIL import Image

from emptyseat.data.bad_rows import OnBadRow
from emptyseat.data.dekalko.deck import BUILT_IN_DECKS, INDEX_FILE, PhotoCard, built_in_deck, load_deck
from emptyseat.data.dekalko.drawing_sets import Entry, files_of, list_drawings
from emptyseat.data.hashes import file_hash, files_hash
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.drawing import Drawing, Layout, read_strokes, to_layout
from emptyseat.models.dekalko.ink.pen_path import pen_path
from emptyseat.models.dekalko.tracer.contours import card_contours


@dataclass(frozen=True)
class Source:
    entries: Callable[[OnBadRow], Iterator[Entry]]
    sha256: str
    translated: bool = False  # a deck has its own labels in each language


def open_source(data: str, locale: str | None) -> Source:
    path = Path(data)
    if (path / INDEX_FILE).is_file():
        return _tracings(load_deck(path).cards, locale or "en")
    if data in BUILT_IN_DECKS and not path.exists():
        return _tracings(built_in_deck(data).cards, locale or "en")
    sha256 = file_hash(path) if path.is_file() else files_hash(files_of(path))
    return Source(partial(list_drawings, path), sha256)


def drawing_of(loaded: Layout | Image.Image) -> Drawing:
    """What a model is given. A blank page is a fault of the data, not a mistake of the model."""
    if not isinstance(loaded, Image.Image):
        return read_strokes(loaded)
    if not pen_path(loaded, 32).any():
        raise InputError("no_ink", "The picture is blank.")
    return loaded


def _tracings(cards: tuple[PhotoCard, ...], locale: str) -> Source:
    digest = hashlib.sha256()
    for card in cards:
        digest.update(json.dumps([card.id, card.labels]).encode() + card.photo + (card.contours or b""))
    entries = [Entry(card.labels[locale], partial(_plain_tracing, card), f"card {card.id}") for card in cards]
    return Source(lambda on_bad_row: iter(entries), digest.hexdigest(), translated=True)


def _plain_tracing(card: PhotoCard) -> Layout:
    return to_layout(card_contours(card).plain())
