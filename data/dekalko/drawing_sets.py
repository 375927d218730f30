"""Reads labelled drawings from a file or a folder, one at a time, in the layouts that public sets have."""

import glob
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path

from PIL import Image

from emptyseat.data.bad_rows import BadRow, OnBadRow
from emptyseat.data.dekalko.drawing_formats import (
    PICTURE_SUFFIXES,
    Layout,
    bitmap_picture,
    bitmap_rows,
    open_picture,
    parse_stroke_row,
)
from emptyseat.data.json_lines import json_lines, plain_suffix
from emptyseat.data.text_files import UNDECODED, decode
from emptyseat.engine.errors import InputError

MAX_LABEL_CHARACTERS = 100

_STROKE_SUFFIXES = {".ndjson", ".jsonl"}
_SET_SUFFIXES = _STROKE_SUFFIXES | {".npy"}
_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx"}
_NOTE_SUFFIXES = {".txt", ".md"}
_DOWNLOAD_PREFIX = re.compile(r"^full[_-](numpy_bitmap|simplified|raw)[_-]")
_FORMATS = "Give .ndjson or .npy files, or a folder with one folder of PNG, JPEG or SVG files a label."


@dataclass(frozen=True, slots=True)
class Sample:
    label: str
    drawing: Layout | Image.Image
    where: str


@dataclass(frozen=True, slots=True)
class Entry:
    """A drawing that is listed but not decoded yet, so that counting and sampling a set cost little."""

    label: str
    load: Callable[[], Layout | Image.Image]
    where: str
    clusters: Mapping[str, str] = field(
        default_factory=dict
    )  # its `photo` and `hand`, where the row has them


def read_drawings(path: Path, on_bad_row: OnBadRow) -> Iterator[Sample]:
    """Every drawing of a file or a folder. Each one that cannot be read goes to `on_bad_row`."""
    for entry in list_drawings(path, on_bad_row):
        try:
            drawing = entry.load()
        except InputError as error:
            on_bad_row(BadRow(entry.where, error.message))
        else:
            yield Sample(entry.label, drawing, entry.where)


def list_drawings(path: Path, on_bad_row: OnBadRow) -> Iterator[Entry]:
    for file, name in files_of(path):
        suffix = plain_suffix(file)
        try:
            if suffix == ".npy":
                yield from _bitmaps(file, name)
            elif suffix in _STROKE_SUFFIXES or (file == path and suffix in {".json", ".txt", ""}):
                yield from _stroke_rows(file, name, on_bad_row)
            elif suffix in PICTURE_SUFFIXES and "/" in name:
                yield Entry(clean_label(file.parent.name), partial(open_picture, file), name)
            elif suffix in PICTURE_SUFFIXES:
                raise InputError("no_label", "This picture has no label. Put it in a folder named after one.")
            elif suffix in {".npz", ".pkl", ".pickle"}:
                raise InputError("pickle", f"Such files hold pickles, which are never loaded. {_FORMATS}")
            else:
                raise InputError("unknown_format", f"This is not a known kind of file. {_FORMATS}")
        except InputError as error:
            on_bad_row(BadRow(name, error.message))


def files_of(path: Path) -> Iterator[tuple[Path, str]]:
    """A set's files in a fixed order, each with its name inside the set.

    `train` also stands for `train.ndjson.gz`, or for the shards `train-0.ndjson.gz`, `train-1.ndjson.gz`...
    """
    if path.is_dir():
        yield from _walk(path, "", frozenset())
    elif path.is_file():
        yield path, _readable(path.name)
    elif path.exists():
        raise InputError("cannot_read", f"{path} is not a plain file or a folder. Save it to a file first.")
    else:
        shard = re.compile(re.escape(path.name) + r"(-\d+)?\.")
        nearby = sorted(path.parent.glob(glob.escape(path.name) + "*"))
        shards = [file for file in nearby if shard.match(file.name) and plain_suffix(file) in _SET_SUFFIXES]
        if not shards:
            raise InputError("not_found", f"There is no file or folder {path}.")
        yield from ((file, _readable(file.name)) for file in shards)


@lru_cache(maxsize=4096)
def clean_label(text: str) -> str:
    label = " ".join(_readable(text).replace("_", " ").replace("’", "'").split())
    label = "".join(c for c in unicodedata.normalize("NFC", label) if unicodedata.category(c) != "Cf")
    if not label:
        raise InputError("no_label", "The label is empty.")
    if len(label) > MAX_LABEL_CHARACTERS:
        raise InputError("long_label", f"The label is longer than {MAX_LABEL_CHARACTERS} characters.")
    return label


def _readable(name: str) -> str:
    """Names from an archive made on Windows may not be UTF-8."""
    return decode(name.encode(errors="surrogateescape")) if UNDECODED.search(name) else name


def _walk(folder: Path, prefix: str, above: frozenset[Path]) -> Iterator[tuple[Path, str]]:
    if folder.resolve() in above:  # a link that leads back up
        return
    try:
        names = sorted(child.name for child in folder.iterdir())
    except OSError as error:
        raise InputError("cannot_read", f"Cannot read {folder}: {error.strerror}.") from error
    for name in names:
        child = folder / name
        if name.startswith(".") or name.lower() in _SYSTEM_FILES:
            continue
        if child.is_dir():
            yield from _walk(child, f"{prefix}{_readable(name)}/", above | {folder.resolve()})
        elif child.suffix.lower() not in _NOTE_SUFFIXES:
            yield child, prefix + _readable(name)


def _label_in_name(file: Path) -> str:
    stem = Path(re.sub(r"(?i)\.gz$", "", file.name)).stem
    return clean_label(_DOWNLOAD_PREFIX.sub("", stem))


def _stroke_rows(file: Path, name: str, on_bad_row: OnBadRow) -> Iterator[Entry]:
    for number, line in json_lines(file, f"{name} ", on_bad_row):
        where = f"{name} row {number}"
        try:
            word, strokes, clusters = parse_stroke_row(line)
            label = clean_label(word)
        except InputError as error:
            on_bad_row(BadRow(where, error.message))
        else:
            yield Entry(label, strokes.copy, where, clusters)


def _bitmaps(file: Path, name: str) -> Iterator[Entry]:
    label = _label_in_name(file)
    for index, pixels in enumerate(bitmap_rows(file)):
        yield Entry(label, partial(bitmap_picture, pixels), f"{name}[{index}]")
