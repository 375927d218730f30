"""Before a game and after it: a new table, its seats, the start and the rematch. Every method blocks."""

import secrets
import time
from dataclasses import replace

from sqlalchemy import Connection, func, select

from emptyseat.engine import log
from emptyseat.engine.errors import IllegalMoveError
from emptyseat.service.api.problems import HttpError
from emptyseat.service.settings import Settings
from emptyseat.service.storage import schema
from emptyseat.service.storage.client_tags import ClientTags
from emptyseat.service.storage.tokens import hashed, matches, new_token
from emptyseat.service.tables.bots import bot_names
from emptyseat.service.tables.choices import MAX_SEEN, Choices, DiegoChoices
from emptyseat.service.tables.dealing import (
    check_deck_token,
    deal,
    diego_cards,
    is_built_in,
    keep_photo_cards,
    read_built_in_photos,
)
from emptyseat.service.tables.entries import Cards, Joined, Opened, Person, Rematched, Started
from emptyseat.service.tables.presence import come_back, count_live_tables
from emptyseat.service.tables.sitting import Sitting
from emptyseat.service.tables.store import TableStore
from emptyseat.service.tables.table import Seat, Table

_HOUR = 3600
_PLAYER = {"fr": "Joueur", "en": "Player"}


def new_person(choices: Choices, seat: int, name: str, seen: tuple[str, ...], token: str) -> Person:
    return Person(name or f"{_PLAYER[choices.locale]} {seat + 1}", hashed(token), seen)


class Lobby:
    def __init__(self, store: TableStore, settings: Settings) -> None:
        self._store = store
        self._settings = settings
        self.client_tags = ClientTags(store.database)

    def create(self, choices: Choices, maker: Person, client: str, seed: int | None, start: bool) -> Seat:
        with self._store.database.reading() as connection:  # refuse before the deck is made
            self._check_room(connection, client)
        opened = self._prepare(choices, (maker,), 0, seed, None)
        with self._store.database.writing() as connection:
            sitting = self._found(connection, opened, None, client, start)
        self._store.announce(sitting)
        return Seat(sitting.table, 0)

    def invitation(self, table_id: str, invite: str) -> Table:
        table = self._store.get(table_id)
        _check_invite(table, invite)
        return table

    def claim(self, table_id: str, invite: str, name: str, seen: tuple[str, ...], token: str) -> Seat:
        with self._store.sitting(table_id) as sitting:
            table, seat = sitting.table, len(sitting.table.people)
            _check_invite(table, invite)
            if table.status != "waiting":
                raise IllegalMoveError("already_started", "The game has started without you.")
            if seat == table.choices.seats:
                raise IllegalMoveError("no_seat_left", "Every seat is taken.")
            sitting.add(Joined(new_person(table.choices, seat, name, seen, token)))
        return Seat(sitting.table, seat)

    def start(self, table_id: str, token: str) -> Seat:
        """Asking again changes nothing, so a client may retry."""
        with self._store.sitting(table_id) as sitting:
            table, host = sitting.table, sitting.table.opened.host
            seat = table.seat_of(token)
            come_back(sitting, seat)
            if table.status == "waiting":
                if seat != host and host in table.present:
                    raise HttpError(403, "not_the_host", "The host starts the game.")
                _start(sitting)
        return Seat(sitting.table, seat)

    def rematch(
        self,
        table_id: str,
        token: str,
        client: str,
        seen: tuple[str, ...],
        focus: tuple[str, ...] | None,
        deck_token: str | None,
    ) -> Seat:
        """The same people in the same seats, with the same tokens. It starts when all have followed."""
        table = self._store.get(table_id)
        seat = table.seat_of(token)
        if table.status != "over":
            raise IllegalMoveError("not_over", "A rematch comes after the game.")
        rematch_id = table.rematch or self._open_rematch(table, seat, client, focus, deck_token)
        with self._store.sitting(rematch_id) as sitting:
            come_back(sitting, seat, seen)
            if sitting.table.status == "waiting" and set(sitting.table.present) >= set(
                range(len(table.people))
            ):
                _start(sitting)
        return Seat(sitting.table, seat)

    def _open_rematch(
        self, table: Table, host: int, client: str, focus: tuple[str, ...] | None, deck_token: str | None
    ) -> str:
        choices = table.choices
        # A seat's token gives no right to what has been put in an uploaded deck since.
        earlier = table.opened.cards if deck_token is None else None
        if deck_token is not None:
            check_deck_token(self._store.database, choices, deck_token)
        dealt: tuple[str, ...] = ()
        if not isinstance(choices, DiegoChoices):
            dealt = tuple(card.id for card in table.state.setup.cards)
        elif focus is not None:
            choices = choices.model_copy(update={"focus": focus})
        people = tuple(
            replace(person, away_since=0.0, seen=tuple(dict.fromkeys((*dealt, *person.seen)))[:MAX_SEEN])
            for person in table.people
        )
        seed = table.opened.seed + 1 if table.opened.seeded else None
        opened = self._prepare(choices, people, host, seed, earlier)
        with self._store.sitting(table.id) as sitting:
            if sitting.table.rematch:  # a friend was quicker
                return sitting.table.rematch
            rematch = self._found(sitting.connection, opened, earlier, client, start=False).table
            sitting.add(Rematched(rematch.id))
        return rematch.id

    def _prepare(
        self,
        choices: Choices,
        people: tuple[Person, ...],
        host: int,
        chosen_seed: int | None,
        earlier: Cards | None,
    ) -> Opened:
        """The slow part, outside any transaction. Photo cards are left to `_found`."""
        seed = secrets.randbits(63) if chosen_seed is None else chosen_seed
        cards = Cards()
        if isinstance(choices, DiegoChoices):
            cards = diego_cards(self._store.database, choices, seed, earlier)
        else:
            read_built_in_photos(choices)
        may_export = self._settings.keep_tracings and choices.game == "dekalko" and is_built_in(choices)
        return Opened(choices, cards, people, new_token(), seed, chosen_seed is not None, may_export, host)

    def _found(
        self, connection: Connection, opened: Opened, earlier: Cards | None, client: str, start: bool
    ) -> Sitting:
        self._check_room(connection, client)
        if not isinstance(opened.choices, DiegoChoices):
            cards = keep_photo_cards(self._store.database, connection, opened.choices, earlier)
            opened = replace(opened, cards=cards)
        return self._store.found(connection, opened, client, _start if start else lambda _: None)

    def _check_room(self, connection: Connection, client: str) -> None:
        tables, settings = schema.tables, self._settings
        own = select(func.count()).where(
            tables.c.client == client, tables.c.status != "over", tables.c.used_at > time.time() - _HOUR
        )
        if connection.execute(own).scalar_one() >= settings.max_tables_per_client:
            message = (
                f"One address may have {settings.max_tables_per_client} unfinished tables. Finish one first."
            )
            raise HttpError(429, "too_many_tables", message, retry_after=60)
        if count_live_tables(connection) >= settings.max_tables:
            raise HttpError(503, "server_full", "Every table is taken. Try again soon.", retry_after=30)


def _check_invite(table: Table, invite: str) -> None:
    if not matches(invite, hashed(table.opened.invite)):
        raise HttpError(403, "wrong_invite", "This is not the table's invite.")


def _start(sitting: Sitting) -> None:
    table = sitting.table
    sitting.add(Started(log.dump_opening(table.game, deal(sitting.connection, table)), bot_names(table)))
