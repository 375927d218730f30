"""Finds the families in a sheet: one a row, one a column, or a card a row beside its family's name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from emptyseat.data.diego.card_values import CardValues
from emptyseat.data.sheets import Row, heading, looks_like_date
from emptyseat.engine.diego.deck import FAMILY_SIZES
from emptyseat.engine.diego.expression import quote

_FAMILY_HEADING = re.compile(r"(famil(y|ies|les?)|group(e|es|s)?|values?|valeurs?|name|nom)\b.*")
_CARD_HEADING = re.compile(r"(cards?|cartes?|expressions?|texte?|ecritures?)\b.*")


@dataclass(frozen=True)
class Cell:
    row: int
    column: int
    text: str
    is_sheet: bool = False  # it stands for another sheet of the workbook, and `text` is that sheet's name


@dataclass(frozen=True)
class FamilyCells:
    place: str  # for messages: "row 3", "column 2", "family “A”"
    cells: tuple[Cell, ...]


def cells_of(row: Row) -> tuple[Cell, ...]:
    cells = (
        Cell(row.number, column, _as_typed(text)) for column, text in enumerate(row.cells, start=1) if text
    )
    return tuple(cell for cell in cells if cell.text)


def families_in(rows: Iterable[Row], values: CardValues) -> list[FamilyCells]:
    lines = [cells for cells in map(cells_of, rows) if cells and not cells[0].text.startswith("# ")]
    if (listed := _listed(lines, values)) is not None:
        return listed
    grid = _grid(lines, values)
    above = (cell for line in lines if grid and line[0].row < grid[0][0].row for cell in line)
    headings = {cell.column: heading(cell.text) for cell in above}
    columns = defaultdict[int, list[Cell]](list)
    for cell in (cell for line in grid for cell in line):
        columns[cell.column].append(cell)
    by_row = _families("row", {line[0].row: line for line in grid}, values, headings)
    by_column = _families("column", dict(sorted(columns.items())), values, {})
    return max(by_row, by_column, key=lambda families: _agreement(families, values))


def passed_over(rows: Iterable[Row], families: Iterable[FamilyCells]) -> list[Cell]:
    """The cells that are no family's cards: titles, headers, names and notes. Each text comes once."""
    taken = {cell for family in families for cell in family.cells}
    first_with_text: dict[str, Cell] = {}
    for cell in (cell for row in rows for cell in cells_of(row) if cell not in taken):
        first_with_text.setdefault(cell.text, cell)
    return list(first_with_text.values())


def _as_typed(text: str) -> str:
    """People write `'7/4` or `="7/4"` to keep a spreadsheet from making a date of it."""
    text = text.strip()
    return guarded[1] if (guarded := re.fullmatch(r'="(.*)"', text)) else text.removeprefix("'")


def _listed(lines: Sequence[Sequence[Cell]], values: CardValues) -> list[FamilyCells] | None:
    """The families of a sheet that has a card a row, or None for another layout."""
    for index, line in enumerate(lines[:20]):
        names = [cell.column for cell in line if _FAMILY_HEADING.fullmatch(heading(cell.text))]
        cards = [cell.column for cell in line if _CARD_HEADING.fullmatch(heading(cell.text))]
        body = lines[index + 1 :]
        if names and len(cards) == 1 and not _is_wide(body, len(line)):
            body = [other for other in body if _texts(other) != _texts(line)]
            return _grouped(body, names[0], cards[0], values)
    pairs = [line for line in lines if len(line) == 2]
    if pairs and all(len(line) <= 2 for line in lines):
        name, card = pairs[0]
        body = lines[lines.index(pairs[0]) :]
        if sum(line[-1].column == card.column for line in body) > max(FAMILY_SIZES) + 1:
            return _grouped(body, name.column, card.column, values)
    return None


def _texts(line: Sequence[Cell]) -> list[str]:
    return [cell.text for cell in line]


def _is_wide(lines: Sequence[Sequence[Cell]], headings: int) -> bool:
    return any(len(line) > headings and len(line) >= min(FAMILY_SIZES) for line in lines)


def _grouped(
    lines: Sequence[Sequence[Cell]], name_column: int, card_column: int, values: CardValues
) -> list[FamilyCells]:
    groups = defaultdict[str, list[Cell]](list)
    name = ""
    for line in lines:
        by_column = {cell.column: cell for cell in line}
        if len(line) == 1 and line is lines[-1] and not _is_card(line[0], values):
            break  # a note under the table
        if name_column in by_column:  # otherwise a merged cell: the name above holds
            name = by_column[name_column].text
        if card_column in by_column:
            groups[name.casefold()].append(by_column[card_column])
    return [FamilyCells(f"family {quote(name)}", tuple(cells)) for name, cells in groups.items()]


