"""Diego decks that people write: typed, in a spreadsheet, or kept as `families.json`."""

import functools
import itertools
import json
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from emptyseat.data.deck_faults import DeckError, Fault, first_fault
from emptyseat.data.diego.family_sheet import Cell, FamilyCells, ValueOf, cells_of, families_in
from emptyseat.data.files import write_file
from emptyseat.data.sheets import Row, looks_like_date, read_rows
from emptyseat.engine.diego.deck import FAMILY_SIZES, MAX_FAMILIES, Deck, make_deck
from emptyseat.engine.diego.expression import Interval, Value, quote, same_family
from emptyseat.engine.diego.notation import write_value
from emptyseat.engine.diego.referee import read
from emptyseat.engine.errors import InputError, LimitError

FORMAT_VERSION = 1
FAMILIES_FILE = "families.json"
MAX_CELLS = 1500  # a full deck listed a card a row, with three more columns


class _Versioned(BaseModel):
    version: int = FORMAT_VERSION


class _Stored(_Versioned):
    locale: Literal["fr", "en"]
    families: list[list[str]]


def deck_from_sheet(source: Path | bytes, locale: str, name: str | None = None) -> Deck:
    rows, cells = [], 0
    for row in read_rows(source, name, decimal_mark="," if locale == "fr" else "."):
        rows.append(row)
        if (cells := cells + sum(map(bool, row.cells))) > MAX_CELLS:
            raise LimitError("too_many_cells", f"A deck's sheet has at most {MAX_CELLS:,} cells.")
    value_of = _reader(locale)
    return _checked(families_in(rows, value_of), locale, value_of)


def deck_from_rows(rows: Sequence[Sequence[str]], locale: str) -> Deck:
    """A family a row. Empty rows and cells, as a form leaves them, are skipped but keep their numbers."""
    lines = (cells_of(Row(number, tuple(row))) for number, row in enumerate(rows, start=1))
    return _checked(
        [FamilyCells(f"row {line[0].row}", line) for line in lines if line], locale, _reader(locale)
    )


def card_texts(deck: Deck) -> list[list[str]]:
    return [[card.text for card in family.cards] for family in deck.families]


def deck_to_json(deck: Deck) -> str:
    stored = {"version": FORMAT_VERSION, "locale": deck.locale, "families": card_texts(deck)}
    return json.dumps(stored, ensure_ascii=False)


def deck_from_json(text: str | bytes, name: str = "The deck") -> Deck:
    try:
        if _Versioned.model_validate_json(text).version > FORMAT_VERSION:
            raise InputError("newer_format", f"{name} was made by a newer Empty Seat. Upgrade to read it.")
        stored = _Stored.model_validate_json(text)
    except ValidationError as error:
        raise InputError("bad_deck", f"{name} is not a Diego deck ({first_fault(error)}).") from error
    return deck_from_rows(stored.families, stored.locale)


def save_families(deck: Deck, folder: Path) -> None:
    write_file(folder / FAMILIES_FILE, deck_to_json(deck).replace("], [", "],\n[") + "\n")


def load_families(folder: Path) -> Deck:
    path = folder / FAMILIES_FILE
    try:
        return deck_from_json(path.read_bytes().removeprefix(b"\xef\xbb\xbf"), str(path))
    except OSError as error:
        raise InputError("bad_deck", f"Cannot read {path}: {error.strerror}.") from error


def _reader(locale: str) -> ValueOf:
    @functools.cache
    def value_of(text: str) -> Value | None:
        try:
            return None if looks_like_date(text) else read(text, locale).value
        except InputError:
            return None

    return value_of


