"""Puts the tables' parts together, for as long as the server runs."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from emptyseat.service.loaded import Loaded
from emptyseat.service.settings import Settings
from emptyseat.service.storage.clock import ServiceClock
from emptyseat.service.storage.database import MAX_WAITING, Database
from emptyseat.service.storage.notices import hear_notices
from emptyseat.service.storage.upgrade import open_database
from emptyseat.service.tables.bots import Bots
from emptyseat.service.tables.feed import Feed
from emptyseat.service.tables.keeper import Keeper
from emptyseat.service.tables.kits import Kits
from emptyseat.service.tables.lobby import Lobby
from emptyseat.service.tables.play import Play
from emptyseat.service.tables.presence import Presence
from emptyseat.service.tables.store import TableStore
from emptyseat.service.workers import Workers

# A move gives up the GIL some ten times. By default, a thinking bot would keep it for 5 ms each time.
_SWITCH_SECONDS = 0.0005


class TableService:
    def __init__(self, database: Database, clock: ServiceClock, settings: Settings, models: Loaded) -> None:
        self.database = database
        self.clock = clock
        self.store = TableStore(database, self.clock)
        self.presence = Presence(self.store)
        self.kits = Kits(database)
        self.lobby = Lobby(self.store, settings)
        self.play = Play(self.store, self.presence, self.kits)
        self.bots = Bots(models, self.kits)
        self.keeper = Keeper(self.store, self.clock, self.presence, self.play, self.bots, settings)
        self.feed = Feed(self.store)
        # Threads of their own: no table waits behind the model routes, and no move behind new tables.
        self.dealing = Workers(settings.model_threads, MAX_WAITING, "dealing", niceness=0)
        self.weighing = Workers(settings.model_threads, MAX_WAITING, "weighing", niceness=0)

    async def check(self) -> None:
        """Write to the database, and see that the tables go on. Or raise a 503."""
        await self.dealing.check()
        await self.weighing.check()
        self.keeper.check()
        await self.database.run(self.clock.beat)


@asynccontextmanager
async def running_tables(settings: Settings, models: Loaded) -> AsyncIterator[TableService]:
    database = await asyncio.to_thread(open_database, settings.database)
    try:
        tables = TableService(database, ServiceClock(database), settings, models)
        keeper = tables.keeper
        sys.setswitchinterval(min(sys.getswitchinterval(), _SWITCH_SECONDS))
        keeper.start()
        if database.is_shared:
            heard = tables.feed.changed_elsewhere
            keeper.spawn("notices", lambda: hear_notices(database, tables.store.name, heard, keeper.stopping))
        try:
            yield tables
        finally:
            await asyncio.to_thread(keeper.stop)
    finally:
        await asyncio.to_thread(database.close)
