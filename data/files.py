"""Where derived files are kept, and how any file is written whole or not at all."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import platformdirs

from emptyseat.engine.errors import InputError


def cache_folder(name: str) -> Path:
    """A folder for files that can be made again. `EMPTYSEAT_CACHE` moves it."""
    return Path(os.environ.get("EMPTYSEAT_CACHE") or platformdirs.user_cache_dir("emptyseat")) / name


def write_file(path: Path, content: bytes | str) -> None:
    with writing(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """Replaces `path` in one step at the end, so that a kill or an error never leaves half a file."""
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    try:
        if path.exists() and not path.is_file():  # such as /dev/stdout
            with path.open("wb") as file:
                yield file
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                yield file
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError("cannot_write", f"Cannot write {path}: {error.strerror}.") from error
