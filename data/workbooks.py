"""Excel and OpenDocument workbooks as rows of text.

Each is read in a process of its own, under a memory cap. The library makes room for every cell up to the
farthest one, and aborts if it cannot: one stray character in a far corner would otherwise end the server.
"""

import contextlib
import datetime
import io
import json
import subprocess
import sys
import zipfile
from decimal import Decimal

from emptyseat.engine.errors import InputError, LimitError

Sheet = list[list[str]]

MAX_UNPACKED_BYTES = 200_000_000
MAX_UPLOAD_UNPACKED_BYTES = 10_000_000
_LEAST_MEMORY = 250_000_000
_MEMORY_AN_UNPACKED_BYTE = 10
_LEAST_SECONDS = 60
_UNPACKED_BYTES_A_SECOND = 1_000_000
_NOT_A_WORKBOOK, _TOO_MUCH_TEXT = 3, 4  # the child's exit codes


def workbook_sheets(content: bytes, name: str, decimal_mark: str, max_unpacked: int) -> list[Sheet]:
    """The sheets that hold anything."""
    unpacked = _unpacked_size(content, name)
    if unpacked <= max_unpacked:
        memory = _LEAST_MEMORY + _MEMORY_AN_UNPACKED_BYTE * unpacked
        command = [sys.executable, "-P", "-m", __name__, decimal_mark, str(memory), str(max_unpacked)]
        seconds = _LEAST_SECONDS + unpacked / _UNPACKED_BYTES_A_SECOND
        with contextlib.suppress(subprocess.TimeoutExpired):
            child = subprocess.run(command, input=content, capture_output=True, timeout=seconds)
            if child.returncode == _NOT_A_WORKBOOK:
                raise _not_a_workbook(name)
            if child.returncode == 0:
                sheets: list[Sheet] = json.loads(child.stdout)
                return sheets
    raise LimitError("workbook_too_large", f"{name} is too large, or has cells far out. Save it as CSV.")


def _unpacked_size(content: bytes, name: str) -> int:
    if not content.startswith(b"PK"):
        return len(content)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return sum(part.file_size for part in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise _not_a_workbook(name) from error


def _not_a_workbook(name: str) -> InputError:
    return InputError("not_a_sheet", f"{name} is damaged, or is not a workbook.")


def _shown(cell: object, decimal_mark: str) -> str:
    """Numbers keep the 15 digits that a spreadsheet does."""
    if isinstance(cell, float):
        return format(Decimal(f"{cell:.15g}"), "f").replace(".", decimal_mark)
    if isinstance(cell, datetime.date):
        return cell.isoformat()
    return str(cell)


def _read_as_child(decimal_mark: str, memory: int, longest_text: int) -> int:
    from python_calamine import CalamineError, CalamineWorkbook

    with contextlib.suppress(ImportError, ValueError, OSError):  # Windows and macOS have no such cap
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        sheets = [
            [[_shown(cell, decimal_mark) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
            for sheet in map(workbook.get_sheet_by_name, workbook.sheet_names)
            if sheet.height
        ]
    except CalamineError:
        return _NOT_A_WORKBOOK
    text = json.dumps(sheets)
    if len(text) > longest_text:  # one stored string can fill any number of cells
        return _TOO_MUCH_TEXT
    sys.stdout.write(text)
    return 0


if __name__ == "__main__":
    sys.exit(_read_as_child(sys.argv[1], int(sys.argv[2]), int(sys.argv[3])))
