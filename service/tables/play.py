"""A game in progress: people's moves, and the turns that come with time. Its methods block."""

import logging
from contextlib import suppress
from typing import get_args

from emptyseat.engine import log
from emptyseat.engine.errors import EmptySeatError, IllegalMoveError
from emptyseat.engine.protocol import Move, Takeover, Timeout
from emptyseat.service.storage.database import StorageError
from emptyseat.service.tables.bots import fallback_plan
from emptyseat.service.tables.entries import Paused, Receipt, Skipped
from emptyseat.service.tables.presence import Presence, come_back, leave
from emptyseat.service.tables.store import TableStore
from emptyseat.service.tables.table import SPECTATOR, Seat, Table
from emptyseat.service.tables.transaction import Plan, Plans, Transaction

logger = logging.getLogger(__name__)

BOT_PATIENCE = 30.0  # real seconds, after which a bot that has not answered counts as failed


class Play:
    def __init__(self, store: TableStore, presence: Presence) -> None:
        self._store = store
        self._presence = presence

    def visit(self, table_id: str, token: str) -> Seat:
        """The token's seat, or SPECTATOR. A person who had dropped out gets it back."""
        table = self._store.get(table_id)
        if table.viewer_of(token) == SPECTATOR:
            return Seat(table, SPECTATOR)
        seat = self._seat_of(table, token)
        if seat in table.present or table.status == "over":
            return Seat(table, seat)
        with self._store.transaction(table_id) as transaction:
            come_back(transaction, transaction.table.seat_of(token))
        return Seat(transaction.table, seat)

    def visit_from_memory(self, table_id: str, token: str) -> bool:
        """The commonest request, and the one method that never blocks. False: it takes a whole `visit`."""
        # Another server may have found the seat away.
        table = None if self._store.database.is_shared else self._store.remembered(table_id)
        if table is None or table.status == "over" or table.viewer_of(token) == SPECTATOR:
            return False
        return self._seat_of(table, token) in table.present

    def leave(self, table_id: str, token: str) -> None:
        with self._store.transaction(table_id) as transaction:
            seat = transaction.table.seat_of(token)
            transaction.check_room()
            leave(transaction, seat)

    def pause(self, table_id: str, token: str, paused: bool) -> Seat:
        with self._store.transaction(table_id) as transaction:
            table = transaction.table
            seat = self._seat_of(table, token)
            _check_started(table)
            if table.status == "over":
                raise IllegalMoveError("game_over", "The game is over.")
            table.check_host(seat, "pauses the game and resumes it", unless_away=True)
            come_back(transaction, seat)
            if paused != table.paused:
                if paused:
                    transaction.check_room()
                transaction.add(Paused(paused))
        return Seat(transaction.table, seat)

    def skip(self, table_id: str, token: str, step: int) -> Seat:
        """A step that is over, or that awaits the person, is left as it is."""
        with self._store.transaction(table_id) as transaction:
            table = transaction.table
            seat = self._seat_of(table, token)
            _check_started(table)
            if len(table.people) > 1:
                raise IllegalMoveError("not_solo", "Only a game with one person can skip a wait.")
            come_back(transaction, seat)
            is_new = table.started.step == step != table.skipped_step
            if is_new and transaction.table.status == "playing" and not transaction.table.awaits_a_person:
                transaction.add(Skipped(step))
                self.catch_up(transaction)
        return Seat(transaction.table, seat)

    def judge_ahead(self, table_id: str, token: str, move: Move) -> None:
        """Work out a slow verdict before `move` locks the table."""
        table = self._store.get(table_id)
        seat = table.seat_of(token)
        with suppress(IllegalMoveError):
            _check_started(table)
            self._judged(table, seat, move)

    def judge_timeout_ahead(self, table_id: str, clock: float) -> None:
        """The same, for a time-out that is about to be played."""
        table = self._store.remembered(table_id)
        if table is None or table.status != "playing" or table.deadline is None:
            return
        if table.clock_at(table.deadline) <= clock:
            self._judged(table, None, Timeout())

    def move(self, table_id: str, token: str, move: Move, key: str | None = None) -> Seat:
        with self._store.transaction(table_id) as transaction:
            table = transaction.table
            seat = self._seat_of(table, token)
            _check_started(table)
            _check_game(table, move)
            receipt = Receipt.of(f"{seat} {key}", move) if key else None
            come_back(transaction, seat)
            if not table.is_repeat(receipt):
                if table.paused:
                    raise IllegalMoveError("paused", "The game is paused.")
                transaction.check_room()
                self.catch_up(transaction)
                transaction.play(seat, self._judged(transaction.table, seat, move), receipt=receipt)
        return Seat(transaction.table, seat)

    def store_plans(self, thought_on: Table, plans: Plans) -> None:
        """Keep the decisions that still fit their seat's view, unless another server's came first."""
        with self._store.transaction(thought_on.id, synced=False) as transaction:
            for seat in transaction.undecided:
                if seat in plans and transaction.table.seat_versions[seat] == thought_on.seat_versions[seat]:
                    transaction.plans[seat] = plans[seat]
            self.catch_up(transaction)

    def catch_up(self, transaction: Transaction) -> None:
        """Play what is due: takeovers, bots' moves and time-outs, each at its own table time."""
        if transaction.clock - transaction.table.clock > BOT_PATIENCE:
            for late in transaction.undecided:
                logger.error("A bot did not answer", extra={"table": transaction.table.id, "seat": late})
                transaction.plans[late] = fallback_plan(transaction.table, late)
        while (turn := transaction.next_turn()) and transaction.table.clock_at(turn[0]) <= transaction.clock:
            at, seat = turn
            if seat is None:
                transaction.play(None, self._judged(transaction.table, None, Timeout()), at)
            elif plan := transaction.plans.get(seat):
                self._play_plan(transaction, seat, plan)
            else:
                transaction.play(seat, Takeover(bot=True), at)

    def _play_plan(self, transaction: Transaction, seat: int, plan: Plan) -> None:
        table = transaction.table
        transaction.plans[seat] = None
        is_ours = table.choices.bot_of(seat) in table.choices.levels()
        for attempt in (plan, fallback_plan(table, seat)):
            if attempt is None:
                break
            move = log.load_move(table.game, attempt.move)
            try:
                transaction.play(seat, self._judged(table, seat, move, by_bot=is_ours), plan.at)
                break
            except StorageError:
                raise
            except EmptySeatError as error:
                where = {"table": table.id, "seat": seat, "rule": error.code}
                logger.error("A bot played an illegal move", extra=where)

    def _judged(self, table: Table, seat: int | None, move: Move, by_bot: bool = False) -> Move:
        return self._store.sides[table.choices.game].judge(table, seat, move, by_bot)

    def _seat_of(self, table: Table, token: str) -> int:
        seat = table.seat_of(token)
        self._presence.mark_seen(table, seat)
        return seat


def _check_started(table: Table) -> None:
    if table.state is None:
        raise IllegalMoveError("not_started", "The game has not started.")


def _check_game(table: Table, move: Move) -> None:
    if not isinstance(move, get_args(table.game.seat_move_type)[0]):
        raise IllegalMoveError(
            "wrong_game", f"`{vars(move)['type']}` is not a move of {table.game.name.title()}."
        )
