"""Labels as people give them on the command line: with commas between them, or in a file."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from emptyseat.data.dekalko.drawing_sets import clean_label
from emptyseat.data.sheets import Row, heading, read_rows
from emptyseat.engine.errors import InputError

_LIST_SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".xls", ".ods")
_PATH = re.compile(r"[^,]*([/\\][^,]*|\.[A-Za-z]{2,5})")
_HEADING = re.compile(
    r"((class|category|label) )?(labels?|names?)|class(es?)?|categor(y|ies?)|words?"
    r"|noms?|mots?|etiquettes?|libelles?|(label )?(en|english|anglais|fr|french|francais)"
)
_ROWS_ABOVE_HEADER = 10


def read_labels(*given: str) -> list[str]:
    """Each of `given` is a file, or labels with commas between them."""
    labels = []
    for part in given:
        # `Path.is_file` raises on a list too long for a file's name.
        if os.path.isfile(part):  # noqa: PTH113
            names = _in_file(Path(part))
        elif _PATH.fullmatch(part) or any(map(is_list_file, part.split(","))):
            advice = "" if is_list_file(part) or "," in part else " If it is a label, put a comma after it."
            raise InputError("bad_labels", f"There is no file of labels {part}.{advice}")
        else:
            names = part.split(",")
        if not any(name.strip() for name in names):
            raise InputError("bad_labels", f'"{part}" holds no label.')
        labels += [clean_label(name) for name in names if name.strip()]
    return labels


def is_list_file(name: str) -> bool:
    return name.strip().lower().endswith(_LIST_SUFFIXES)


def _in_file(path: Path) -> list[str]:
    """A label a line, or a column of a table, or all on one line."""
    rows = _without_comments(read_rows(path))
    header = _header(rows)
    body = [row for row in rows if not header or (row.number > header.number and row.cells != header.cells)]
    if header and len(header.cells) > 1:
        column = next(index for index, cell in enumerate(header.cells) if _is_heading(cell))
        return [row.cells[column] for row in body if column < len(row.cells)]
    if len(body) == 1:
        return list(body[0].cells)
    widths = {len(row.cells) for row in body}
    if widths != {1} and (len(widths) > 1 or header or path.suffix.lower() == ".txt"):
        # Not a table: the commas belong to the labels, as in `tench, a fish`.
        lines = _without_comments(read_rows(path, separator="\t"))
        numbers = {row.number for row in body}
        body = [line for line in lines if line.number in numbers]
    return [next((cell for cell in row.cells if cell and not cell.isdigit()), row.cells[-1]) for row in body]


def _without_comments(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if not row.cells[0].startswith("# ")]


def _is_heading(cell: str) -> bool:
    return bool(_HEADING.fullmatch(heading(cell)))


def _header(rows: Sequence[Row]) -> Row | None:
    """Further down, `word` may be a label: it is a header only where a title ends above it."""
    if len(rows) == 1 and len(rows[0].cells) > 1:
        return None
    for above, row in zip([None, *rows], rows[:_ROWS_ABOVE_HEADER], strict=False):
        follows_title = above is None or above.number < row.number - 1 or len(above.cells) < len(row.cells)
        if follows_title and any(map(_is_heading, row.cells)):
            return row
    return None
