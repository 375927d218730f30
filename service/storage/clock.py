"""The service clock: seconds during which some server was up and its database worked.

All deadlines are on this clock, so one stored number stops every table during an outage. Servers
agree on it whatever their own watches say.
"""

import time

from sqlalchemy import Connection, Double, cast, extract, func, select, update

from emptyseat.service.storage.database import Database
from emptyseat.service.storage.schema import clock

BEAT_SECONDS = 0.5
LONGEST_SILENCE = 1.5  # the most that an outage can cost a player


class ServiceClock:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._last_beat = (0.0, time.monotonic())
        self.listen()

    def now(self) -> float:
        seconds, beaten_at = self._last_beat
        return seconds + min(time.monotonic() - beaten_at, LONGEST_SILENCE)

    def beat(self) -> None:
        """Add the time since any server's last beat, unless it was an outage."""
        with self._database.writing(synced=False) as connection:
            last = connection.execute(select(clock).with_for_update()).one()
            watch, own_watch = self._watch(connection), time.monotonic()
            seconds = last.seconds + min(max(watch - last.beaten_at, 0.0), LONGEST_SILENCE)
            connection.execute(update(clock).values(seconds=seconds, beaten_at=watch))
        self._last_beat = (seconds, own_watch)

    def listen(self) -> None:
        """Keep in step without writing, for a server at which nobody plays."""
        with self._database.reading() as connection:
            last = connection.execute(select(clock)).one()
            silence = max(self._watch(connection) - last.beaten_at, 0.0)
        self._last_beat = (last.seconds, time.monotonic() - silence)

    def _watch(self, connection: Connection) -> float:
        if not self._database.is_shared:
            return time.time()
        epoch = cast(extract("epoch", func.clock_timestamp()), Double)
        return float(connection.execute(select(epoch)).scalar_one())
