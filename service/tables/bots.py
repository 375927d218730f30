"""Asks the bots for their moves, and plays for one that fails."""

import logging
import math
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import cast, get_args

from numpy.random import default_rng

from emptyseat.engine import log
from emptyseat.engine.errors import InputError
from emptyseat.engine.protocol import Move
from emptyseat.models.bot import Bot
from emptyseat.service.settings import Settings
from emptyseat.service.storage.database import StorageError
from emptyseat.service.tables.choices import Choices
from emptyseat.service.tables.own_bots import SeatedBot, load_own_bots
from emptyseat.service.tables.side import BotPool, Sides
from emptyseat.service.tables.table import Table, View
from emptyseat.service.tables.transaction import Plan
from emptyseat.service.workers.priority import MODELS_NICENESS

logger = logging.getLogger(__name__)


# One row a seat, so that no two bots of a table share a name. All read well in both languages.
_NAMES = (
    ("Pixel", "Sépia", "Zigzag"),
    ("Indigo", "Pastel", "Domino"),
    ("Crayon", "Origami", "Turbo"),
    ("Fusain", "Cobalt", "Confetti"),
    ("Gouache", "Tango", "Bambou"),
    ("Graffiti", "Magenta", "Carbone"),
)


def with_bot_names(table: Table, seats: Iterable[int]) -> Table:
    """The server's owner's bots go by their own names."""
    for seat in seats:
        name = table.choices.bot_of(seat)
        if name in table.choices.levels():
            name = str(default_rng([table.bot_seed, seat]).choice(_NAMES[seat % len(_NAMES)]))
        table = replace(table, bot_names={**table.bot_names, seat: table.unused_name(name)})
    return table


class Bots:
    def __init__(self, sides: Sides, settings: Settings) -> None:
        self._sides = sides
        self._own_pool = BotPool("own", settings.model_threads, MODELS_NICENESS)
        self._seated = lru_cache(settings.max_tables)(lambda table_id, seat: SeatedBot())
        self.own = load_own_bots(settings.bot, sides)

    def check(self, choices: Choices) -> None:
        known = (*choices.levels(), *self.own[choices.game])
        if len(choices.bots) > choices.seats:
            raise InputError(
                "no_such_seat", f"`bots` goes by seat, and this table has {choices.seats} seats."
            )
        if unknown := [name for name in choices.bots if name and name not in known]:
            raise InputError("unknown_bot", f"The bots are {', '.join(known)}, not {unknown[0]!r}.")

    def pool(self, table: Table) -> BotPool:
        """However slow the owner's bots are, they hold up only their own tables."""
        if self.own[table.choices.game].keys() & set(table.choices.bots):
            return self._own_pool
        return self._sides[table.choices.game].bot_pool(table)

    def make(self, table: Table, seat: int) -> Bot[View, Move]:
        """A bot that the server has lost since a restart is replaced by the table's level."""
        choices, name = table.choices, table.choices.bot_of(seat)
        side = self._sides[choices.game]
        if make_own := self.own[choices.game].get(name):
            return self._seated(table.id, seat).at(table, seat, side, make_own)
        if name != choices.level and name in choices.levels():
            table = replace(table, choices=choices.model_copy(update={"level": name}))
        return cast(Bot[View, Move], side.make_bot(table, seat))

    def think(self, table: Table, seat: int) -> Plan | None:
        view = table.view(seat)
        try:
            decision = self.make(table, seat).decide(view)
            if decision is None:
                return None
            if not math.isfinite(decision.seconds):
                raise ValueError("A bot's thinking time must be a number.")
            if not isinstance(decision.move, get_args(table.game.bot_move_type)[0]):  # such as a verdict
                raise TypeError(f"A bot cannot play {type(decision.move).__name__}.")
            move = log.dump_move(table.game, decision.move)
            log.load_move(table.game, move)  # a plan that cannot be read back must not be stored
            return Plan(view.now + decision.seconds, move)
        except StorageError:
            raise
        except Exception:
            logger.exception("A bot raised", extra={"table": table.id, "seat": seat})
            return fallback_plan(table, seat)


def fallback_plan(table: Table, seat: int) -> Plan | None:
    move = table.game.fallback(table.view(seat))
    return None if move is None else Plan(table.at, log.dump_move(table.game, move))
