"""A game in progress: people's moves, and the turns that come with time. Its methods block."""

import logging
from contextlib import suppress
from typing import Any, get_args

from emptyseat.engine import log
from emptyseat.engine.dekalko.moves import TakeCover
from emptyseat.engine.errors import EmptySeatError, IllegalMoveError, InputError
from emptyseat.engine.protocol import Takeover, Timeout
from emptyseat.service.storage.database import StorageError
from emptyseat.service.storage.tokens import hashed
from emptyseat.service.tables.bots import fallback_plan
from emptyseat.service.tables.entries import Paused, Receipt
from emptyseat.service.tables.kits import Kits
from emptyseat.service.tables.presence import Presence, come_back, leave
from emptyseat.service.tables.sitting import Plan, Plans, Sitting
from emptyseat.service.tables.store import TableStore
from emptyseat.service.tables.table import Seat, Table

logger = logging.getLogger(__name__)

BOT_PATIENCE = 30.0  # real seconds, after which a bot that has not answered counts as failed


class Play:
    def __init__(self, store: TableStore, presence: Presence, kits: Kits) -> None:
        self._store = store
        self._presence = presence
        self._kits = kits

    def visit(self, table_id: str, token: str) -> Seat:
        """The token's seat. A person who had dropped out gets it back."""
        table = self._store.get(table_id)
        seat = self._sight(table, token)
        if seat in table.present or table.status == "over":
            return Seat(table, seat)
        with self._store.sitting(table_id) as sitting:
            come_back(sitting, seat)
        return Seat(sitting.table, seat)

    def visit_from_memory(self, table_id: str, token: str) -> bool:
        """The commonest request, and the one method that never blocks. False: it takes a whole `visit`."""
        # Another server may have found the seat away.
        table = None if self._store.database.is_shared else self._store.remembered(table_id)
        return table is not None and table.status != "over" and self._sight(table, token) in table.present

    def leave(self, table_id: str, token: str) -> None:
        with self._store.sitting(table_id) as sitting:
            seat = sitting.table.seat_of(token)
            sitting.check_room()
            leave(sitting, seat)

    def pause(self, table_id: str, token: str, paused: bool) -> Seat:
        with self._store.sitting(table_id) as sitting:
            table = sitting.table
            seat = self._sight(table, token)
            _check_started(table)
            if table.status == "over":
                raise IllegalMoveError("game_over", "The game is over.")
            if len(table.people) > 1:
                raise IllegalMoveError("not_solo", "Only a game with one person can be paused.")
            come_back(sitting, seat)
            if paused != table.paused:
                if paused:
                    sitting.check_room()
                sitting.add(Paused(paused))
        return Seat(sitting.table, seat)

    def weigh_tracing(self, table_id: str, token: str, move: TakeCover) -> None:
        """Look for added strokes before `move` locks the table; it will find the verdict in the kit."""
        table = self._store.get(table_id)
        seat = table.seat_of(token)
        with suppress(IllegalMoveError):
            self._judged(table, seat, move)

    def weigh_late_tracings(self, table_id: str, clock: float) -> None:
        """The same, for the sheets that a time-out is about to take."""
        table = self._store.remembered(table_id)
        if table is None or table.status != "playing" or table.deadline is None:
            return
        if table.clock_at(table.deadline) <= clock:
            self._judged(table, None, Timeout())

    def move(self, table_id: str, token: str, move: Any, key: str | None = None) -> Seat:
        with self._store.sitting(table_id) as sitting:
            table = sitting.table
            seat = self._sight(table, token)
            _check_started(table)
            _check_game(table, move)
            receipt = Receipt(_short_hash(f"{seat} {key}"), _short_hash(repr(move))) if key else None
            come_back(sitting, seat)
            if not _is_repeat(table, receipt):
                if table.paused:
                    raise IllegalMoveError("paused", "The game is paused.")
                sitting.check_room()
                self.catch_up(sitting)
                sitting.play(seat, self._judged(sitting.table, seat, move), receipt=receipt)
        return Seat(sitting.table, seat)

    def store_plans(self, thought_on: Table, plans: Plans) -> None:
        """Keep the decisions that still fit their seat's view, unless another server's came first."""
        with self._store.sitting(thought_on.id, synced=False) as sitting:
            for seat in sitting.thinkers:
                if seat in plans and sitting.table.seat_versions[seat] == thought_on.seat_versions[seat]:
                    sitting.plans[seat] = plans[seat]
            self.catch_up(sitting)

    def catch_up(self, sitting: Sitting) -> None:
        """Play what is due: takeovers, bots' moves and time-outs, each at its own table time."""
        if sitting.clock - sitting.table.clock > BOT_PATIENCE:
            for late in sitting.thinkers:
                logger.error("A bot did not answer", extra={"table": sitting.table.id, "seat": late})
                sitting.plans[late] = fallback_plan(sitting.table, late)
        while (turn := sitting.next_turn()) and sitting.table.clock_at(turn[0]) <= sitting.clock:
            at, seat = turn
            if seat is None:
                sitting.play(None, self._judged(sitting.table, None, Timeout()), at)
            elif plan := sitting.plans.get(seat):
                self._play_plan(sitting, seat, plan)
            else:
                sitting.play(seat, Takeover(bot=True), at)

    def _play_plan(self, sitting: Sitting, seat: int, plan: Plan) -> None:
        table = sitting.table
        sitting.plans[seat] = None
        for attempt in (plan, fallback_plan(table, seat)):
            if attempt is None:
                break
            move = log.load_move(table.game, attempt.move)
            try:
                sitting.play(seat, self._judged(table, seat, move, by_bot=True), plan.at)
                break
            except StorageError:
                raise
            except EmptySeatError as error:
                where = {"table": table.id, "seat": seat, "rule": error.code}
                logger.error("A bot played an illegal move", extra=where)

    def _judged(self, table: Table, seat: int | None, move: Any, by_bot: bool = False) -> Any:
        if table.choices.game != "dekalko":
            return move
        kit = self._kits.of(table.opened.cards.sets)
        hands_in_saved = isinstance(move, TakeCover) and move.strokes is None  # a person may have drawn it
        adjudicator = kit.for_bots if by_bot and not hands_in_saved else kit.for_people
        return adjudicator.judge(table.state, seat, move)

    def _sight(self, table: Table, token: str) -> int:
        seat = table.seat_of(token)
        self._presence.sight(table.id, seat)
        return seat


def _check_started(table: Table) -> None:
    if table.state is None:
        raise IllegalMoveError("not_started", "The game has not started.")


def _check_game(table: Table, move: Any) -> None:
    if not isinstance(move, get_args(table.game.seat_move_type)[0]):
        raise IllegalMoveError("wrong_game", f"`{move.type}` is not a move of {table.game.name.title()}.")


def _is_repeat(table: Table, receipt: Receipt | None) -> bool:
    if receipt is None or receipt.key not in table.receipts:
        return False
    if table.receipts[receipt.key] != receipt.move:
        raise InputError("key_reused", "This Idempotency-Key was sent before, with another move.")
    return True


def _short_hash(text: str) -> str:
    return hashed(text)[:20]
