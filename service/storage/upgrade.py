"""Bring a database to today's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from emptyseat.engine.errors import InputError
from emptyseat.service.storage import sqlite_file
from emptyseat.service.storage.database import Database, StorageError, read_url

_UPGRADE_LOCK = 0x5EA7


def open_database(url: str, *, must_exist: bool = False) -> Database:
    """Connect, and make or migrate the schema in one transaction."""
    where = read_url(url)
    if must_exist and where.drivername == "sqlite" and not Path(where.database or "").is_file():
        raise InputError("bad_database", f"There is no database at {where.database}.")
    database = Database(url)
    try:
        _upgrade(database)
        if not database.is_shared:
            _secure(database)
    except StorageError as error:
        database.close()
        raise InputError(
            "bad_database", f"Cannot open the database {where.database}: {error.cause}."
        ) from error
    except InputError:
        database.close()
        raise
    return database


def _upgrade(database: Database) -> None:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    with database.writing() as connection:
        if database.is_shared:
            _check_encoding(connection)
            # Servers that start together take turns.
            connection.execute(select(func.pg_advisory_xact_lock(_UPGRADE_LOCK)))
        revision = MigrationContext.configure(connection).get_current_revision()
        if revision not in {None, *(script.revision for script in scripts.walk_revisions())}:
            raise InputError(
                "newer_database",
                f"The database has schema {revision}, and this version knows up to "
                f"{scripts.get_current_head()}. Upgrade emptyseat, or give another --database.",
            )
        config.attributes["connection"] = connection
        command.upgrade(config, "head")


def _check_encoding(connection: Connection) -> None:
    name, encoding = connection.execute(select(func.current_database(), func.getdatabaseencoding())).one()
    if encoding != "UTF8":
        raise InputError(
            "bad_database",
            f"The database {name} has the encoding {encoding}, and names and cards need UTF8. "
            "Make one with: createdb --encoding UTF8 --template template0 NAME",
        )


def _secure(database: Database) -> None:
    sqlite_file.make_private(Path(database.url.database or ""))
    with database.reading() as connection:
        sqlite_file.rewrite_once(connection)
    database.erase_deleted()