def _grid(lines: Sequence[Sequence[Cell]], values: CardValues) -> list[Sequence[Cell]]:
    """Without titles, headers and notes. A full line of unreadable cards stays, to be named in a fault."""
    kept = [index for index, line in enumerate(lines) if _holds_cards(line, values) and not _counts(line)]
    if not kept:
        return []
    width = max(2, min(len(lines[kept[-1]]), *FAMILY_SIZES))
    headers = list(map(_texts, lines[: kept[0]]))
    body = [line for line in lines[kept[0] :] if _texts(line) not in headers]
    last = max(
        index
        for index, line in enumerate(body)
        if len(line) >= width or _holds_cards(line, values) or all(values.is_in_words(c.text) for c in line)
    )
    return body[: last + 1]


def _is_card(cell: Cell, values: CardValues) -> bool:
    return values.of(cell.text) is not None or looks_like_date(cell.text)


def _in_digits(cells: Sequence[Cell], values: CardValues) -> int:
    return sum(_is_card(cell, values) and not values.is_in_words(cell.text) for cell in cells)


def _mostly_cards(cells: Sequence[Cell], values: CardValues) -> bool:
    """A few words that read as numbers prove nothing: `Moitié` and `Tiers` are also headings."""
    return 2 * sum(_is_card(cell, values) for cell in cells) >= len(cells)


def _holds_cards(line: Sequence[Cell], values: CardValues) -> bool:
    if len(line) == 1:
        return values.of(line[0].text) is not None and not values.is_in_words(line[0].text)
    cards = sum(_is_card(cell, values) for cell in line)
    return _in_digits(line, values) > 1 or (cards > 1 and _mostly_cards(line, values))


def _counts(line: Sequence[Cell]) -> bool:
    """Headings that number the cards: 1, 2, 3…"""
    texts = _texts(line)[-7:]
    return len(texts) == 7 and any(texts == [str(n + i) for i in range(7)] for n in range(1, 5))


def _families(
    kind: str, lines: Mapping[int, Sequence[Cell]], values: CardValues, headings: Mapping[int, str]
) -> list[FamilyCells]:
    """The `lines` (rows or columns) as families, without their names and remarks."""

    def position(cell: Cell) -> int:
        return cell.column if kind == "row" else cell.row

    kept: dict[int, Sequence[Cell]] = {}
    for number, line in lines.items():
        if _holds_cards(line, values) or (kept and len(line) >= min(FAMILY_SIZES)):
            kept[number] = line
    across = defaultdict[int, list[Cell]](list)
    for cell in (cell for line in kept.values() for cell in line):
        across[position(cell)].append(cell)
    with_cards = {
        at for at, cells in across.items() if _in_digits(cells, values) or _mostly_cards(cells, values)
    }
    first = min(with_cards, default=0)

    def cards_in(line: Sequence[Cell]) -> list[Cell]:
        return [cell for cell in line if position(cell) in with_cards]

    def opens_with_card(line: Sequence[Cell]) -> bool:
        worths = [values.of(cell.text) for cell in line]
        return worths[0] in worths[1:] and _in_digits(line[:1], values) > 0

    def is_whole_family(line: Sequence[Cell]) -> bool:
        """As many cells as a family has: those that cannot be read are then faults, not remarks."""
        return len(line) in FAMILY_SIZES and opens_with_card(line)

    def opens_with_name(line: Sequence[Cell]) -> bool:
        cards = cards_in(line)
        if len(cards) - 1 not in FAMILY_SIZES or _CARD_HEADING.fullmatch(headings.get(first, "")):
            return False
        # Beside cards in words, a first cell of the family's value is as likely a card as they are.
        in_doubt = opens_with_card(cards) and values.is_in_words(cards[-1].text)
        return bool(_FAMILY_HEADING.fullmatch(headings.get(first, ""))) or not (
            in_doubt or is_whole_family(line)
        )

    # Where most have one card too many, the first is the family's name, number or value.
    if named := sum(map(opens_with_name, kept.values())) > len(kept) / 2:
        with_cards.discard(first)
    families = []
    for number, line in kept.items():
        cards: Sequence[Cell] = cards_in(line)
        fits_better = len(line) in FAMILY_SIZES and len(cards) not in FAMILY_SIZES
        if not named and (is_whole_family(line) or fits_better):
            cards = line
        if cards:
            families.append(FamilyCells(f"{kind} {number}", tuple(cards)))
    return families


def _agreement(families: Sequence[FamilyCells], values: CardValues) -> int:
    """How many cards repeat their family's commonest value: high only along the true families."""
    tallies = (Counter(values.of(cell.text) for cell in family.cells) for family in families)
    return sum(
        max((n for value, n in tally.items() if value is not None), default=1) - 1 for tally in tallies
    )
