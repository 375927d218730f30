"""Finds the families in a sheet: one a row, one a column, or a card a row beside its family's name."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from emptyseat.data.sheets import Row, heading, looks_like_date
from emptyseat.engine.diego.deck import FAMILY_SIZES
from emptyseat.engine.diego.expression import Value, quote

ValueOf = Callable[[str], Value | None]

_FAMILY_HEADING = re.compile(r"(famil(y|ies|les?)|group(e|es|s)?|values?|valeurs?|name|nom)\b.*")
_CARD_HEADING = re.compile(r"(cards?|cartes?|expressions?|texte?|ecritures?)\b.*")


@dataclass(frozen=True)
class Cell:
    row: int
    column: int
    text: str


@dataclass(frozen=True)
class FamilyCells:
    place: str  # for messages: "row 3", "column 2", "family “A”"
    cells: tuple[Cell, ...]


def cells_of(row: Row) -> tuple[Cell, ...]:
    cells = (Cell(row.number, column, _as_typed(text)) for column, text in enumerate(row.cells, start=1))
    return tuple(cell for cell in cells if cell.text)


def families_in(rows: Iterable[Row], value_of: ValueOf) -> list[FamilyCells]:
    lines = [cells for cells in map(cells_of, rows) if cells and not cells[0].text.startswith("# ")]
    if (listed := _listed(lines, value_of)) is not None:
        return listed
    grid = _grid(lines, value_of)
    columns = defaultdict[int, list[Cell]](list)
    for cell in (cell for line in grid for cell in line):
        columns[cell.column].append(cell)
    by_row = _families("row", {line[0].row: line for line in grid}, value_of)
    by_column = _families("column", dict(sorted(columns.items())), value_of)
    return max(by_row, by_column, key=lambda families: _agreement(families, value_of))


def _as_typed(text: str) -> str:
    """People write `'7/4` or `="7/4"` to keep a spreadsheet from making a date of it."""
    text = text.strip()
    return guarded[1] if (guarded := re.fullmatch(r'="(.*)"', text)) else text.removeprefix("'")


def _listed(lines: Sequence[Sequence[Cell]], value_of: ValueOf) -> list[FamilyCells] | None:
    """The families of a sheet that has a card a row, or None for another layout."""
    for index, line in enumerate(lines[:20]):
        names = [cell.column for cell in line if _FAMILY_HEADING.fullmatch(heading(cell.text))]
        cards = [cell.column for cell in line if _CARD_HEADING.fullmatch(heading(cell.text))]
        body = lines[index + 1 :]
        if names and len(cards) == 1 and not _is_wide(body, len(line)):
            body = [other for other in body if _texts(other) != _texts(line)]
            return _grouped(body, names[0], cards[0], value_of)
    pairs = [line for line in lines if len(line) == 2]
    if len(pairs) > max(FAMILY_SIZES) + 1 and all(len(line) <= 2 for line in lines):
        return _grouped(pairs, pairs[0][0].column, pairs[0][1].column, value_of)
    return None


def _texts(line: Sequence[Cell]) -> list[str]:
    return [cell.text for cell in line]


def _is_wide(lines: Sequence[Sequence[Cell]], headings: int) -> bool:
    return any(len(line) > headings and len(line) >= min(FAMILY_SIZES) for line in lines)


def _grouped(
    lines: Sequence[Sequence[Cell]], name_column: int, card_column: int, value_of: ValueOf
) -> list[FamilyCells]:
    groups = defaultdict[str, list[Cell]](list)
    name = ""
    for line in lines:
        by_column = {cell.column: cell for cell in line}
        if len(line) == 1 and line is lines[-1] and not _holds_cards(line, value_of):
            break  # a note under the table
        if name_column in by_column:  # otherwise a merged cell: the name above holds
            name = by_column[name_column].text
        if card_column in by_column:
            groups[name.casefold()].append(by_column[card_column])
    return [FamilyCells(f"family {quote(name)}", tuple(cells)) for name, cells in groups.items()]


def _grid(lines: Sequence[Sequence[Cell]], value_of: ValueOf) -> list[Sequence[Cell]]:
    """Without titles, headers and notes. A full row of unreadable cards in the middle stays, to be named."""
    kept = [index for index, line in enumerate(lines) if _holds_cards(line, value_of) and not _counts(line)]
    return list(lines[kept[0] : kept[-1] + 1]) if kept else []


def _is_card(cell: Cell, value_of: ValueOf) -> bool:
    return value_of(cell.text) is not None or looks_like_date(cell.text)


def _holds_cards(line: Sequence[Cell], value_of: ValueOf) -> bool:
    cards = sum(_is_card(cell, value_of) for cell in line)
    return cards > 1 or (cards == 1 and len(line) == 1 and not looks_like_date(line[0].text))


def _counts(line: Sequence[Cell]) -> bool:
    """Headings that number the cards: 1, 2, 3…"""
    texts = _texts(line)[-7:]
    return len(texts) == 7 and any(texts == [str(n + i) for i in range(7)] for n in range(1, 5))


def _families(kind: str, lines: Mapping[int, Sequence[Cell]], value_of: ValueOf) -> list[FamilyCells]:
    """The `lines` (rows or columns) as families, without their names and remarks."""

    def position(cell: Cell) -> int:
        return cell.column if kind == "row" else cell.row

    card_positions = {position(c) for line in lines.values() for c in line if _is_card(c, value_of)}
    families = {}
    for number, line in lines.items():
        if _holds_cards(line, value_of) or (kind == "row" and len(line) >= min(FAMILY_SIZES)):
            cards = [cell for cell in line if position(cell) in card_positions]
            families[number] = line if len(line) in FAMILY_SIZES and len(cards) not in FAMILY_SIZES else cards
    # Where most have one cell too many, the first is the family's number or value.
    named = sum(len(cards) - 1 in FAMILY_SIZES for cards in families.values()) > len(families) / 2
    return [
        FamilyCells(f"{kind} {n}", tuple(cards[named:])) for n, cards in families.items() if cards[named:]
    ]


def _agreement(families: Sequence[FamilyCells], value_of: ValueOf) -> int:
    """How many cards repeat their family's commonest value: high only along the true families."""
    tallies = (Counter(value_of(cell.text) for cell in family.cells) for family in families)
    return sum(
        max((n for value, n in tally.items() if value is not None), default=1) - 1 for tally in tallies
    )
