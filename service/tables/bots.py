"""Asks the bots for their moves, and plays for one that fails."""

import hashlib
import logging
import math
from typing import Any

from emptyseat.engine import log
from emptyseat.models.bot import Bot
from emptyseat.models.dekalko.bot.bot import DekalkoBot
from emptyseat.models.dekalko.bot.difficulty import name_of
from emptyseat.models.diego.bot import DiegoBot
from emptyseat.service.loaded import Loaded
from emptyseat.service.storage.database import StorageError
from emptyseat.service.tables.choices import DiegoChoices
from emptyseat.service.tables.kits import Kits
from emptyseat.service.tables.sitting import Plan
from emptyseat.service.tables.table import Table

logger = logging.getLogger(__name__)

LANES = ("dekalko", "diego", "tracing", "new-deck")


def bot_seed(table: Table) -> int:
    """It cannot be turned back into the seed of the deal."""
    return int.from_bytes(hashlib.sha256(f"bots {table.opened.seed}".encode()).digest()[:6])


def bot_names(table: Table) -> tuple[str, ...]:
    taken = {person.name.casefold() for person in table.people}
    names = (name_of(bot_seed(table), seat) for seat in range(len(table.people), table.choices.seats))
    return tuple(f"{name} 2" if name.casefold() in taken else name for name in names)


class Bots:
    def __init__(self, models: Loaded, kits: Kits) -> None:
        self._models = models
        self._kits = kits

    def lane(self, table: Table) -> str:
        """Each lane has its threads: no answer waits while a card is studied, or a deck learnt."""
        choices = table.choices
        if isinstance(choices, DiegoChoices):
            return "diego"
        kit = self._kits.at_hand(table.opened.cards.sets)
        if choices.deck_memory and not (kit and kit.has_memory(choices.locale)):
            return "new-deck"
        return "tracing" if table.state.phase == "tracing" else "dekalko"

    def make(self, table: Table, seat: int) -> Bot[Any, Any]:
        choices = table.choices
        if isinstance(choices, DiegoChoices):
            return DiegoBot(self._models.checker, choices.level, bot_seed(table) + seat)
        guesser, kit = self._models.guesser, self._kits.of(table.opened.cards.sets)
        return DekalkoBot(
            guesser,
            kit.labels[choices.locale],
            own_photo=lambda round_number: kit.contours(table.state.card_of(seat, round_number).id),
            level=choices.level,
            seed=bot_seed(table),
            locale=choices.locale,
            memory=kit.memory(guesser, choices.locale) if choices.deck_memory else None,
            cards_on_disk=True,
        )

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
