"""Routes for playing at a table: a seat's view, its moves, its photos and the log."""

import asyncio
from contextlib import aclosing, nullcontext
from typing import Annotated, Any

from fastapi import APIRouter, Body, Header, Query, Response
from fastapi.sse import ServerSentEvent

from emptyseat.data.dekalko.deck import PHOTO_TYPE
from emptyseat.engine import log
from emptyseat.engine.dekalko.game import photo_for
from emptyseat.engine.dekalko.moves import TakeCover
from emptyseat.engine.errors import IllegalMoveError
from emptyseat.service.api.problems import HttpError
from emptyseat.service.api.streams import Events, EventStream
from emptyseat.service.api.table_access import BearerToken, TableId, TablesDep
from emptyseat.service.api.table_schemas import Labels, SeatMove, TableView
from emptyseat.service.api.table_views import table_view
from emptyseat.service.priority import table_work
from emptyseat.service.tables.choices import Locale
from emptyseat.service.tables.entries import Moved
from emptyseat.service.tables.service import TableService
from emptyseat.service.tables.table import Seat, Table

router = APIRouter(prefix="/v1/tables/{table_id}", tags=["tables"])

_PRIVATE = {"Cache-Control": "no-store"}


async def _view_json(seat: Seat, clock: float) -> str:
    def write() -> str:
        return table_view(seat, clock).model_dump_json()

    if seat.table.status == "over":  # Diego's control sheet is too much work for the event loop
        return await asyncio.to_thread(write)
    return write()


async def _answer(tables: TableService, seat: Seat) -> Response:
    return Response(await _view_json(seat, tables.clock.now()), 200, _PRIVATE, "application/json")


@router.get("", response_model=TableView)
async def get_table(table_id: TableId, token: BearerToken, tables: TablesDep) -> Response:
    """The table as your seat sees it now."""
    return await _answer(tables, await tables.database.run(tables.play.visit, table_id, token))


@router.post("/moves", response_model=TableView)
async def make_move(
    table_id: TableId,
    token: BearerToken,
    tables: TablesDep,
    move: Annotated[SeatMove, Body(examples=[{"type": "passe"}, {"type": "guess", "text": "chat"}])],
    idempotency_key: Annotated[
        str | None, Header(max_length=200, description="A move sent again with its key counts once.")
    ] = None,
) -> Response:
    """Play a move. It is on disk before the answer leaves."""
    if isinstance(move, TakeCover):
        await tables.weighing.run(tables.play.weigh_tracing, table_id, token, move)
    with table_work.in_progress():
        seat = await tables.database.run(tables.play.move, table_id, token, move, idempotency_key)
        return await _answer(tables, seat)


@router.get("/events", response_class=EventStream, status_code=200)
async def follow_table(
    table_id: TableId,
    token: BearerToken,
    tables: TablesDep,
    heartbeat: Annotated[
        bool, Query(description="You call `POST presence` yourself; this stream does not count as presence.")
    ] = False,
    last_event_id: Annotated[
        str, Header(pattern=r"^[0-9]{0,18}$", description="Resume after this version.")
    ] = "",
) -> Response:
    """Server-sent events. Each one's `data` is a whole `TableView`, and its `id` is that view's version."""
    seat = await tables.database.run(tables.play.visit, table_id, token)
    sent = int(last_event_id) if last_event_id else None
    start = seat.table
    if sent is not None:
        start = await tables.database.run(tables.store.as_it_was, seat.table, seat.number, sent)
    return EventStream(_events(tables, start, seat.number, sent, holds_seat=not heartbeat))


async def _events(
    tables: TableService, start: Table, seat: int, sent: int | None, holds_seat: bool
) -> Events:
    async def event(table: Table) -> ServerSentEvent:
        latest = tables.store.remembered(table.id) or table
        is_past = latest.seat_versions[seat] > table.seat_versions[seat]
        data = await _view_json(Seat(table, seat), table.clock if is_past else tables.clock.now())
        return ServerSentEvent(raw_data=data, id=str(table.seat_versions[seat]))

    with tables.presence.hold(start.id, seat) if holds_seat else nullcontext():
        async with aclosing(tables.feed.follow(start)) as versions:
            async for table in versions:
                if table.seat_versions[seat] != sent:
                    sent = table.seat_versions[seat]
                    yield await event(table)


@router.get("/photos/{round_number}", response_class=Response, responses={200: {"content": {PHOTO_TYPE: {}}}})
async def get_photo(
    table_id: TableId,
    token: BearerToken,
    tables: TablesDep,
    round_number: int,
    seat: Annotated[
        int | None, Query(description="Another seat, once its drawing has been revealed.")
    ] = None,
) -> Response:
    """Your Dekalko photo of a round, counting from 1."""
    table, own = await tables.database.run(tables.play.visit, table_id, token)
    card = None
    if table.choices.game == "dekalko" and table.state is not None:
        card = photo_for(table.state, own, round_number, own if seat is None else seat)
    if card is None:
        raise HttpError(404, "photo_hidden", "That photo is not dealt, or not yet revealed to your seat.")
    photo = await tables.database.run(lambda: tables.kits.of(table.opened.cards.sets).photo(card))
    return Response(photo, headers=_PRIVATE, media_type=PHOTO_TYPE)


@router.get("/labels")
async def get_labels(
    table_id: TableId, token: BearerToken, tables: TablesDep, locale: Locale | None = None
) -> Labels:
    """Words to complete a guess from, at Dekalko's easy level: the deck's labels among the vocabulary."""
    table, _ = await tables.database.run(tables.play.visit, table_id, token)
    if table.choices.game != "dekalko" or table.choices.level != "easy":
        raise HttpError(404, "no_completion", "Only Dekalko's easy level completes words.")
    kit = await tables.database.run(tables.kits.of, table.opened.cards.sets)
    return Labels(labels=kit.words(locale or table.choices.locale))


@router.get("/log", response_model=dict[str, Any])
async def get_log(table_id: TableId, token: BearerToken, tables: TablesDep) -> Response:
    """The finished game: the cards as dealt and every move, in the format of `emptyseat arena`'s logs."""
    table, _ = await tables.database.run(tables.play.visit, table_id, token)
    if table.status != "over":
        raise IllegalMoveError("not_over", "The log holds the game's secrets, and opens when it is over.")
    return Response(await tables.database.run(_game_log, tables, table), 200, _PRIVATE, "application/json")


def _game_log(tables: TableService, table: Table) -> str:
    moves = tuple(
        log.Entry(entry.at, entry.event.seat, log.load_move(table.game, entry.event.move))
        for entry in tables.store.log(table.id)
        if isinstance(entry.event, Moved)
    )
    return log.dumps(log.Log(table.game, table.state.setup, moves))
