"""Who sits at a table: taking a seat, giving it up, and closing the table. Every method blocks."""

from dataclasses import replace

from emptyseat.engine.errors import IllegalMoveError
from emptyseat.engine.protocol import Takeover
from emptyseat.service.errors import ServiceError
from emptyseat.service.storage.tokens import hashed, matches
from emptyseat.service.tables.bots import with_bot_names
from emptyseat.service.tables.choices import Choices
from emptyseat.service.tables.entries import Freed, Joined, Person, Receipt
from emptyseat.service.tables.presence import come_back
from emptyseat.service.tables.store import TableStore
from emptyseat.service.tables.table import Seat, Table

_PLAYER = {"fr": "Joueur", "en": "Player"}


def named(person: Person, choices: Choices, seat: int) -> Person:
    return replace(person, name=person.name or f"{_PLAYER[choices.locale]} {seat + 1}")


class Seats:
    def __init__(self, store: TableStore) -> None:
        self._store = store

    def invitation(self, table_id: str, invite: str) -> Table:
        table = self._store.get(table_id)
        _check_invite(table, invite)
        return table

    def take(self, table_id: str, invite: str, person: Person, token: str, may_repeat: bool) -> Seat:
        """With `may_repeat`, the same token and person get the same seat again."""
        receipt = Receipt.of(f"seat {token}", person) if may_repeat else None
        with self._store.transaction(table_id) as transaction:
            table = transaction.table
            _check_invite(table, invite)
            if not table.is_repeat(receipt):
                if table.status != "waiting":
                    raise IllegalMoveError("already_started", "The game has started without you.")
                if not table.empty_seats:
                    raise IllegalMoveError("no_seat_left", "Every seat is taken.")
                transaction.check_room()
                name = table.unused_name(named(person, table.choices, table.empty_seats[0]).name)
                transaction.add(Joined(replace(person, name=name), receipt))
            seat = transaction.table.seat_of(token)
            come_back(transaction, seat)
        return Seat(transaction.table, seat)

    def free(self, table_id: str, token: str, seat: int) -> None:
        """One's own, or as the host anyone's. The last person to go closes the table."""
        with self._store.transaction(table_id) as transaction:
            table = transaction.table
            if (own := table.seat_of(token)) != seat:
                table.check_host(own, "frees other people's seats")
            if seat not in table.people:
                raise ServiceError(404, "no_such_seat", f"No person holds seat {seat}.")
            if table.status == "over":
                raise IllegalMoveError("game_over", "The game is over.")
            if len(table.people) == 1:
                transaction.is_deleted = True
            elif table.status == "waiting":
                transaction.add(Freed(seat))
            else:
                transaction.add(Freed(seat, with_bot_names(table, [seat]).bot_names[seat]))
                if seat not in table.bots:
                    transaction.play(seat, Takeover(bot=True))

    def close(self, table_id: str, token: str) -> None:
        with self._store.transaction(table_id) as transaction:
            table = transaction.table
            table.check_host(table.seat_of(token), "closes the table")
            self._store.sides[table.choices.game].check_may_close(transaction.connection, table)
            transaction.is_deleted = True


def _check_invite(table: Table, invite: str) -> None:
    if not matches(invite, hashed(table.opened.invite)):
        raise ServiceError(403, "wrong_invite", "This is not the table's invite.")
