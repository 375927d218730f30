"""Asks the bots for their moves, and plays for one that fails."""

import logging
import math
from typing import cast

from numpy.random import default_rng

from emptyseat.engine import log
from emptyseat.engine.protocol import Move
from emptyseat.models.bot import Bot
from emptyseat.service.storage.database import StorageError
from emptyseat.service.tables.side import BotPool, Sides
from emptyseat.service.tables.table import Table, View
from emptyseat.service.tables.transaction import Plan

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


def bot_names(table: Table) -> tuple[str, ...]:
    taken = {person.name.casefold() for person in table.people}
    names = (str(default_rng([table.bot_seed, n]).choice(_NAMES[n % len(_NAMES)])) for n in table.empty_seats)
    return tuple(f"{name} 2" if name.casefold() in taken else name for name in names)


class Bots:
    def __init__(self, sides: Sides) -> None:
        self._sides = sides

    def pool(self, table: Table) -> BotPool:
        return self._sides[table.choices.game].bot_pool(table)

    def make(self, table: Table, seat: int) -> Bot[View, Move]:
        return cast(Bot[View, Move], self._sides[table.choices.game].make_bot(table, seat))

    def think(self, table: Table, seat: int) -> Plan | None:
        view = table.view(seat)
        try:
            decision = self.make(table, seat).decide(view)
            if decision is None:
                return None
            if not math.isfinite(decision.seconds):
                raise ValueError("A bot's thinking time must be a number.")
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
