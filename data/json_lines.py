"""Streams the rows of a JSON Lines file, gzipped or not, however an editor or a shell saved it."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, cast

from emptyseat.data.bad_rows import BadRow, OnBadRow
from emptyseat.data.text_files import UNDECODED, open_text
from emptyseat.engine.errors import InputError

MAX_ROW_CHARACTERS = 4_000_000
DAMAGED_STREAM = (EOFError, zlib.error, gzip.BadGzipFile, UnicodeError)

_CHUNK = 1 << 14
_ARRAY_START = re.compile(r"\ufeff?\s*\[\s*[{\]]")


def open_unzipped(path: Path) -> BinaryIO:
    """The content decides, not the name: browsers unzip a download and keep its `.gz`."""
    try:
        with path.open("rb") as file:
            zipped = file.read(2) == b"\x1f\x8b"
        return cast(BinaryIO, gzip.open(path)) if zipped else path.open("rb")
    except OSError as error:
        raise InputError("cannot_read", f"Cannot read {path}: {error.strerror}.") from error


def plain_suffix(path: Path) -> str:
    """`.ndjson` for both `cat.ndjson` and `cat.NDJSON.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def json_lines(path: Path, prefix: str, on_bad_row: OnBadRow) -> Iterator[tuple[int, str]]:
    """The text of each row, with its line number, or its place if the file is one JSON array."""
    number = 0
    with open_unzipped(path) as file:
        try:
            text = open_text(file)
            is_array = _ARRAY_START.match(text.read(200))
            text.seek(0)
            for number, row in enumerate(_array_items(text) if is_array else _lines(text), 1):
                if row is None:
                    on_bad_row(
                        BadRow(f"{prefix}row {number}", f"It is over {MAX_ROW_CHARACTERS:,} characters.")
                    )
                elif not row.isascii() and UNDECODED.search(row):
                    on_bad_row(
                        BadRow(f"{prefix}row {number}", "Its encoding is not that of the file's start.")
                    )
                elif row and not row.startswith(("#", "//", "```")):
                    yield number, row
        except (*DAMAGED_STREAM, ValueError, RecursionError):
            reason = "The file is damaged or cut short here, and the rest of it is lost."
            on_bad_row(BadRow(f"{prefix}row {number + 1}", reason))


def _lines(text: io.TextIOWrapper) -> Iterator[str | None]:
    """None stands for a line that is too long."""
    while line := text.readline(MAX_ROW_CHARACTERS):
        if len(line) < MAX_ROW_CHARACTERS or line.endswith("\n"):
            yield line.strip().strip("\ufeff\x1a,")
            continue
        while line and not line.endswith("\n"):
            line = text.readline(MAX_ROW_CHARACTERS)
        yield None


def _array_items(text: io.TextIOWrapper) -> Iterator[str]:
    decoder = json.JSONDecoder(parse_int=str)
    waiting = text.read(_CHUNK).partition("[")[2]
    while not (waiting := waiting.lstrip(", \t\n")).startswith("]"):
        try:
            end = decoder.raw_decode(waiting)[1]
        except ValueError:
            more = text.read(max(_CHUNK, len(waiting)))
            if not more or len(waiting) > MAX_ROW_CHARACTERS:
                raise
            waiting += more
        else:
            yield waiting[:end]
            waiting = waiting[end:]
    if (waiting[1:] + text.read(_CHUNK)).strip(" \t\n\x1a"):
        raise ValueError("text after the array")
