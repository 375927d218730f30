"""Which tables belong to a class. These run in the table's own transaction."""

import time

from sqlalchemy import Connection, func, insert, select

from emptyseat.service.diego.choices import DiegoChoices
from emptyseat.service.errors import ServiceError
from emptyseat.service.storage.schema import class_games
from emptyseat.service.tables.table import Table

MAX_GAMES = 1000


def add_game(connection: Connection, class_id: str, pupil: str, name: str, table: Table) -> None:
    """`pupil` is the id of their first table."""
    count = select(func.count()).select_from(class_games).filter_by(class_id=class_id)
    if connection.execute(count).scalar_one() >= MAX_GAMES:
        raise ServiceError(409, "class_full", f"A class holds {MAX_GAMES:,} games. Make a new link.")
    row = {"table_id": table.id, "class_id": class_id, "pupil": pupil, "name": name}
    is_practice = isinstance(table.choices, DiegoChoices) and bool(table.choices.practice)
    connection.execute(insert(class_games).values(**row, practice=is_practice, started_at=time.time()))


def follow_rematch(connection: Connection, table: Table, rematch: Table) -> None:
    """A pupil who plays again stays in the class."""
    if earlier := connection.execute(select(class_games).filter_by(table_id=table.id)).first():
        add_game(connection, earlier.class_id, earlier.pupil, earlier.name, rematch)


def keep_result(connection: Connection, table: Table) -> None:
    """A pupil cannot take a finished game out of the teacher's view."""
    if (
        table.status == "over"
        and connection.execute(select(class_games).filter_by(table_id=table.id)).first()
    ):
        raise ServiceError(403, "class_game", "This game is in a class. Only the teacher can delete it.")
