"""From what a request holds to cards. All of it is work for the model threads."""

from dataclasses import asdict, dataclass, field

from emptyseat.data.deck_archives import deck_from_archive, is_deck_archive
from emptyseat.data.dekalko.deck import PhotoCard, PhotoDeck
from emptyseat.data.dekalko.deck_making import PHOTO_SIZE, make_card
from emptyseat.data.diego.card_values import ReadWords
from emptyseat.data.diego.deck_file import deck_from_rows, deck_from_sheet
from emptyseat.data.diego.family_sheet import Cell
from emptyseat.data.images import from_base64, open_image
from emptyseat.engine.diego.deck import Deck
from emptyseat.engine.errors import InputError, LimitError
from emptyseat.service.api.deck_schemas import MAX_SHEET_BYTES, DiegoCards, NewCard, SheetCell
from emptyseat.service.decks import with_contours


@dataclass(frozen=True)
class DiegoUpload:
    deck: Deck
    name: str | None = None  # that of a deck's file
    passed_over: list[SheetCell] = field(default_factory=list)


def read_diego_cards(given: DiegoCards, locale: str, read_words: ReadWords) -> DiegoUpload:
    if given.families is not None and given.file is None:
        return DiegoUpload(deck_from_rows(given.families, locale, read_words))
    if given.file is None or given.families is not None:
        raise InputError("families_or_file", "A Diego deck needs either `families` or `file`.")
    content = from_base64(given.file, "file")
    if len(content) > MAX_SHEET_BYTES:
        raise LimitError("file_too_large", f"A deck's file may hold {MAX_SHEET_BYTES:,} bytes at most.")
    if not is_deck_archive(content):
        cells: list[Cell] = []
        sheet = deck_from_sheet(content, locale, read_words=read_words, on_passed_over=cells.append)
        return DiegoUpload(sheet, None, [SheetCell(**asdict(cell)) for cell in cells])
    name, deck = deck_from_archive(content, read_words)
    if isinstance(deck, PhotoDeck):
        raise InputError("not_a_diego_deck", "This file holds a Dekalko deck: send it with `game` `dekalko`.")
    return DiegoUpload(deck, name)


def read_photo_file(file: str, read_words: ReadWords) -> PhotoDeck:
    _, deck = deck_from_archive(from_base64(file, "file"), read_words)
    if not isinstance(deck, PhotoDeck):
        raise InputError("not_a_photo_deck", "This file holds a Diego deck: send it with `game` `diego`.")
    return deck


def read_photo(card_id: str, new: NewCard) -> PhotoCard:
    image = open_image(from_base64(new.image), fit=2 * PHOTO_SIZE)
    return with_contours(make_card(card_id, image, new.names(), new.accepted))
