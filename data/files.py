"""Where derived files are kept, and how any file is written whole or not at all."""

import os
import uuid
from pathlib import Path

import platformdirs

from emptyseat.engine.errors import InputError


def cache_folder(name: str) -> Path:
    """A folder for files that can be made again. `EMPTYSEAT_CACHE` moves it."""
    return Path(os.environ.get("EMPTYSEAT_CACHE") or platformdirs.user_cache_dir("emptyseat")) / name


def write_file(path: Path, content: bytes | str) -> None:
    """Replace `path` in one step, so that a kill never leaves half a file."""
    payload = content.encode() if isinstance(content, str) else content
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    try:
        if path.exists() and not path.is_file():  # such as /dev/stdout
            path.write_bytes(payload)
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(payload)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError("cannot_write", f"Cannot write {path}: {error.strerror}.") from error
