"""Reads a workbook in its own process, with caps on memory and time: a small file can exhaust both."""

import contextlib
import io
import json
import os
import subprocess
import sys
import zipfile
from dataclasses import dataclass

from emptyseat.engine.errors import InputError, LimitError

MAX_UNPACKED_BYTES = 200_000_000
MAX_UPLOAD_UNPACKED_BYTES = 10_000_000
_LEAST_MEMORY = 250_000_000
_MEMORY_AN_UNPACKED_BYTE = 10
_LEAST_SECONDS = 20
_UNPACKED_BYTES_A_SECOND = 300_000
_NOT_A_WORKBOOK, _TOO_LARGE = 3, 4  # the child's exit codes
_BYTES_A_CELL = 10  # beside its text


@dataclass(frozen=True)
class Sheet:
    name: str
    cells: list[tuple[int, int, str]]  # row and column from 1, and the text; in reading order, none empty


def workbook_sheets(content: bytes, name: str, decimal_mark: str, max_unpacked: int) -> list[Sheet]:
    """The sheets that are not hidden and hold anything."""
    unpacked = _unpacked_size(content, name)
    if unpacked <= max_unpacked:
        memory = _LEAST_MEMORY + _MEMORY_AN_UNPACKED_BYTE * unpacked
        command = [
            sys.executable,
            "-P",
            "-m",
            __name__,
            str(ord(decimal_mark)),
            str(memory),
            str(max_unpacked),
        ]
        seconds = _LEAST_SECONDS + unpacked / _UNPACKED_BYTES_A_SECOND
        # openpyxl imports numpy, which would set memory aside for each core.
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        with contextlib.suppress(subprocess.TimeoutExpired):
            child = subprocess.run(
                command, input=content, capture_output=True, timeout=seconds, env=environment
            )
            if child.returncode == _NOT_A_WORKBOOK:
                raise _not_a_workbook(name)
            if child.returncode == 0:
                return [Sheet(*sheet) for sheet in json.loads(child.stdout)]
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


def _read_as_child(decimal_mark: str, memory: int, room: int) -> int:
    from emptyseat.data.workbooks.formats import visible_sheets

    with contextlib.suppress(ImportError, ValueError, OSError):  # Windows and macOS have no such cap
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    sheets = []
    try:
        for name, cells in visible_sheets(sys.stdin.buffer.read(), decimal_mark):
            filled = []
            for cell in cells:
                # One stored string can fill any number of cells.
                if (room := room - len(cell[2]) - _BYTES_A_CELL) < 0:
                    return _TOO_LARGE
                if cell[2].strip():
                    filled.append(cell)
            if filled:
                sheets.append((name, filled))
    except MemoryError:
        return _TOO_LARGE
    except Exception:  # on a damaged file, the libraries raise nearly anything
        return _NOT_A_WORKBOOK
    json.dump(sheets, sys.stdout)
    return 0


if __name__ == "__main__":
    sys.exit(_read_as_child(chr(int(sys.argv[1])), int(sys.argv[2]), int(sys.argv[3])))
