"""Reads a workbook within limits: a small file can exhaust both memory and time."""

import contextlib
import io
import zipfile
from dataclasses import dataclass

from emptyseat.data.confined import run_confined
from emptyseat.engine.errors import InputError, LimitError

MAX_UNPACKED_BYTES = 200_000_000
MAX_UPLOAD_UNPACKED_BYTES = 10_000_000
_BYTES_AN_ALLOWANCE = 15_000_000  # unpacked: what the helper's usual time and memory are ample for
_BYTES_A_CELL = 10  # beside its text


@dataclass(frozen=True)
class Sheet:
    name: str
    cells: list[tuple[int, int, str]]  # row and column from 1, and the text; in reading order, none empty


def workbook_sheets(content: bytes, name: str, decimal_mark: str, max_unpacked: int) -> list[Sheet]:
    """The sheets that are not hidden and hold anything."""
    unpacked = _unpacked_size(content, name)
    if unpacked <= max_unpacked:
        allowance = 1 + unpacked // _BYTES_AN_ALLOWANCE
        with contextlib.suppress(LimitError):
            return run_confined(name, _read, content, name, decimal_mark, max_unpacked, allowance=allowance)
    raise LimitError("workbook_too_large", f"{name} is too large. Save its sheet as CSV.")


def _unpacked_size(content: bytes, name: str) -> int:
    if not content.startswith(b"PK"):
        return len(content)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return sum(part.file_size for part in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise _not_a_workbook(name) from error


def _not_a_workbook(name: str) -> InputError:
    return InputError("not_a_sheet", f"{name} is damaged, has a password, or is not .xlsx, .xls or .ods.")


def _read(content: bytes, name: str, decimal_mark: str, room: int) -> list[Sheet]:
    from emptyseat.data.workbooks.formats import visible_sheets  # slow, and only the helper needs it

    sheets = []
    try:
        for title, cells in visible_sheets(content, decimal_mark):
            filled = []
            for cell in cells:
                # One stored string can fill any number of cells.
                if (room := room - len(cell[2]) - _BYTES_A_CELL) < 0:
                    raise MemoryError
                if cell[2].strip():
                    filled.append(cell)
            if filled:
                sheets.append(Sheet(title, filled))
    except MemoryError:
        raise
    except Exception as error:  # on a damaged file, the libraries raise nearly anything
        raise _not_a_workbook(name) from error
    return sheets
