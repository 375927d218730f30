"""Rows of text from a CSV, TSV or workbook, as people and spreadsheets really save them."""

import csv
import io
import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from emptyseat.data.text_files import UNDECODED, open_text
from emptyseat.data.workbooks.reading import (
    MAX_UNPACKED_BYTES,
    MAX_UPLOAD_UNPACKED_BYTES,
    Sheet,
    workbook_sheets,
)
from emptyseat.engine.errors import InputError, LimitError
from emptyseat.engine.yielding import giving_way

MAX_LINE = 1_000_000  # characters
MAX_COLUMNS = 1000  # of a workbook
_HEAD_ROWS = 50
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\x1a"))
_MONTH = (
    r"(?:jan|janv|feb|f[ée]vr?|mar|mars|apr|avr|may|mai|jun|juin|jul|juil"
    r"|aug|ao[uû]t?|sep|sept|oct|nov|d[ée]c)\.?"
)
_DATE = re.compile(
    rf"\d{{1,2}}[-/]{_MONTH}(?:[-/]\d{{2,4}})?|{_MONTH}-\d{{2,4}}"
    r"|(?:\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.](?:19|20)\d\d)(?:[ T][\d:.]+)?",
    re.IGNORECASE,
)

csv.field_size_limit(MAX_LINE)


@dataclass(frozen=True)
class Row:
    number: int  # from 1, as the spreadsheet shows it
    cells: tuple[str, ...]


def read_rows(
    source: Path | bytes,
    name: str | None = None,
    *,
    separator: str | None = None,
    decimal_mark: str = ".",
    is_header: Callable[[Sequence[str]], bool] = lambda cells: False,
    on_other_sheet: Callable[[str], object] = lambda name: None,
) -> Iterator[Row]:
    """The rows that hold anything, with cells trimmed and empty cells at the end dropped.

    The content decides the format, the encoding and the separator; `name` is for messages. Text files are
    streamed. Of a workbook's visible sheets, the first with a row that `is_header` is read or, failing
    that, the first that is more than notes; its numbers get `decimal_mark`. Bytes are an upload, with lower
    limits.
    """
    name = name or (source.name if isinstance(source, Path) else "The file")
    try:
        with source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as stream:
            is_workbook = stream.read(4) in _WORKBOOK_MARKS
            stream.seek(0)
            rows: Iterable[tuple[int, list[str]]] = ()
            if is_workbook:
                largest = MAX_UNPACKED_BYTES if isinstance(source, Path) else MAX_UPLOAD_UNPACKED_BYTES
                sheets = workbook_sheets(stream.read(), name, decimal_mark, largest)
                chosen = _chosen_sheet(sheets, is_header)
                for sheet in sheets:
                    if sheet is chosen:
                        rows = _sheet_rows(sheet, name)
                    else:
                        on_other_sheet(sheet.name)
            else:
                rows = _text_rows(stream, name, separator)
            for number, raw_cells in giving_way(rows):
                cells = [_tidy(cell) for cell in raw_cells]
                while cells and not cells[-1]:
                    cells.pop()
                if cells:
                    yield Row(number, tuple(cells))
    except OSError as error:
        raise InputError("cannot_read", f"Cannot read {name}: {error.strerror}.") from error


def looks_like_date(cell: str) -> bool:
    """Spreadsheets turn a typed `7/4` into `07-avr` or `4-Jul`, and the fraction cannot be got back."""
    return bool(_DATE.fullmatch(cell))


def heading(cell: str) -> str:
    """A header's cell, whatever its case, accents and punctuation: `Réponses_acceptées :`."""
    plain = unicodedata.normalize("NFKD", cell.casefold()).encode("ascii", errors="ignore").decode()
    return " ".join(re.findall("[a-z0-9]+", plain))


def _chosen_sheet(sheets: list[Sheet], is_header: Callable[[Sequence[str]], bool]) -> Sheet | None:
    def head(sheet: Sheet) -> list[list[str]]:
        rows = itertools.islice(itertools.groupby(sheet.cells, lambda cell: cell[0]), _HEAD_ROWS)
        return [[text for _, _, text in cells] for _, cells in rows]

    def has_header(sheet: Sheet) -> bool:
        return any(map(is_header, head(sheet)))

    def is_table(sheet: Sheet) -> bool:
        return sum(len(row) > 1 for row in head(sheet)) > 1

    return next(itertools.chain(filter(has_header, sheets), filter(is_table, sheets), sheets), None)


def _sheet_rows(sheet: Sheet, name: str) -> Iterator[tuple[int, list[str]]]:
    for number, cells in itertools.groupby(sheet.cells, lambda cell: cell[0]):
        texts = {column: text for _, column, text in cells}
        if (last := max(texts)) > MAX_COLUMNS:
            place = f"row {number}, column {last} of its sheet “{sheet.name}”"
            raise LimitError("far_cell", f"{name} has a cell far out, at {place}. Delete that cell.")
        yield number, [texts.get(column, "") for column in range(1, last + 1)]


def _tidy(cell: str) -> str:
    return (
        cell.strip() if cell.isascii() else unicodedata.normalize("NFC", cell.translate(_INVISIBLE)).strip()
    )


def _text_rows(stream: BinaryIO, name: str, separator: str | None) -> Iterator[tuple[int, list[str]]]:
    number = 0
    try:
        lines = _lines(open_text(stream), name)
        head = list(itertools.islice(lines, _HEAD_ROWS))
        if head and (declared := re.fullmatch(r'"?sep=([^\s"]|\t)"?\s*', head[0], re.IGNORECASE)):
            separator, head = separator or declared[1], head[1:]
        delimiter = separator or _separator(head)
        rows = csv.reader(
            itertools.chain(head, lines), delimiter=delimiter, skipinitialspace=True, strict=True
        )
        for number, cells in enumerate(rows, start=1):
            yield number, cells
    except csv.Error as error:
        cause = "a cell opens with a quote and does not end with one"
        raise InputError(
            "not_a_sheet", f'{name}, row {number + 1}: {cause}. Inside quotes, write " as "".'
        ) from error
    except UnicodeError as error:
        raise InputError("not_a_sheet", f"{name} is damaged or cut short.") from error


def _lines(text: io.TextIOWrapper, name: str) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), start=1):
        if len(line) > MAX_LINE:
            raise LimitError("line_too_long", f"{name} has a line of more than {MAX_LINE:,} characters.")
        if "\0" in line:
            cause = "it is not a CSV, TSV or spreadsheet file, or is UTF-16 with no byte-order mark"
            raise InputError("not_a_sheet", f"{name} holds NUL bytes: {cause}.")
        if UNDECODED.search(line):
            raise InputError(
                "not_a_sheet", f"{name} changes its encoding at line {number}. Save it as UTF-8."
            )
        yield "\n" if line.startswith("```") else line.removeprefix("\ufeff")  # a fence, pasted from a chat


def _separator(lines: list[str]) -> str:
    """The one on most lines. Commas lose ties, as they are also in `1,75`."""
    bare = [re.sub(r'"[^"]*"', "x", line) for line in lines]
    used = Counter(mark for line in bare for mark in "\t;,|" if mark in line)
    for mark in "\t;":
        if used[mark] and 2 * used[mark] >= max(used.values()):
            return mark
    return "|" if used["|"] > used[","] else ","
