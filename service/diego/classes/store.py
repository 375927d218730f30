"""Classes in SQL. A pupil's game is an ordinary table, which a row ties to its class. All of it blocks."""

import secrets
import time
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, Row, delete, func, insert, select, update

from emptyseat.engine.diego.state import DiegoState
from emptyseat.engine.yielding import giving_way
from emptyseat.service.diego.choices import DiegoChoices
from emptyseat.service.diego.classes.games import add_game
from emptyseat.service.diego.classes.results import misconceptions_of, pupil_of, result_of, told_apart
from emptyseat.service.diego.classes.schemas import ClassReport, GameResult, PupilGame
from emptyseat.service.diego.table import TableCards
from emptyseat.service.errors import ServiceError
from emptyseat.service.settings import Settings
from emptyseat.service.storage.database import StorageError
from emptyseat.service.storage.decks import check_quota
from emptyseat.service.storage.expiry import expiry_date
from emptyseat.service.storage.schema import class_games, classes, tables
from emptyseat.service.storage.tokens import hashed, matches, new_id, new_token
from emptyseat.service.tables.entries import Person
from emptyseat.service.tables.service import TableService
from emptyseat.service.tables.store import UnknownTableError
from emptyseat.service.tables.table import Seat, Table


def unknown_class() -> ServiceError:
    return ServiceError(
        404, "unknown_class", "There is no such class. It may have been deleted, or have expired."
    )


class ClassStore:
    def __init__(self, service: TableService, settings: Settings) -> None:
        self._service = service
        self._database = service.database
        self._settings = settings

    def create(self, client: str, name: str, choices: DiegoChoices, token: str) -> str:
        """The class's id. Choices that deal no game are refused now, not in front of the pupils."""
        side = self._service.store.sides[choices.game]
        cards = side.choose_cards(choices, secrets.randbits(63), None)
        class_id = new_id()
        row = {
            "id": class_id,
            "token_hash": hashed(token),
            "invite": new_token(),
            "client": client,
            "name": name,
            "choices": choices.model_dump_json(),
            "cards": None if choices.deck in side.built_in_decks else cards.model_dump_json(),
            "used_at": time.time(),
        }
        limits = self._settings.max_classes_per_client, self._settings.max_classes
        with self._database.writing() as connection:
            count = select(func.count()).select_from(classes)
            check_quota(connection, count, classes.c.client == client, "classes", *limits)
            connection.execute(insert(classes), row)
        return class_id

    def name_of(self, class_id: str, invite: str) -> str:
        with self._database.reading() as connection:
            name: str = _as_pupil(connection, class_id, invite).name
        return name

    def join(self, class_id: str, invite: str, pupil: Person, client: str) -> Seat:
        """A new pupil's first game, already started."""
        with self._database.reading() as connection:
            stored = _as_pupil(connection, class_id, invite)

        def enrol(connection: Connection, table: Table) -> None:
            connection.execute(update(classes).where(classes.c.id == class_id).values(used_at=time.time()))
            _as_pupil(connection, class_id, invite)  # now locked, and perhaps deleted meanwhile
            add_game(connection, class_id, table.id, pupil.name, table)

        choices = DiegoChoices.model_validate_json(stored.choices)
        cards = TableCards.model_validate_json(stored.cards) if stored.cards else None
        return self._service.lobby.create(choices, pupil, client, None, True, earlier=cards, stored=enrol)

    def report(self, class_id: str, token: str) -> ClassReport:
        query = select(class_games, tables.c.status, tables.c.used_at).join(tables)
        with self._database.reading() as connection:
            stored = _as_teacher(connection, class_id, token)
            rows = connection.execute(
                query.where(class_games.c.class_id == class_id).order_by(class_games.c.started_at)
            ).all()
        games: dict[tuple[str, str], list[PupilGame]] = {}
        for row in giving_way(rows):
            with suppress(UnknownTableError):  # closed or expired a moment ago
                game = self._game_of(row)
                games.setdefault((row.pupil, row.name), []).append(game)
        pupils = list(map(pupil_of, told_apart(name for _, name in games), games.values()))
        return ClassReport(
            id=class_id,
            name=stored.name,
            invite=stored.invite,
            choices=DiegoChoices.model_validate_json(stored.choices),
            expires_at=expiry_date(max(row.used_at for row in (stored, *rows)), self._settings.table_days),
            pupils=pupils,
            misconceptions=misconceptions_of(pupils),
        )

    def delete(self, class_id: str, token: str) -> None:
        """With its tables, which hold the pupils' names. The class goes last, so a failure can be retried."""
        this_class = classes.c.id == class_id
        with self._database.writing() as connection:
            _as_teacher(connection, class_id, token)
            connection.execute(update(classes).where(this_class).values(invite=new_token()))
        while table_ids := self._table_ids(class_id):  # a rematch may have come in meanwhile
            for table_id in table_ids:
                with suppress(UnknownTableError), self._service.store.transaction(table_id) as transaction:
                    transaction.is_deleted = True
        with self._database.writing() as connection:
            connection.execute(delete(classes).where(this_class))
        self._database.erase_deleted()

    def _table_ids(self, class_id: str) -> list[str]:
        with self._database.reading() as connection:
            return list(connection.scalars(select(class_games.c.table_id).filter_by(class_id=class_id)))

    def _game_of(self, row: Row[Any]) -> PupilGame:
        is_over = row.status == "over"
        return PupilGame(
            status="finished" if is_over else "playing" if row.status == "playing" else "away",
            practice=row.practice,
            started_at=datetime.fromtimestamp(int(row.started_at), UTC),
            result=self._result(row) if is_over else None,
        )

    def _result(self, row: Row[Any]) -> GameResult:
        """Worked out once: a live view asks every few seconds, and replaying a game is slow."""
        if row.result:
            return GameResult.model_validate_json(row.result)
        state = self._service.store.get(row.table_id).started
        assert isinstance(state, DiegoState)
        result = result_of(state)
        keep = update(class_games).filter_by(table_id=row.table_id).values(result=result.model_dump_json())
        with suppress(StorageError), self._database.writing(synced=False) as connection:
            connection.execute(keep)
        return result


def _stored(connection: Connection, class_id: str) -> Row[Any]:
    stored = connection.execute(select(classes).where(classes.c.id == class_id)).first()
    if stored is None:
        raise unknown_class()
    return stored


def _as_teacher(connection: Connection, class_id: str, token: str) -> Row[Any]:
    stored = _stored(connection, class_id)
    if not matches(token, stored.token_hash):
        raise ServiceError(403, "wrong_class_token", "This is not the teacher's token for the class.")
    return stored


def _as_pupil(connection: Connection, class_id: str, invite: str) -> Row[Any]:
    stored = _stored(connection, class_id)
    if not matches(invite, hashed(stored.invite)):
        raise ServiceError(403, "wrong_invite", "This is not the class's invite.")
    return stored
