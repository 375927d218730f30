"""Bring a database to today's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import func, select

from emptyseat.engine.errors import InputError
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
        if database.is_shared:  # servers that start together take turns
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
