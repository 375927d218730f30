"""Reads a file that holds one drawing, with no label."""

import json
from pathlib import Path
from typing import Any

from PIL import Image

from emptyseat.data.dekalko.drawing_formats import open_picture
from emptyseat.data.json_lines import DAMAGED_STREAM, MAX_ROW_CHARACTERS, open_unzipped, plain_suffix
from emptyseat.data.text_files import decode
from emptyseat.engine.errors import InputError, LimitError

_STROKE_SUFFIXES = {".json", ".ndjson", ".jsonl", ".txt"}


def read_drawing(path: Path) -> list[Any] | Image.Image:
    """A picture; or strokes, bare or under `strokes` or `drawing`."""
    if plain_suffix(path) not in _STROKE_SUFFIXES:
        return open_picture(path)
    try:
        with open_unzipped(path) as file:
            content = file.read(MAX_ROW_CHARACTERS + 1)
        if len(content) > MAX_ROW_CHARACTERS:
            raise LimitError(
                "large_file", f"{path} is too large for one drawing. For many, use `eval dekalko`."
            )
        found = json.loads(decode(content).strip("\x1a"))
    except (ValueError, RecursionError, *DAMAGED_STREAM) as error:
        raise InputError("bad_strokes", f"{path} is not one drawing in JSON: {error}.") from error
    strokes = found.get("strokes", found.get("drawing")) if isinstance(found, dict) else found
    if not isinstance(strokes, list):
        raise InputError(
            "bad_strokes", f"{path} has no list of strokes, bare or under `strokes` or `drawing`."
        )
    return strokes
