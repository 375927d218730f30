"""A guesser's folder: a sketch CLIP in open_clip's two files, or an adapter for a base that is elsewhere."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from emptyseat.data.files import write_file
from emptyseat.engine.errors import InputError
from emptyseat.engine.versions import check_version

FORMAT_VERSION = 2
SHIPPED = Path(__file__).with_name("guesser")
LARGE = Path(__file__).with_name("large")
CONFIG = "open_clip_config.json"
WEIGHTS = "open_clip_model.safetensors"
ADAPTER = "adapter.safetensors"
BLEND = "blend.safetensors"
LABELS = "labels.safetensors"
METADATA = "emptyseat.json"


@dataclass(frozen=True)
class Base:
    """The open_clip checkpoint that an adapter was trained on."""

    name: str  # a folder, `hf-hub:…` or `ARCHITECTURE:TAG`
    sha256: str  # of its weights
    revision: str | None = None
    side: int | None = None  # of the pictures, where it is not the checkpoint's own
    pen: int | None = None  # the lines' width in half pixels, where it is not the usual one
    # For a SigLIP: the padding positions that gather what a label says. With them it has a fast form.
    live_padding: list[int] | None = None


@dataclass(frozen=True)
class Metadata:
    """Marks a folder as ours. With no `base` it holds a sketch CLIP, for shaded drawings and bare labels.

    Similarities are multiplied by `exp(log_scale + scale_slope · embedding)`: some sorts of drawing deserve
    less confidence than others.
    """

    log_scale: float
    scale_slope: list[float]
    training: list[dict[str, Any]]
    base: Base | None = None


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


def read_metadata(folder: Path) -> Metadata | None:
    """None for a checkpoint that someone else trained."""
    if not (folder / METADATA).is_file():
        return None
    fields = read_json(folder / METADATA)
    try:
        check_version(folder, fields["version"], FORMAT_VERSION)
        base = Base(**fields["base"]) if fields.get("base") else None
        slope = list(map(float, fields["scale_slope"]))
        return Metadata(float(fields["log_scale"]), slope, fields["training"], base)
    except (KeyError, TypeError, ValueError) as error:
        raise InputError("bad_model", f"{folder / METADATA} is damaged: {error!r}.") from error


def write_metadata(folder: Path, metadata: Metadata) -> None:
    write_file(folder / METADATA, json.dumps({"version": FORMAT_VERSION, **asdict(metadata)}) + "\n")


def fingerprint_of(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for file in files:
        try:
            with file.open("rb") as stream:
                digest.update(hashlib.file_digest(stream, "sha256").digest())
        except OSError as error:
            raise InputError("bad_model", f"Cannot read {file}: {error.strerror}.") from error
    return digest.hexdigest()
