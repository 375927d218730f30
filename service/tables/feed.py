"""Follows a table from version to version, for the event streams."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Sequence
from contextlib import suppress

from emptyseat.service.errors import ServiceError
from emptyseat.service.tables.store import TableStore
from emptyseat.service.tables.table import Table
from emptyseat.service.tables.transaction import Transaction

_BATCH = 32
_SECONDS_BETWEEN_CHECKS = 60  # for expiry, and any change that came with no notification
_SECONDS_BEFORE_RETRY = 0.5


class _Follower:
    """A slow reader holds little: what falls out of `fresh` is read again from the log."""

    def __init__(self) -> None:
        self.fresh: deque[Table] = deque(maxlen=_BATCH)
        self.must_read = True
        self.woken = asyncio.Event()


class Feed:
    def __init__(self, store: TableStore) -> None:
        self._store = store
        self._loop: asyncio.AbstractEventLoop | None = None
        self._followers: dict[str, set[_Follower]] = {}
        store.after_commit.append(self._committed)

    def changed_elsewhere(self, table_id: str | None) -> None:
        """From any thread. None stands for every table."""
        self._tell(table_id, ())

    async def follow(self, table: Table) -> AsyncGenerator[Table, None]:
        """This version and each later one, once and in order, until the table expires or goes back."""
        self._loop = asyncio.get_running_loop()
        follower, table_id = _Follower(), table.id
        self._followers.setdefault(table_id, set()).add(follower)
        try:
            yield table
            while True:
                try:
                    versions = await self._next(follower, table)
                except ServiceError as error:
                    if error.status == 404:
                        return
                    follower.must_read = True
                    await asyncio.sleep(_SECONDS_BEFORE_RETRY)
                    continue
                for table in versions:
                    yield table
        finally:
            self._followers[table_id].discard(follower)
            if not self._followers[table_id]:
                del self._followers[table_id]

    async def _next(self, follower: _Follower, table: Table) -> list[Table]:
        while follower.fresh:
            fresh = follower.fresh.popleft()
            if fresh.version == table.version + 1:
                return [fresh]
            follower.must_read = True
        if follower.must_read:
            follower.must_read = False
            versions = await self._store.database.run(self._store.following, table, _BATCH)
            follower.must_read |= len(versions) == _BATCH
            return versions
        follower.woken.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS_BETWEEN_CHECKS):
                await follower.woken.wait()
        follower.must_read |= not follower.woken.is_set()
        return []

    def _committed(self, transaction: Transaction) -> None:
        if transaction.added or transaction.is_deleted:
            self._tell(transaction.table.id, [table for table, _ in transaction.added])

    def _tell(self, table_id: str | None, fresh: Sequence[Table]) -> None:
        if self._loop and self._followers and (table_id is None or table_id in self._followers):
            self._loop.call_soon_threadsafe(self._wake, table_id, fresh)

    def _wake(self, table_id: str | None, fresh: Sequence[Table]) -> None:
        for key in self._followers if table_id is None else [table_id]:
            for follower in self._followers.get(key, ()):
                follower.fresh.extend(fresh)
                follower.must_read |= not fresh
                follower.woken.set()
