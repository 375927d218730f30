"""Before a game and after it: a new table, the start and the rematch. Every method blocks."""

import secrets
import time
from collections.abc import Callable
from dataclasses import replace

from sqlalchemy import Connection, exists, func, select

from emptyseat.engine import log
from emptyseat.engine.errors import IllegalMoveError
from emptyseat.service.errors import ServiceError
from emptyseat.service.settings import Settings
from emptyseat.service.storage import schema
from emptyseat.service.storage.client_tags import ClientTags
from emptyseat.service.storage.tokens import matches, new_token
from emptyseat.service.tables.bots import with_bot_names
from emptyseat.service.tables.choices import MAX_SEEN, Choices
from emptyseat.service.tables.entries import Cards, Json, Opened, Person, Rematched, Started
from emptyseat.service.tables.presence import come_back, count_live_tables
from emptyseat.service.tables.seats import named
from emptyseat.service.tables.store import TableStore
from emptyseat.service.tables.table import SPECTATOR, Seat, Table
from emptyseat.service.tables.transaction import Transaction

_HOUR = 3600


class Lobby:
    def __init__(self, store: TableStore, settings: Settings) -> None:
        self._store = store
        self._settings = settings
        self.client_tags = ClientTags(store.database)

    def create(
        self,
        choices: Choices,
        maker: Person,
        client: str,
        seed: int | None,
        start: bool,
        *,
        earlier: Cards | None = None,
        stored: Callable[[Connection, Table], None] = lambda *_: None,
    ) -> Seat:
        """`earlier` is played in place of an uploaded deck. `stored` runs in the table's own transaction."""
        with self._store.database.reading() as connection:  # refuse before the deck is made
            self._check_room(connection, client)
        opened = self._prepare(choices, (named(maker, choices, 0),), 0, seed, earlier)
        with self._store.database.writing() as connection:
            transaction = self._store_new(connection, opened, earlier, client, start)
            stored(connection, transaction.table)
        self._store.announce(transaction)
        return Seat(transaction.table, 0)

    def check_deck_token(self, choices: Choices, token: str | None) -> None:
        built_in = self._store.sides[choices.game].built_in_decks
        if choices.deck in built_in:
            return
        query = select(schema.decks.c.token_hash).filter_by(id=choices.deck, game=choices.game)
        with self._store.database.reading() as connection:
            stored = connection.scalar(query)
        if stored is None:
            names = " or ".join(f"`{name}`" for name in built_in)
            message = f"{choices.game.title()} has no such deck. Choose {names}, or upload one."
            raise ServiceError(404, "unknown_deck", message)
        if not matches(token or "", stored):
            raise ServiceError(403, "wrong_deck_token", "An uploaded deck needs its own `deck_token`.")

    def start(self, table_id: str, token: str) -> Seat:
        """Asking again changes nothing, so a client may retry."""
        with self._store.transaction(table_id) as transaction:
            table = transaction.table
            seat = table.seat_of(token)
            come_back(transaction, seat)
            if table.status == "waiting":
                table.check_host(seat, "starts the game", unless_away=True)
                self._deal(transaction)
        return Seat(transaction.table, seat)

    def rematch(
        self,
        table_id: str,
        token: str,
        client: str,
        seen: tuple[str, ...],
        changes: Json,
        deck_token: str | None,
    ) -> Seat:
        """The same people in the same seats, with the same tokens. It starts when all have followed."""
        table = self._store.get(table_id)
        if table.rematch and table.viewer_of(token) == SPECTATOR:
            return Seat(self._store.get(table.rematch), SPECTATOR)
        seat = table.seat_of(token)
        if table.status != "over":
            raise IllegalMoveError("not_over", "A rematch comes after the game.")
        rematch_id = table.rematch or self._open_rematch(table, seat, client, changes, deck_token)
        with self._store.transaction(rematch_id) as transaction:
            come_back(transaction, transaction.table.seat_of(token), seen)
            rematch = transaction.table
            if (
                rematch.status == "waiting"
                and set(rematch.present) >= table.people.keys() & rematch.people.keys()
            ):
                self._deal(transaction)
        return Seat(transaction.table, seat)

    def _open_rematch(
        self, table: Table, host: int, client: str, changes: Json, deck_token: str | None
    ) -> str:
        side = self._store.sides[table.choices.game]
        choices, dealt = side.rematch_choices(table, changes), side.cards_shown(table)
        # A seat's token gives no right to what has been put in an uploaded deck since.
        earlier = table.cards if deck_token is None else None
        if deck_token is not None:
            self.check_deck_token(choices, deck_token)
        people = tuple(
            person
            and replace(person, away_since=0.0, seen=tuple(dict.fromkeys((*dealt, *person.seen)))[:MAX_SEEN])
            for person in map(table.people.get, range(choices.seats))
        )
        seed = table.opened.seed + 1 if table.opened.seeded else None
        opened = self._prepare(choices, people, host, seed, earlier)
        with self._store.transaction(table.id) as transaction:
            if transaction.table.rematch:  # a friend was quicker
                return transaction.table.rematch
            rematch = self._store_new(transaction.connection, opened, earlier, client, start=False).table
            side.rematch_stored(transaction.connection, table, rematch)
            transaction.add(Rematched(rematch.id))
        return rematch.id

    def _prepare(
        self,
        choices: Choices,
        people: tuple[Person | None, ...],
        host: int,
        chosen_seed: int | None,
        earlier: Cards | None,
    ) -> Opened:
        """The slow part, outside any transaction."""
        seed = secrets.randbits(63) if chosen_seed is None else chosen_seed
        side = self._store.sides[choices.game]
        cards = side.choose_cards(choices, seed, earlier)
        may_export = self._settings.keep_tracings and side.may_export(choices)
        return Opened(choices, cards, people, new_token(), seed, chosen_seed is not None, may_export, host)

    def _store_new(
        self, connection: Connection, opened: Opened, earlier: Cards | None, client: str, start: bool
    ) -> Transaction:
        self._check_room(connection, client)
        side = self._store.sides[opened.choices.game]
        opened = replace(opened, cards=side.store_cards(connection, opened.choices, opened.cards, earlier))
        return self._store.create(connection, opened, client, self._deal if start else lambda _: None)

    def _deal(self, transaction: Transaction) -> None:
        table = transaction.table
        setup = self._store.sides[table.choices.game].setup(transaction.connection, table)
        dealt = table.game.start(setup, table.opened.seed).setup
        names = with_bot_names(table, table.empty_seats).bot_names
        transaction.add(Started(log.dump_opening(table.game, dealt), tuple(names.values())))

    def _check_room(self, connection: Connection, client: str) -> None:
        tables, settings = schema.tables, self._settings
        in_use = (tables.c.used_at > time.time() - _HOUR) | exists().where(
            schema.presence.c.table_id == tables.c.id
        )
        own = select(func.count()).where(tables.c.client == client, tables.c.status != "over", in_use)
        if connection.execute(own).scalar_one() >= settings.max_tables_per_client:
            message = (
                f"One address may have {settings.max_tables_per_client} unfinished tables. Finish one first."
            )
            raise ServiceError(429, "too_many_tables", message, retry_after=60)
        if count_live_tables(connection) >= settings.max_tables:
            raise ServiceError(503, "server_full", "Every table is taken. Try again soon.", retry_after=30)
