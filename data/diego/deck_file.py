"""Diego decks that people write: typed, in a spreadsheet, or kept as `families.json`."""

import json
import re
from collections.abc import Callable, Sequence
from itertools import chain
from pathlib import Path

from pydantic import BaseModel, ValidationError

from emptyseat.data.deck_faults import DeckError, first_fault
from emptyseat.data.diego.card_values import CardValues, ReadWords
from emptyseat.data.diego.family_faults import faults_in
from emptyseat.data.diego.family_sheet import Cell, FamilyCells, cells_of, families_in, passed_over
from emptyseat.data.files import write_file
from emptyseat.data.sheets import Row, read_rows
from emptyseat.data.text_files import decode
from emptyseat.engine.diego.deck import MAX_FAMILIES, Deck, make_deck
from emptyseat.engine.diego.notation import check_locale
from emptyseat.engine.errors import InputError, LimitError
from emptyseat.engine.locales import Locale
from emptyseat.engine.versions import check_json_version

FORMAT_VERSION = 2  # 2 added `in_digits`
FAMILIES_FILE = "families.json"
MAX_CELLS = 1500  # a full deck listed a card a row, with three more columns
# A mark that cannot be one between thousands.
_SURE_DECIMAL = {
    "fr": re.compile(r"(?<!\d)0,\d|\d,(?!\d{3}(?!\d))\d"),
    "en": re.compile(r"(?<!\d)0\.\d|\d\.(?!\d{3}(?!\d))\d"),
}
_PRODUCT_IN_VERSION_1 = re.compile(r"(?:(?<=[1-9])|(?<=[\d.,]0))[·⋅∙•](?=0\d)")  # `2·05` is now 2.05


class _Stored(BaseModel):
    version: int = 1
    locale: Locale
    families: list[list[str]]
    in_digits: dict[str, str] = {}


def deck_from_sheet(
    source: Path | bytes,
    locale: str,
    name: str | None = None,
    read_words: ReadWords | None = None,
    on_passed_over: Callable[[Cell], object] | None = None,
) -> Deck:
    """`on_passed_over` is told of each text that is not taken as a card, and of each sheet not read."""
    rows: dict[str, list[Row]] = {}
    other_sheets: list[str] = []

    def find_families(values: CardValues) -> list[FamilyCells]:
        rows[values.locale] = _sheet_rows(source, name, values.locale, other_sheets.append)
        return families_in(rows[values.locale], values)

    deck, families = _in_fitting_locale(find_families, locale, read_words)
    if on_passed_over:
        for cell in passed_over(rows[deck.locale], families):
            on_passed_over(cell)
        for sheet in dict.fromkeys(other_sheets):
            on_passed_over(Cell(1, 1, sheet, is_sheet=True))
    return deck


def deck_from_rows(rows: Sequence[Sequence[str]], locale: str, read_words: ReadWords | None = None) -> Deck:
    """A family a row. Empty rows and cells, as a form leaves them, are skipped but keep their numbers."""
    return _in_fitting_locale(lambda _: _family_a_row(rows), locale, read_words)[0]


def card_texts(deck: Deck) -> list[list[str]]:
    return [[card.text for card in family.cards] for family in deck.families]


def deck_to_json(deck: Deck, name: str | None = None) -> str:
    cards = (card for family in deck.families for card in family.cards)
    stored = {
        "version": FORMAT_VERSION,
        **({"name": name} if name else {}),
        "locale": deck.locale,
        "families": card_texts(deck),
        "in_digits": {card.text: card.in_digits for card in cards if card.in_digits},
    }
    return json.dumps(stored, ensure_ascii=False)


def deck_from_json(text: str | bytes, name: str = "The deck", read_words: ReadWords | None = None) -> Deck:
    """The deck keeps the readings of its words: `read_words` only serves cards that were added by hand."""
    try:
        check_json_version(name, text, FORMAT_VERSION)
        stored = _Stored.model_validate_json(text)
    except ValidationError as error:
        raise InputError("bad_deck", f"{name} is not a Diego deck ({first_fault(error)}).") from error
    if stored.version == 1:
        products = filter(_PRODUCT_IN_VERSION_1.search, chain(*stored.families))
        stored.in_digits = {card: _PRODUCT_IN_VERSION_1.sub("×", card) for card in products}
    return _checked(_family_a_row(stored.families), CardValues(stored.locale, read_words, stored.in_digits))


def save_families(deck: Deck, folder: Path) -> None:
    write_file(folder / FAMILIES_FILE, deck_to_json(deck).replace('"], ["', '"],\n["') + "\n")


def load_families(folder: Path, read_words: ReadWords | None = None) -> Deck:
    path = folder / FAMILIES_FILE
    try:
        return deck_from_json(decode(path.read_bytes()), str(path), read_words)
    except OSError as error:
        raise InputError("bad_deck", f"Cannot read {path}: {error.strerror}.") from error


def _sheet_rows(
    source: Path | bytes, name: str | None, locale: str, on_other_sheet: Callable[[str], object]
) -> list[Row]:
    rows, cells = [], 0
    for row in read_rows(
        source, name, decimal_mark="," if locale == "fr" else ".", on_other_sheet=on_other_sheet
    ):
        rows.append(row)
        if (cells := cells + sum(map(bool, row.cells))) > MAX_CELLS:
            raise LimitError("too_many_cells", f"A deck's sheet has at most {MAX_CELLS:,} cells.")
    return rows


def _family_a_row(rows: Sequence[Sequence[str]]) -> list[FamilyCells]:
    lines = (cells_of(Row(number, tuple(row))) for number, row in enumerate(rows, start=1))
    return [FamilyCells(f"row {line[0].row}", line) for line in lines if line]


def _in_fitting_locale(
    find_families: Callable[[CardValues], list[FamilyCells]], locale: str, read_words: ReadWords | None
) -> tuple[Deck, list[FamilyCells]]:
    """`1,250` is 5/4 in French and 1250 in English, and its family shows which the author wrote.

    A deck whose decimals are written as in `locale` stays in it: there, such a card is a mistake.
    """
    check_locale(locale)
    values = CardValues(locale, read_words)
    families = find_families(values)
    try:
        return _checked(families, values), families
    except DeckError as error:
        values = CardValues("en" if locale == "fr" else "fr", read_words)
        families = find_families(values)
        texts = (cell.text for family in families for cell in family.cells)
        if any(map(_SURE_DECIMAL[locale].search, texts)):
            raise
        if len(faults_in(families, values)) >= len(error.faults):
            raise
    return _checked(families, values), families


def _checked(families: Sequence[FamilyCells], values: CardValues) -> Deck:
    if not families:
        raise InputError("no_families", "No cards were found. Put the 8 or 10 cards of each family on a row.")
    if len(families) > MAX_FAMILIES:
        raise LimitError(
            "too_many_families", f"A deck has at most {MAX_FAMILIES} families, not {len(families)}."
        )
    if faults := faults_in(families, values):
        raise DeckError(faults)
    texts = [[cell.text for cell in family.cells] for family in families]
    return make_deck(texts, values.locale, in_digits=values.in_digits)
