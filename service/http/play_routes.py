"""Routes for playing at a table: a seat's view, its moves and the log."""

import asyncio
from contextlib import aclosing, nullcontext
from typing import Annotated, Any

from fastapi import APIRouter, Body, Header, Query, Response
from fastapi.sse import ServerSentEvent

from emptyseat.engine import log
from emptyseat.engine.errors import IllegalMoveError
from emptyseat.engine.protocol import Move
from emptyseat.service.errors import ServiceError
from emptyseat.service.http.dependencies import BearerToken, TableId, TablesDep
from emptyseat.service.http.router import new_router
from emptyseat.service.http.schemas import reads
from emptyseat.service.http.streams import Events, EventStream
from emptyseat.service.http.table_schemas import ReplayStep, TableSchemas
from emptyseat.service.http.table_views import table_view
from emptyseat.service.tables.entries import Moved
from emptyseat.service.tables.service import TableService
from emptyseat.service.tables.table import Seat, Table
from emptyseat.service.workers.priority import table_work

_MOVES = [{"type": "passe"}, {"type": "guess", "text": "chat"}]


def play_routes(schemas: TableSchemas) -> APIRouter:
    router = new_router(prefix="/v1/tables/{table_id}", tags=["tables"])

    @router.get("", response_model=schemas.view)
    async def get_table(table_id: TableId, token: BearerToken, tables: TablesDep) -> Response:
        """The table as your seat sees it now."""
        return await _answer(schemas, tables, await tables.database.run(tables.play.visit, table_id, token))

    @router.post("/moves", response_model=schemas.view)
    @reads(move=Annotated[schemas.move, Body(examples=_MOVES)])
    async def make_move(
        table_id: TableId,
        token: BearerToken,
        tables: TablesDep,
        move: Move,
        idempotency_key: Annotated[
            str | None, Header(max_length=200, description="A move sent again with its key counts once.")
        ] = None,
    ) -> Response:
        """Play a move. It is on disk before the answer leaves."""
        with table_work.in_progress():
            if any(side.is_slow_to_judge(move) for side in tables.store.sides.values()):
                await tables.judging.run(tables.play.judge_ahead, table_id, token, move)
            seat = await tables.database.run(tables.play.move, table_id, token, move, idempotency_key)
            return await _answer(schemas, tables, seat)

    @router.post("/skip", response_model=schemas.view)
    async def skip_wait(
        table_id: TableId,
        token: BearerToken,
        tables: TablesDep,
        step: Annotated[int, Body(embed=True, ge=0, strict=True, description="Copied from the view.")],
    ) -> Response:
        """In a game with one person who has no move left, the bots finish this step at once.

        Table time jumps forward, so the outcome is the one that waiting would have brought.
        """
        with table_work.in_progress():
            return await _answer(
                schemas, tables, await tables.database.run(tables.play.skip, table_id, token, step)
            )

    @router.get("/events", response_class=EventStream, status_code=200)
    async def follow_table(
        table_id: TableId,
        token: BearerToken,
        tables: TablesDep,
        heartbeat: Annotated[
            bool,
            Query(description="You call `POST presence` yourself; this stream does not count as presence."),
        ] = False,
        last_event_id: Annotated[
            str, Header(pattern=r"^[0-9]{0,18}$", description="Resume after this version.")
        ] = "",
    ) -> Response:
        """Server-sent events. Each `data` is a whole `TableView`, and its `id` is that view's version."""
        seat = await tables.database.run(tables.play.visit, table_id, token)
        sent = int(last_event_id) if last_event_id else None
        start = seat.table
        if sent is not None:
            start = await tables.database.run(tables.store.as_it_was, seat.table, seat.number, sent)
        return EventStream(_events(schemas, tables, seat, start, sent, holds_seat=not heartbeat))

    @router.get("/log", response_model=dict[str, Any])
    async def get_log(table_id: TableId, token: BearerToken, tables: TablesDep) -> Response:
        """The finished game: the cards as dealt and every move, in the format of `emptyseat arena`'s logs."""
        table = await _finished(tables, table_id, token)
        return Response(await tables.database.run(_game_log, tables, table), media_type="application/json")

    @router.get("/replay", response_model=schemas.replay_step)
    async def get_replay_step(
        table_id: TableId, token: BearerToken, tables: TablesDep, step: Annotated[int, Query(ge=0)] = 0
    ) -> ReplayStep:
        """The finished game as a spectator saw it, after that many visible changes."""
        await _finished(tables, table_id, token)
        views = await tables.dealing.run(tables.replays.steps, table_id)
        if step >= len(views):
            raise ServiceError(404, "no_such_step", f"This game's steps go from 0 to {len(views) - 1}.")
        return schemas.replay_step.model_construct(step=step, steps=len(views), view=views[step])

    return router


async def _finished(tables: TableService, table_id: str, token: str) -> Table:
    table, _ = await tables.database.run(tables.play.visit, table_id, token)
    if table.status != "over":
        raise IllegalMoveError("not_over", "The log holds the game's secrets, and opens when it is over.")
    return table


async def _view_json(schemas: TableSchemas, seat: Seat, clock: float) -> str:
    def write() -> str:
        return table_view(schemas, seat, clock).model_dump_json()

    if seat.table.status == "over":  # a game's final account can be too much work for the event loop
        return await asyncio.to_thread(write)
    return write()


async def _answer(schemas: TableSchemas, tables: TableService, seat: Seat) -> Response:
    return Response(await _view_json(schemas, seat, tables.clock.now()), media_type="application/json")


async def _events(
    schemas: TableSchemas,
    tables: TableService,
    viewer: Seat,
    start: Table,
    sent: int | None,
    holds_seat: bool,
) -> Events:
    seat, person = viewer.number, viewer.table.people.get(viewer.number)

    async def event(table: Table) -> ServerSentEvent:
        latest = tables.store.remembered(table.id) or table
        is_past = latest.seat_versions[seat] > table.seat_versions[seat]
        data = await _view_json(schemas, Seat(table, seat), table.clock if is_past else tables.clock.now())
        return ServerSentEvent(raw_data=data, id=str(table.seat_versions[seat]))

    with tables.presence.hold(*viewer) if person and holds_seat else nullcontext():
        async with aclosing(tables.feed.follow(start)) as versions:
            async for table in versions:
                if person and person.token_hash in table.freed:
                    return
                if table.seat_versions[seat] != sent:
                    sent = table.seat_versions[seat]
                    yield await event(table)


def _game_log(tables: TableService, table: Table) -> str:
    moves = tuple(
        log.Entry(entry.at, entry.event.seat, log.load_move(table.game, entry.event.move))
        for entry in tables.store.log(table.id)
        if isinstance(entry.event, Moved)
    )
    names = tuple(map(table.name_of, range(table.choices.seats)))
    return log.dumps(log.Log(table.game, table.started.setup, moves, names))
