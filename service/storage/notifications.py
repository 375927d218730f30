"""How servers that share PostgreSQL tell each other that a table has changed."""

import logging
import threading
from collections.abc import Callable

from sqlalchemy import Connection, text

from emptyseat.service.storage.database import Database, postgresql_timeouts

logger = logging.getLogger(__name__)

_CHANNEL = "emptyseat_tables"
_NOTIFY = text(f"SELECT pg_notify('{_CHANNEL}', :payload)")
_SECONDS_BETWEEN_LOOKS = 0.5


def notify(connection: Connection, sender: str, table_id: str) -> None:
    """It goes out when the transaction commits."""
    connection.execute(_NOTIFY, {"payload": f"{sender} {table_id}"})


def listen(
    database: Database, own_name: str, changed: Callable[[str | None], None], stop: threading.Event
) -> None:
    """Call `changed` with each table that another server changes; with None if some may have been missed."""
    import psycopg

    _, arguments = database.engine.dialect.create_connect_args(database.url)
    arguments = {**arguments, **postgresql_timeouts(database.url)}
    while not stop.is_set():
        try:
            with psycopg.connect(autocommit=True, **arguments) as connection:
                connection.execute(f"LISTEN {_CHANNEL}")
                changed(None)
                while not stop.is_set():
                    for notification in connection.notifies(timeout=_SECONDS_BETWEEN_LOOKS):
                        sender, _space, table_id = notification.payload.partition(" ")
                        if sender != own_name:
                            changed(table_id)
        except psycopg.Error as error:
            logger.debug("Not listening to the other servers: %s", error)
            stop.wait(_SECONDS_BETWEEN_LOOKS)
