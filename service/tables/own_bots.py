"""The bots that the server's owner adds with `--bot`."""

import re
from collections.abc import Callable, Sequence

from emptyseat.engine.errors import InputError
from emptyseat.models.bot import AnyBot
from emptyseat.models.plugins import load_bot_factory
from emptyseat.service.tables.side import Sides, TableSide
from emptyseat.service.tables.table import Table

BotFactory = Callable[[object], AnyBot]

_FLAG = re.compile(r"(?:(?P<game>\w+):)?(?P<name>\w[\w -]{0,39}?)\s*=\s*(?P<source>.+)")


def load_own_bots(flags: Sequence[str], sides: Sides) -> dict[str, dict[str, BotFactory]]:
    """By game, then by name. A flag that names no game offers its bot in all."""
    bots: dict[str, dict[str, BotFactory]] = {game: {} for game in sides}
    for flag in flags:
        found = _FLAG.fullmatch(flag)
        if found is None or found["game"] not in (None, *sides):
            games = " or ".join(f"{game}:" for game in sides)
            message = f"--bot takes NAME=file.py:Bot, and {games} before NAME for one game. Not {flag!r}."
            raise InputError("bad_setting", message)
        name, factory = found["name"], load_bot_factory(found["source"])
        for game in [found["game"]] if found["game"] else sides:
            if name in (*bots[game], *sides[game].choices_type.levels()):
                raise InputError("bad_setting", f"--bot: {game.title()} already has a bot called {name!r}.")
            bots[game][name] = factory
    return bots


class SeatedBot:
    """One is kept for a whole game, as in the arena: it may be slow to make, or keep notes."""

    def __init__(self) -> None:
        self._bot: AnyBot | None = None

    def at(self, table: Table, seat: int, side: TableSide, make: BotFactory) -> AnyBot:
        self._table = table
        if self._bot is None:
            self._bot = make(side.seating(lambda: self._table, seat))
        return self._bot
