"""Hashes that say which data and which model gave a figure."""

import hashlib
from collections.abc import Iterable
from pathlib import Path


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def files_hash(files: Iterable[tuple[Path, str]]) -> str:
    """The hash of a listing in `sha256sum`'s form. Names count: they hold labels."""
    listing = hashlib.sha256()
    for path, name in files:
        try:
            listing.update(f"{file_hash(path)}  {name}\n".encode())
        except OSError:  # the reader names it as a bad row
            continue
    return listing.hexdigest()
