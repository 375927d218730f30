"""Rows of text from a CSV, TSV or workbook, as people and spreadsheets really save them."""

import codecs
import csv
import io
import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from emptyseat.data.workbooks import MAX_UNPACKED_BYTES, MAX_UPLOAD_UNPACKED_BYTES, Sheet, workbook_sheets
from emptyseat.engine.errors import InputError, LimitError

MAX_LINE = 1_000_000  # characters
_SAMPLE_BYTES = 1 << 16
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
    columns: Collection[str] = (),
) -> Iterator[Row]:
    """The rows that hold anything, with cells trimmed and empty cells at the end dropped.

    The content decides the format, the encoding and the separator; `name` is for messages. Text files are
    streamed. Of a workbook, the first sheet with all of `columns` in a header is read or, failing that, the
    first that is more than notes; its numbers get `decimal_mark`. Bytes are an upload, with lower limits.
    """
    name = name or (source.name if isinstance(source, Path) else "The file")
    try:
        with source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as stream:
            sample = stream.read(_SAMPLE_BYTES)
            stream.seek(0)
            rows: Iterable[list[str]]
            if sample.startswith(_WORKBOOK_MARKS):
                largest = MAX_UNPACKED_BYTES if isinstance(source, Path) else MAX_UPLOAD_UNPACKED_BYTES
                rows = _chosen_sheet(workbook_sheets(stream.read(), name, decimal_mark, largest), columns)
            else:
                rows = _text_rows(stream, sample, name, separator)
            for number, raw_cells in enumerate(rows, start=1):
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


def _chosen_sheet(sheets: list[Sheet], columns: Collection[str]) -> Sheet:
    def has_header(sheet: Sheet) -> bool:
        return bool(columns) and any({*map(heading, row)} >= {*columns} for row in sheet[:_HEAD_ROWS])

    def is_table(sheet: Sheet) -> bool:
        return sum(sum(map(bool, row)) > 1 for row in sheet[:_HEAD_ROWS]) > 1

    return next(itertools.chain(filter(has_header, sheets), filter(is_table, sheets), sheets), [])


def _tidy(cell: str) -> str:
    return (
        cell.strip() if cell.isascii() else unicodedata.normalize("NFC", cell.translate(_INVISIBLE)).strip()
    )


def _text_rows(stream: BinaryIO, sample: bytes, name: str, separator: str | None) -> Iterator[list[str]]:
    lines = _lines(io.TextIOWrapper(stream, _encoding(sample), errors=_WINDOWS_FALLBACK), name)
    head = list(itertools.islice(lines, _HEAD_ROWS))
    if head and (declared := re.fullmatch(r'"?sep=(.)"?\s*', head[0], re.IGNORECASE | re.DOTALL)):
        separator, head = separator or declared[1], head[1:]
    separator = separator or _separator(head)
    lines = itertools.chain(head, lines)
    for line in lines:
        if '"' not in line:
            yield line.rstrip("\n").split(separator)
            continue
        # A quote that never closes is part of its cell, and must not swallow the rows below.
        cells, record = _quoted_cells(line, separator), [line]
        while cells is None and len(record) < 20 and (more := next(lines, "")):
            record.append(more)
            cells = _quoted_cells("".join(record), separator)
        # Many TSV files have no quoting: there, two stray quotes must not join the cells between them.
        if cells is not None and not (len(record) > 1 and separator == "\t" and "\t" in "".join(cells)):
            yield cells
        else:
            yield from (_quoted_cells(part, separator) or part.split(separator) for part in record)


def _lines(text: io.TextIOWrapper, name: str) -> Iterator[str]:
    while line := text.readline(MAX_LINE + 1):
        if len(line) > MAX_LINE:
            raise LimitError("line_too_long", f"{name} has a line of more than {MAX_LINE:,} characters.")
        if "\0" in line:
            raise InputError(
                "not_a_sheet", f"{name} holds NUL bytes: it is not a CSV, TSV or spreadsheet file."
            )
        yield line


def _quoted_cells(record: str, separator: str) -> list[str] | None:
    record = re.sub(f'" +(?={re.escape(separator)}|$)', '"', record)
    try:
        (cells,) = csv.reader(io.StringIO(record), delimiter=separator, skipinitialspace=True, strict=True)
    except (csv.Error, ValueError):
        return None
    return cells


def _separator(lines: list[str]) -> str:
    """The one on most lines. Commas lose ties, as they are also in `1,75`."""
    bare = [re.sub(r'"[^"]*"', "x", line) for line in lines]
    used = Counter(mark for line in bare for mark in "\t;,|" if mark in line)
    for mark in "\t;":
        if used[mark] and 2 * used[mark] >= max(used.values()):
            return mark
    return "|" if used["|"] > used[","] else ","


def _encoding(sample: bytes) -> str:
    if sample.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    for start, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if sample[start::2].count(0) > len(sample) / 4:
            return encoding
    try:
        codecs.getincrementaldecoder("utf-8")().decode(sample)
    except UnicodeDecodeError:
        # Excel for Mac writes é, è and à with bytes that French and English Windows text never has.
        if sum(map(sample.count, b"\x8e\x8f\x88\x90\x8d")) > sum(map(sample.count, b"\xe9\xe8\xe0\xd7")):
            return "mac-roman"
    return "utf-8-sig"


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    """What is not UTF-8 is Windows-1252. Deciding byte by byte lets a file of any size be streamed."""
    assert isinstance(error, UnicodeDecodeError)
    return bytes(error.object[error.start : error.end]).decode("cp1252", errors="replace"), error.end


_WINDOWS_FALLBACK = "emptyseat.windows"
codecs.register_error(_WINDOWS_FALLBACK, _as_windows_text)
