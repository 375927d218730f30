"""A SQLite file holds people's photos: only its owner reads it, and nothing deleted stays in it."""

import stat
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Connection

from emptyseat.engine.errors import InputError

_READERS_MILLISECONDS = 100  # every move waits this long behind a backup
_REWRITTEN = 1


def create_private(path: Path) -> None:
    """SQLite gives its `-wal` and `-shm` files the mode of this one."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):  # to open and close a file would drop this process's locks on it
            path.resolve().touch(0o600, exist_ok=False)
    except OSError as error:
        raise InputError("bad_database", f"Cannot make {error.filename}: {error.strerror}.") from error


def make_private(path: Path) -> None:
    for ending in ("", "-wal", "-shm"):
        file = Path(f"{path.resolve()}{ending}")
        # Only its owner may change a file's mode, and some disks have none.
        with suppress(FileNotFoundError, PermissionError):
            file.chmod(stat.S_IMODE(file.stat().st_mode) & stat.S_IRWXU)


def rewrite_once(connection: Connection) -> None:
    """Drop what the first release deleted and left in the file's free pages."""
    if connection.exec_driver_sql("PRAGMA user_version").scalar() != _REWRITTEN:
        connection.exec_driver_sql("VACUUM")
        connection.exec_driver_sql(f"PRAGMA user_version={_REWRITTEN}")


def empty_log(connection: Connection) -> bool:
    """The write-ahead log keeps old copies of pages. False: a reader still needs them."""
    usual = connection.exec_driver_sql("PRAGMA busy_timeout").scalar()
    connection.exec_driver_sql(f"PRAGMA busy_timeout={_READERS_MILLISECONDS}")
    try:
        return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
    finally:
        connection.exec_driver_sql(f"PRAGMA busy_timeout={usual}")
