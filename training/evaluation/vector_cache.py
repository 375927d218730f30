"""Keeps a model's vectors between runs. A cache that cannot be used only costs time."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import numpy as np

from emptyseat.data.files import cache_folder
from emptyseat.models.dekalko.guesser.encoder import Vectors

Item = TypeVar("Item")


class VectorCache:
    """`model` must change with all that the vectors depend on. Several runs may share the file at once."""

    def __init__(self, model: bytes) -> None:
        self._file = cache_folder("evaluation") / f"{hashlib.sha256(model).hexdigest()[:32]}.sqlite"

    def vectors(
        self, items: Sequence[Item], content: Callable[[Item], bytes], embed: Callable[[list[Item]], Vectors]
    ) -> Vectors:
        """A row an item. `embed` gets only those whose `content` has not been seen."""
        keys = [hashlib.sha256(content(item)).digest() for item in items]
        known: dict[bytes, bytes] = {}
        with suppress(OSError, sqlite3.Error), _opened(self._file) as database:
            for key in keys:
                known.update(database.execute("SELECT key, vector FROM vectors WHERE key = ?", [key]))
        if new := {key: item for key, item in zip(keys, items, strict=True) if key not in known}:
            found = [(key, row.tobytes()) for key, row in zip(new, embed(list(new.values())), strict=True)]
            known.update(found)
            with suppress(OSError, sqlite3.Error), _opened(self._file) as database:
                database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", found)
        return np.stack([np.frombuffer(known[key], np.float32) for key in keys])


@contextmanager
def _opened(file: Path) -> Iterator[sqlite3.Connection]:
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(file)) as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
            yield database
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            file.unlink()
        raise
