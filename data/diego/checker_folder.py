"""A checker on disk: `checker.json` and `reader.safetensors`."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from safetensors import SafetensorError

from emptyseat.data.files import write_file
from emptyseat.engine.errors import InputError
from emptyseat.engine.versions import check_version

FORMAT_VERSION = 1
BUILT_IN = Path(__file__).with_name("checker")
CONFIG, WEIGHTS = "checker.json", "reader.safetensors"


@dataclass(frozen=True)
class StoredChecker:
    """`training` says how it was made; nothing depends on it.

    `own_words` has the roles of the words that a user's pairs taught. None: the folder does not list them.
    """

    name: str
    tags: tuple[str, ...]
    weights: dict[str, NDArray[np.floating]]
    coefficients: tuple[float, ...]
    training: dict[str, Any]
    own_words: dict[str, list[str]] | None = None

    def fingerprint(self) -> str:
        digest = hashlib.sha256(repr(self.coefficients).encode())
        for name in sorted(self.weights):
            digest.update(self.weights[name].tobytes())
        return digest.hexdigest()


def read_checker(folder: Path) -> StoredChecker:
    try:
        config = json.loads((folder / CONFIG).read_bytes())
        check_version(folder, config["format_version"], FORMAT_VERSION)
        words = config.get("own_words")
        stored = StoredChecker(
            str(config["name"]),
            tuple(config["tags"]),
            safetensors.numpy.load((folder / WEIGHTS).read_bytes()),
            tuple(map(float, config["calibration"]["coefficients"])),
            dict(config.get("training", {})),
            None if words is None else {word: list(map(str, roles)) for word, roles in dict(words).items()},
        )
    except OSError as error:
        cause = f"{Path(error.filename or CONFIG).name}: {error.strerror}"
        raise InputError("bad_checker", f"{folder} is not a checker folder ({cause}).") from error
    except (ValueError, KeyError, TypeError, SafetensorError) as error:
        raise InputError("bad_checker", f"The checker in {folder} is damaged ({error!r}).") from error
    if not all(
        np.isfinite(numbers).all() for numbers in (np.array(stored.coefficients), *stored.weights.values())
    ):
        raise InputError("bad_checker", f"The checker in {folder} holds numbers that are not finite.")
    return stored


def write_checker(folder: Path, checker: StoredChecker) -> None:
    config = {
        "format_version": FORMAT_VERSION,
        "name": checker.name,
        "calibration": {"coefficients": checker.coefficients},
        "training": checker.training,
        "own_words": checker.own_words,
        "tags": checker.tags,
    }
    write_file(folder / WEIGHTS, safetensors.numpy.save(checker.weights))
    write_file(folder / CONFIG, json.dumps(config, indent=1) + "\n")
