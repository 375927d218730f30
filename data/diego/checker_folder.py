"""A checker on disk: its settings, the weights of its two networks, and the phrases that it knows."""

import hashlib
import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from safetensors import SafetensorError

from emptyseat.data.files import write_file
from emptyseat.engine.errors import InputError
from emptyseat.engine.versions import check_version

FORMAT_VERSION = 2
BUILT_IN = Path(__file__).with_name("checker")
CONFIG, PHRASES, TAGGER, PARSER = "checker.json", "phrases.json", "reader.safetensors", "parser.safetensors"

Weights = dict[str, NDArray[np.floating]]


@dataclass(frozen=True)
class StoredChecker:
    """`training` says how it was made; nothing depends on it."""

    name: str
    tags: tuple[str, ...]
    tagger: Weights
    actions: tuple[str, ...]
    parser: Weights
    phrases: dict[str, list[str]]
    """For each operation, the phrases that training showed."""
    coefficients: tuple[float, ...]
    training: dict[str, Any]
    own_words: dict[str, str]
    """The tag of each word that a user's pairs taught."""
    trusts_tagger: bool = False
    """Whether the tagger was taught words that are listed nowhere, as in format 1."""

    def fingerprint(self) -> str:
        digest = hashlib.sha256(json.dumps([self.coefficients, self.phrases, self.own_words]).encode())
        for weights in (self.tagger, self.parser):
            for name in sorted(weights):
                digest.update(weights[name].tobytes())
        return digest.hexdigest()


def read_checker(folder: Path) -> StoredChecker:
    try:
        stored = _read(folder)
    except OSError as error:
        cause = f"{Path(error.filename or CONFIG).name}: {error.strerror}"
        raise InputError("bad_checker", f"{folder} is not a checker folder ({cause}).") from error
    except (ValueError, KeyError, TypeError, SafetensorError) as error:
        raise InputError("bad_checker", f"The checker in {folder} is damaged ({error!r}).") from error
    numbers = (np.array(stored.coefficients), *stored.tagger.values(), *stored.parser.values())
    if not all(np.isfinite(tensor).all() for tensor in numbers):
        raise InputError("bad_checker", f"The checker in {folder} holds numbers that are not finite.")
    return stored


def _read(folder: Path) -> StoredChecker:
    config = json.loads((folder / CONFIG).read_bytes())
    check_version(folder, config["format_version"], FORMAT_VERSION)
    name, tags, training = str(config["name"]), tuple(config["tags"]), dict(config.get("training", {}))
    tagger = safetensors.numpy.load((folder / TAGGER).read_bytes())
    if config["format_version"] == 1:  # a tagger alone: it gets the shipped parser
        shipped = read_checker(BUILT_IN)
        return replace(shipped, name=name, tags=tags, tagger=tagger, training=training, trusts_tagger=True)
    phrases = dict(json.loads((folder / PHRASES).read_bytes()))
    return StoredChecker(
        name,
        tags,
        tagger,
        tuple(config["actions"]),
        safetensors.numpy.load((folder / PARSER).read_bytes()),
        {operation: list(map(str, known)) for operation, known in phrases.items()},
        tuple(map(float, config["calibration"]["coefficients"])),
        training,
        {word: str(tag) for word, tag in dict(config["own_words"]).items()},
        bool(config["trusts_tagger"]),
    )


def write_checker(folder: Path, checker: StoredChecker) -> None:
    config = {
        "format_version": FORMAT_VERSION,
        "name": checker.name,
        "calibration": {"coefficients": checker.coefficients},
        "training": checker.training,
        "own_words": checker.own_words,
        "trusts_tagger": checker.trusts_tagger,
        "tags": checker.tags,
        "actions": checker.actions,
    }
    write_file(folder / TAGGER, safetensors.numpy.save(checker.tagger))
    write_file(folder / PARSER, safetensors.numpy.save(checker.parser))
    write_file(folder / PHRASES, json.dumps(checker.phrases, indent=1, ensure_ascii=False) + "\n")
    write_file(folder / CONFIG, json.dumps(config, indent=1) + "\n")
