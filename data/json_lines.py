"""Streams the lines of a JSON Lines file, gzipped or not, however an editor or a shell saved it."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, cast

from emptyseat.data.bad_rows import BadRow, OnBadRow
from emptyseat.engine.errors import InputError

MAX_LINE_CHARACTERS = 4_000_000
DAMAGED_STREAM = (EOFError, zlib.error, gzip.BadGzipFile, UnicodeError)

# UTF-32 comes first: its mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (b"{\0", "utf-16-le"),
    (b"\0{", "utf-16-be"),
)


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


def json_lines(path: Path, name: str, on_bad_row: OnBadRow) -> Iterator[tuple[int, str]]:
    """Each line that holds something, with its number."""
    number = 0
    with open_unzipped(path) as file:
        try:
            text = _as_text(file)
            while line := text.readline(MAX_LINE_CHARACTERS):
                number += 1
                if len(line) == MAX_LINE_CHARACTERS and not line.endswith("\n"):
                    _skip_rest_of_line(text)
                    reason = f"The line is longer than {MAX_LINE_CHARACTERS:,} characters."
                    on_bad_row(BadRow(f"{name} line {number}", reason))
                elif line := line.strip().strip("\ufeff\x1a"):
                    yield number, line if line.isascii() else _mend_windows_bytes(line)
        except DAMAGED_STREAM:
            reason = "The file is damaged or cut short here, and the rest of it is lost."
            on_bad_row(BadRow(f"{name} line {number + 1}", reason))


def _as_text(file: BinaryIO) -> io.TextIOWrapper:
    start = file.read(4)
    file.seek(0)
    encoding = next((encoding for mark, encoding in _MARKS if start.startswith(mark)), "utf-8")
    return io.TextIOWrapper(file, encoding, errors="surrogateescape" if encoding == "utf-8" else "replace")


def _skip_rest_of_line(text: io.TextIOWrapper) -> None:
    while (part := text.readline(MAX_LINE_CHARACTERS)) and not part.endswith("\n"):
        pass


def _mend_windows_bytes(line: str) -> str:
    try:
        line.encode()
    except UnicodeEncodeError:
        return line.encode(errors="surrogateescape").decode("cp1252", errors="replace")
    return line
