"""People's tracings, as a data set for `emptyseat eval` and `emptyseat train`."""

from collections.abc import Iterator

from pydantic_core import from_json
from sqlalchemy import select

from emptyseat.engine.dekalko.state import DekalkoState
from emptyseat.service.dekalko.table import DekalkoSide
from emptyseat.service.storage.database import Database
from emptyseat.service.storage.schema import entries
from emptyseat.service.storage.tokens import hashed
from emptyseat.service.tables.store import replay

FORMAT_VERSION = 1


def exportable_tables(database: Database) -> list[str]:
    """The tables whose seats were told that their tracings may be kept, in a fixed order."""
    openings = select(entries.c.table_id, entries.c.entry).where(entries.c.version == 0)
    with database.reading() as connection:
        rows = connection.execution_options(yield_per=100).execute(openings.order_by(entries.c.table_id))
        return [row.table_id for row in rows if from_json(row.entry)["event"]["keeps_tracings"]]


def tracings_of(database: Database, table_id: str, locale: str) -> Iterator[dict[str, object]]:
    """Each revealed drawing that only a person touched, without its added strokes. Nothing names them."""
    with database.reading() as connection:
        table = replay(connection, {"dekalko": DekalkoSide}, table_id)
    if table is None or not isinstance(table.state, DekalkoState):
        return
    for drawing in table.state.drawings:
        by_bot = drawing.by_bot or drawing.reveal.drawer in table.programs
        if not by_bot and (strokes := drawing.sheet.without_added):
            yield {
                "version": FORMAT_VERSION,
                "word": drawing.card.labels[locale],
                "drawing": [[[round(value) for value in axis] for axis in stroke] for stroke in strokes],
                "recognized": drawing.reveal.winner is not None,
                "source": "emptyseat",
                "photo": drawing.card.id,
                "hand": hashed(f"{table_id} {drawing.reveal.drawer}")[:12],
            }
