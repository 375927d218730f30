"""Puts the tables' parts together, for as long as the server runs."""

import asyncio
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from emptyseat.service.settings import Settings
from emptyseat.service.storage.clock import ServiceClock
from emptyseat.service.storage.database import MAX_WAITING, Database
from emptyseat.service.storage.notifications import listen
from emptyseat.service.storage.upgrade import open_database
from emptyseat.service.tables.bots import Bots
from emptyseat.service.tables.feed import Feed
from emptyseat.service.tables.lobby import Lobby
from emptyseat.service.tables.play import Play
from emptyseat.service.tables.presence import Presence
from emptyseat.service.tables.replays import Replays
from emptyseat.service.tables.scheduler import Scheduler
from emptyseat.service.tables.seats import Seats
from emptyseat.service.tables.side import Sides
from emptyseat.service.tables.store import TableStore
from emptyseat.service.workers.pool import Workers

# A move gives up the GIL some ten times. By default, a thinking bot would keep it for 5 ms each time.
_SWITCH_SECONDS = 0.0005


class TableService:
    def __init__(self, database: Database, clock: ServiceClock, settings: Settings, sides: Sides) -> None:
        self.database = database
        self.clock = clock
        self.store = TableStore(database, clock, sides)
        self.presence = Presence(self.store)
        self.lobby = Lobby(self.store, settings)
        self.seats = Seats(self.store)
        self.replays = Replays(self.store)
        self.play = Play(self.store, self.presence)
        self.bots = Bots(sides, settings)
        self.scheduler = Scheduler(self.store, self.clock, self.presence, self.play, self.bots, settings)
        self.feed = Feed(self.store)
        # Threads of their own: no table waits behind the model routes, and no move behind new tables.
        self.dealing = Workers(settings.model_threads, MAX_WAITING, "dealing", niceness=0)
        self.judging = Workers(settings.model_threads, MAX_WAITING, "judging", niceness=0)

    async def check(self) -> None:
        """Write to the database, and see that the tables go on. Or raise a 503."""
        await self.dealing.check()
        await self.judging.check()
        self.scheduler.check()
        await self.database.run(self.clock.beat)


@asynccontextmanager
async def running_tables(
    settings: Settings, sides: Callable[[Database], Sides]
) -> AsyncIterator[TableService]:
    database = await asyncio.to_thread(open_database, settings.database)
    try:
        tables = TableService(database, ServiceClock(database), settings, sides(database))
        scheduler = tables.scheduler
        sys.setswitchinterval(min(sys.getswitchinterval(), _SWITCH_SECONDS))
        scheduler.start()
        if database.is_shared:
            heard = tables.feed.changed_elsewhere
            scheduler.spawn(
                "notifications", lambda: listen(database, tables.store.name, heard, scheduler.stopping)
            )
        try:
            yield tables
        finally:
            await asyncio.to_thread(scheduler.stop)
    finally:
        await asyncio.to_thread(database.close)