def _checked(families: Sequence[FamilyCells], locale: str, value_of: ValueOf) -> Deck:
    """The engine stops at a deck's first fault. This finds them all, each with its place in the sheet."""
    if not families:
        raise InputError("no_families", "No cards were found. Put the 8 or 10 cards of each family on a row.")
    if len(families) > MAX_FAMILIES:
        raise LimitError(
            "too_many_families", f"A deck has at most {MAX_FAMILIES} families, not {len(families)}."
        )
    values = {family: _commonest_value(family, value_of) for family in families}
    faults = [
        fault for family in families for fault in _faults_within(family, values[family], locale, value_of)
    ]
    if faults := faults or list(_faults_between(values, locale, value_of)):
        raise DeckError(faults)
    return make_deck([[cell.text for cell in family.cells] for family in families], locale)


def _commonest_value(family: FamilyCells, value_of: ValueOf) -> Fraction | None:
    numbers = [value for cell in family.cells if isinstance(value := value_of(cell.text), Fraction)]
    return max(numbers, key=numbers.count, default=None)


def _faults_within(
    family: FamilyCells, expected: Fraction | None, locale: str, value_of: ValueOf
) -> Iterator[Fault]:
    size, first = len(family.cells), family.cells[0]
    if split := list(_split_decimals(family, expected, value_of)):
        yield from split  # the family's other faults would only be their echo
        return
    for cell in family.cells:
        if (value := value_of(cell.text)) is None:
            yield _unreadable(cell, locale)
        elif expected is not None and not same_family(value, expected):
            worth, wanted = write_value(value, locale), write_value(expected, locale)
            cause = "does not contain" if isinstance(value, Interval) else f"is worth {worth}, not"
            yield _at(cell, "wrong_card", f"{quote(cell.text)} {cause} its family's {wanted}.", worth, wanted)
    if size not in FAMILY_SIZES:
        detail = f"The cards of {family.place} number {size}; a family has 8 or 10."
        yield Fault("family_size", detail, first.row, value=str(size))


def _split_decimals(family: FamilyCells, expected: Fraction | None, value_of: ValueOf) -> Iterator[Fault]:
    """In a file whose cells are parted by commas, a bare `1,75` is two cells."""
    for left, right in itertools.pairwise(family.cells):
        whole = f"{left.text},{right.text}"
        is_wrong_apart = left.row == right.row and value_of(right.text) != expected
        if expected is not None and is_wrong_apart and value_of(whole) == expected:
            yield _at(left, "split_decimal", f'A comma cut a card in two. Put it in quotes: "{whole}".')


def _faults_between(
    values: dict[FamilyCells, Fraction | None], locale: str, value_of: ValueOf
) -> Iterator[Fault]:
    for family, value in values.items():
        if value is None:
            yield Fault(
                "no_value",
                f"The cards of {family.place} are all intervals: add a number.",
                family.cells[0].row,
            )
            continue
        worth = write_value(value, locale)
        for other in (other for other in values if other is not family):
            if values[other] == value:
                if next(first for first in values if values[first] == value) is other:
                    detail = f"The cards of {other.place} and of {family.place} are all worth {worth}."
                    yield Fault("same_value", detail, family.cells[0].row, value=worth)
                continue
            for cell in other.cells:
                if isinstance(interval := value_of(cell.text), Interval) and value in interval:
                    cause = f"{quote(cell.text)} also contains {worth}, the value of {family.place}."
                    yield _at(cell, "shared_interval", cause, worth)


def _unreadable(cell: Cell, locale: str) -> Fault:
    if not looks_like_date(cell.text):
        try:
            read(cell.text, locale)
        except InputError as error:
            return _at(cell, error.code, error.message)
    advice = "Format the cells as text, then type the fraction again."
    return _at(
        cell, "card_is_date", f"The spreadsheet turned a card into the date {quote(cell.text)}. {advice}"
    )


def _at(cell: Cell, code: str, cause: str, value: str | None = None, expected: str | None = None) -> Fault:
    detail = f"Row {cell.row}, column {cell.column}: {cause}"
    return Fault(code, detail, cell.row, cell.column, cell.text[:100], value, expected)
