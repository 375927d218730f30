"""Decodes one drawing: a row of Quick, Draw! strokes, a bitmap of a `.npy` file, or a picture file."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray
from PIL import Image
from pydantic import AliasChoices, BaseModel, Field, FiniteFloat, ValidationError

from emptyseat.data.confined import run_confined
from emptyseat.data.dekalko.svg_drawings import svg_as_png
from emptyseat.data.images import IMAGE_SUFFIXES, open_image
from emptyseat.data.json_lines import DAMAGED_STREAM, open_unzipped, plain_suffix
from emptyseat.engine.errors import InputError, LimitError
from emptyseat.engine.versions import check_json_version

Layout = list[list[list[float]]]
"""Strokes as Quick, Draw! writes them: `[[xs, ys], ...]`."""

ROW_VERSION = 1
SVG_SUFFIXES = {".svg", ".svgz"}
PICTURE_SUFFIXES = IMAGE_SUFFIXES | SVG_SUFFIXES
MAX_BITMAP_SIDE = 4096
MAX_SVG_BYTES = 5_000_000
# A larger picture is shrunk first: this still keeps a one-pixel line of a phone's screenshot.
LARGEST_DRAWING = 2048


class _StrokeRow(BaseModel):
    word: str = Field(validation_alias=AliasChoices("word", "label"))
    drawing: list[list[list[FiniteFloat]]] = Field(validation_alias=AliasChoices("drawing", "strokes"))
    photo: object = None
    hand: object = None


def parse_stroke_row(line: str) -> tuple[str, Layout, dict[str, str]]:
    """The label, the strokes, and any names of the photo and the hand. Times are left out."""
    if '"version"' in line:
        check_json_version("The row", line, ROW_VERSION)
    try:
        row = _StrokeRow.model_validate_json(line)
    except ValidationError as error:
        raise InputError("bad_row", _first_fault(error)) from error
    strokes = row.drawing
    for number, stroke in enumerate(strokes, 1):
        if len(stroke) not in (2, 3) or len(stroke[0]) != len(stroke[1]):
            raise InputError("bad_row", f"Stroke {number} is not [xs, ys] with as many xs as ys.")
        del stroke[2:]
    if not any(xs for xs, _ in strokes):
        raise InputError("bad_row", "The drawing has no strokes.")
    named = {"photo": row.photo, "hand": row.hand}
    return (
        row.word,
        strokes,
        {way: str(name) for way, name in named.items() if type(name) in (str, int) and name != ""},
    )


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    if not fault["loc"]:
        return 'The row is not one JSON object, such as {"word": "cat", "drawing": [[xs, ys], ...]}.'
    field, *indices = fault["loc"]
    if fault["type"] == "missing":
        return f'The row has no "{field}".'
    return f"{field}{''.join(f'[{index}]' for index in indices)}: {fault['msg']}."


def bitmap_rows(path: Path) -> Iterator[NDArray[Any]]:
    """Each bitmap of an array of shape (n, side²) or (n, height, width), without loading the array."""
    with open_unzipped(path) as file:
        count, shape, dtype = _bitmap_header(file)
        size = math.prod(shape) * dtype.itemsize
        for index in range(count):
            try:
                content = file.read(size)
            except DAMAGED_STREAM:
                content = b""
            if len(content) < size:
                raise InputError("cut_short", f"The file ends after {index:,} of its {count:,} bitmaps.")
            yield np.frombuffer(content, dtype).reshape(shape)


def _bitmap_header(file: BinaryIO) -> tuple[int, tuple[int, int], np.dtype[Any]]:
    try:
        read_header = (
            npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
        )
        shape, by_column, dtype = read_header(file)
    except (ValueError, *DAMAGED_STREAM) as error:
        raise InputError("bad_bitmaps", "This is not a NumPy array file.") from error
    if dtype.hasobject:
        raise InputError("pickle", "The array holds pickled objects, which are never loaded.")
    if by_column:
        raise InputError("bad_bitmaps", "The array is in Fortran order. Save numpy.ascontiguousarray of it.")
    sides = [side for side in shape[1:] if side != 1]
    if len(sides) == 1 and math.isqrt(sides[0]) ** 2 == sides[0]:
        sides = [math.isqrt(sides[0])] * 2
    if dtype.kind not in "buif" or len(sides) != 2 or min(sides) < 8:
        message = (
            f"The array is {dtype} of shape {shape}, not bitmaps of shape (n, 784) or (n, height, width)."
        )
        raise InputError("bad_bitmaps", message)
    if max(sides) > MAX_BITMAP_SIDE:
        raise LimitError("large_bitmaps", f"The bitmaps are over {MAX_BITMAP_SIDE} pixels a side.")
    return shape[0], (sides[0], sides[1]), dtype


def bitmap_picture(pixels: NDArray[Any]) -> Image.Image:
    """Dark ink on white, whatever the array's range and whichever of the two is its background."""
    values = pixels.astype(np.float32)
    if not np.isfinite(values).all():
        raise InputError("bad_bitmaps", "The bitmap holds NaN or infinity.")
    low, high = values.min(), values.max()
    if low == high:
        raise InputError("no_ink", "The bitmap is blank.")
    values = (values - low) / (high - low)
    border = np.concatenate([values[0], values[-1], values[:, 0], values[:, -1]])
    if np.median(border) < 0.5:
        values = 1 - values
    return Image.fromarray(np.rint(values * 255).astype(np.uint8)).convert("RGB")


def open_picture(path: Path) -> Image.Image:
    return open_image(_render_svg(path) if plain_suffix(path) in SVG_SUFFIXES else path, fit=LARGEST_DRAWING)


def _render_svg(path: Path) -> bytes:
    try:
        with open_unzipped(path) as file:
            content = file.read(MAX_SVG_BYTES + 1)
    except DAMAGED_STREAM as error:
        raise InputError("bad_svg", f"The SVG cannot be read: {error}.") from error
    if len(content) > MAX_SVG_BYTES:
        raise LimitError("large_svg", f"The SVG is over {MAX_SVG_BYTES // 1_000_000} MB.")
    return run_confined("The SVG", svg_as_png, content)
