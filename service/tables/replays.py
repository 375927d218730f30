"""A finished game, step by step as a spectator saw it."""

from functools import lru_cache

from emptyseat.engine.yielding import giving_way
from emptyseat.service.tables.store import TableStore
from emptyseat.service.tables.table import SPECTATOR, View

_GAMES_KEPT = 8


class Replays:
    def __init__(self, store: TableStore) -> None:
        self._store = store
        self.steps = lru_cache(_GAMES_KEPT)(self._steps)

    def _steps(self, table_id: str) -> list[View]:
        views: list[View] = []
        for table in giving_way(self._store.history(self._store.get(table_id))):
            if table.state is not None and [view := table.view(SPECTATOR)] != views[-1:]:
                views.append(view)
        return views
