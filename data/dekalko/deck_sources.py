"""Finds someone's photos and their names: in a folder, or listed in a sheet."""

import hashlib
import itertools
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePath, PurePosixPath

from emptyseat.data.deck_faults import Fault
from emptyseat.data.dekalko.deck import PhotoCard
from emptyseat.data.dekalko.deck_making import MAX_CARDS, PHOTO_SIZE, make_card
from emptyseat.data.dekalko.photo_names import name_in
from emptyseat.data.images import IMAGE_SUFFIXES, open_image
from emptyseat.data.sheets import Row, heading, read_rows
from emptyseat.engine.errors import InputError, LimitError

SHEET_SUFFIXES = frozenset({".csv", ".ods", ".tsv", ".xls", ".xlsx"})
_HEADINGS = {  # the first that fits decides
    "accepted": r".*\b(accept\w*|answers?|reponses?|synonym\w*|alias\w*)\b.*",
    "en": r"((label|name|nom) )?(en|english|anglais)( label| name)?",
    "fr": r"((label|name|nom) )?(fr|french|francais)( label| name)?",
    "photo": r"(nom d[ue] )?(photo|file|filename|fichier|image|picture|path|chemin)s?( name| file| path)?",
    "label": r"(label|name|nom|word|mot|etiquette|libelle|legende|title|titre)s?",
}


@dataclass(frozen=True)
class NamedPhoto:
    path: Path
    names: dict[str, str]  # by locale; empty where nothing names the photo
    accepted: tuple[str, ...] = ()
    row: int | None = None

    def card(self) -> PhotoCard:
        if not self.names:
            advice = "Rename the file after what it shows, or name it in a sheet."
            raise InputError("unnamed_photo", f"This photo has no name. {advice}")
        card = make_card("", open_image(self.path, fit=2 * PHOTO_SIZE), self.names, self.accepted)
        return replace(card, id=hashlib.sha256(card.photo).hexdigest()[:20])

    def fault(self, error: InputError) -> Fault:
        place = f"Row {self.row}, {self.path.name!r}" if self.row else repr(self.path.name)
        return Fault(error.code, f"{place}: {error}", self.row)


def lists_photos(sheet: Path) -> bool:
    return any(_photo_column(row) is not None or "photo" in _columns(row) for row in _head(sheet))


def photos_in(source: Path, locale: str) -> list[NamedPhoto]:
    """A folder's photos are named by its sheet, if it has one, and otherwise by their own file names."""
    if source.is_dir():
        sheets = [
            path for path in sorted(source.iterdir()) if _is(path, SHEET_SUFFIXES) and lists_photos(path)
        ]
        listed = [photo for sheet in sheets for photo in _listed(sheet, locale)]
        paths = {photo.path.resolve() for photo in listed}
        others = (path for path in _pictures(source) if path.resolve() not in paths)
        found = itertools.chain(
            listed, (NamedPhoto(path, _own_name(path, source, locale)) for path in others)
        )
    else:
        found = itertools.chain(_listed(source, locale))
    photos = list(itertools.islice(found, MAX_CARDS + 1))
    if not photos:
        raise InputError("no_photos", f"{source} has no photos.")
    if len(photos) > MAX_CARDS:
        raise LimitError("too_many_cards", f"A deck has at most {MAX_CARDS} cards, and {source} has more.")
    return photos


def _is(path: Path, suffixes: frozenset[str]) -> bool:
    return path.suffix.lower() in suffixes and not path.name.startswith((".", "~$")) and path.is_file()


def _pictures(folder: Path) -> list[Path]:
    return [
        path
        for path in sorted(folder.rglob("*"))
        if _is(path, IMAGE_SUFFIXES)
        and not any(part.startswith((".", "__MACOSX", "@eaDir")) for part in path.relative_to(folder).parts)
    ]


def _own_name(path: Path, folder: Path, locale: str) -> dict[str, str]:
    """`cat/IMG_0042.jpg` is a cat."""
    name = name_in(path.name)
    if name is None and path.parent != folder and folder in path.parents:
        name = name_in(path.parent.name)
    return {locale: name} if name else {}


def _head(sheet: Path) -> list[Row]:
    return list(itertools.islice(read_rows(sheet), 20))


def _columns(row: Row) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, cell in enumerate(row.cells if _photo_column(row) is None else ()):
        if role := next(
            (role for role, names in _HEADINGS.items() if re.fullmatch(names, heading(cell))), None
        ):
            columns.setdefault(role, index)
    return columns


def _photo_column(row: Row) -> int | None:
    suffixes = tuple(IMAGE_SUFFIXES)
    return next((index for index, cell in enumerate(row.cells) if cell.lower().endswith(suffixes)), None)


def _layout(head: Sequence[Row]) -> tuple[dict[str, int], Row | None]:
    """The columns by role, and the header. With no header: the photo, then its name, then other answers."""
    first = next((row for row in head if _photo_column(row) is not None), None)
    above = [row for row in head if first is None or row.number < first.number]
    header = max(above, key=lambda row: len(_columns(row)), default=None)
    columns = _columns(header) if header else {}
    if first and (photo := _photo_column(first)) is not None:
        columns["photo"] = photo
        if not columns.keys() & {"label", "en", "fr"}:
            free = (i for i in itertools.count() if i not in columns.values())
            columns["label"] = next(i for i in free if i >= len(first.cells) or not first.cells[i].isdigit())
            if not header:
                columns["accepted"] = next(free)
        return columns, above[-1] if above and not (header and _columns(header)) else header
    return columns, header


def _listed(sheet: Path, locale: str) -> Iterator[NamedPhoto]:
    columns, header = _layout(_head(sheet))
    if "photo" not in columns:
        raise InputError(
            "no_photo_column", f"{sheet.name} needs a column `photo` with each photo's file name."
        )
    files = _Files(sheet.parent)
    for row in read_rows(sheet):
        if header and (row.number <= header.number or row.cells == header.cells):
            continue
        cell = {role: row.cells[index] for role, index in columns.items() if index < len(row.cells)}
        path = files.find(cell.get("photo", ""))
        if len(row.cells) == 1 and _photo_column(row) is None and not _is_file(path):
            continue  # a note
        names = {locale: cell.get("label", "")} | {key: cell[key] for key in ("en", "fr") if cell.get(key)}
        names = {key: name for key, name in names.items() if name} or _own_name(path, sheet.parent, locale)
        yield NamedPhoto(path, names, tuple(re.split("[|,;\n]", cell.get("accepted", ""))), row.number)


class _Files:
    """Finds a file as Windows and macOS would: in any case, with either slash, or by its name alone."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._nearby: list[Path] | None = None

    def find(self, written: str) -> Path:
        relative = PurePosixPath(written.replace("\\", "/") or "(no file name)")
        exact = self._folder / relative
        if _is_file(exact):
            return exact
        if self._nearby is None:
            self._nearby = _pictures(self._folder)
        for ending in (_folded(relative), _folded(relative.name)):
            fitting = [
                path
                for path in self._nearby
                if _folded(path).endswith(ending) or _folded(path.with_suffix("")).endswith(ending)
            ]
            if len(fitting) == 1:
                return fitting[0]
        return exact


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # such as a note too long to be a file's name
        return False


def _folded(path: PurePath | str) -> str:
    return "/" + unicodedata.normalize("NFC", PurePath(path).as_posix()).casefold()
