"""A guesser's folder: open_clip's two files, and one of ours beside them."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from emptyseat.data.files import write_file
from emptyseat.engine.errors import InputError

FORMAT_VERSION = 1
SHIPPED = Path(__file__).with_name("guesser")
CONFIG = "open_clip_config.json"
WEIGHTS = "open_clip_model.safetensors"
NOTES = "emptyseat.json"


@dataclass(frozen=True)
class Notes:
    """Marks a folder as a sketch CLIP of ours, which sees shaded drawings and bare labels.

    Similarities are multiplied by `exp(log_scale + scale_slope · embedding)`: some sorts of drawing deserve
    less confidence than others.
    """

    log_scale: float
    scale_slope: list[float]
    training: list[dict[str, Any]]
    ranges: dict[str, float]  # the largest value after each layer of the image tower, for int8


def read_json(file: Path) -> dict[str, Any]:
    try:
        content = json.loads(file.read_bytes())
    except OSError as error:
        raise InputError("bad_model", f"Cannot read {file}: {error.strerror}.") from error
    except ValueError as error:
        raise InputError("bad_model", f"{file} is not valid JSON: {error}.") from error
    if not isinstance(content, dict):
        raise InputError("bad_model", f"{file} must hold a JSON object.")
    return content


def read_notes(folder: Path) -> Notes | None:
    """None for a checkpoint that someone else trained."""
    if not (folder / NOTES).is_file():
        return None
    fields = read_json(folder / NOTES)
    try:
        if fields["version"] > FORMAT_VERSION:
            raise InputError("newer_format", f"{folder} comes from a newer Empty Seat. Upgrade to load it.")
        ranges = {layer: float(top) for layer, top in dict(fields.get("ranges", {})).items()}
        return Notes(
            float(fields["log_scale"]), list(map(float, fields["scale_slope"])), fields["training"], ranges
        )
    except (KeyError, TypeError, ValueError) as error:
        raise InputError("bad_model", f"{folder / NOTES} is damaged: {error!r}.") from error


def write_notes(folder: Path, notes: Notes) -> None:
    write_file(folder / NOTES, json.dumps({"version": FORMAT_VERSION, **asdict(notes)}) + "\n")


def fingerprint_of(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for file in files:
        with file.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()
