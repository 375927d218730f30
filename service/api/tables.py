"""Routes that open a table, seat people at it, and start or stop its clock."""

from fastapi import APIRouter, Response

from emptyseat.service.api.table_access import BearerToken, ClientTag, TableId, TablesDep, tables_lifespan
from emptyseat.service.api.table_schemas import Invitation, NewTable, Rematch, SeatClaim, Seating, TableView
from emptyseat.service.api.table_views import invitation_to, table_view
from emptyseat.service.storage.tokens import new_token
from emptyseat.service.tables.dealing import check_deck_token
from emptyseat.service.tables.lobby import new_person

router = APIRouter(prefix="/v1/tables", tags=["tables"], lifespan=tables_lifespan)


@router.post("", status_code=201)
async def create_table(body: NewTable, tables: TablesDep, client: ClientTag) -> Seating:
    """Open a table and take seat 0. Friends join with `table.invite`."""
    choices, token = body.choices(), new_token()
    await tables.database.run(check_deck_token, tables.database, choices, body.deck_token)
    maker = new_person(choices, 0, body.name, body.seen, token)
    seat = await tables.dealing.run(tables.lobby.create, choices, maker, client, body.seed, body.start)
    return Seating(token=token, table=table_view(seat, tables.clock.now()))


@router.get("/{table_id}/invitation")
async def get_invitation(table_id: TableId, invite: BearerToken, tables: TablesDep) -> Invitation:
    """Who is at the table. The bearer token is the invite."""
    return invitation_to(await tables.database.run(tables.lobby.invitation, table_id, invite))


@router.post("/{table_id}/seats", status_code=201)
async def claim_seat(
    table_id: TableId, invite: BearerToken, tables: TablesDep, body: SeatClaim | None = None
) -> Seating:
    """Take the next empty seat. The bearer token is the invite."""
    claim, token = body or SeatClaim(), new_token()
    seat = await tables.database.run(tables.lobby.claim, table_id, invite, claim.name, claim.seen, token)
    return Seating(token=token, table=table_view(seat, tables.clock.now()))


@router.post("/{table_id}/start")
async def start_game(table_id: TableId, token: BearerToken, tables: TablesDep) -> TableView:
    """Deal the cards. Bots fill the empty seats."""
    return table_view(await tables.database.run(tables.lobby.start, table_id, token), tables.clock.now())


@router.post("/{table_id}/pause")
async def pause_game(table_id: TableId, token: BearerToken, tables: TablesDep) -> TableView:
    """Stop the table's time, in a game with one person."""
    return table_view(await tables.database.run(tables.play.pause, table_id, token, True), tables.clock.now())


@router.post("/{table_id}/resume")
async def resume_game(table_id: TableId, token: BearerToken, tables: TablesDep) -> TableView:
    """End a pause."""
    seat = await tables.database.run(tables.play.pause, table_id, token, False)
    return table_view(seat, tables.clock.now())


@router.post("/{table_id}/presence", status_code=204, response_class=Response)
async def stay_at_table(table_id: TableId, token: BearerToken, tables: TablesDep) -> None:
    """Say that you are still here. After 8 seconds with no request and no plain stream, a seat is away."""
    if not tables.play.visit_from_memory(table_id, token):
        await tables.database.run(tables.play.visit, table_id, token)


@router.delete("/{table_id}/presence", status_code=204, response_class=Response)
async def leave_table(table_id: TableId, token: BearerToken, tables: TablesDep) -> None:
    """Be away at once. The seat stays yours: any later request is a return."""
    await tables.database.run(tables.play.leave, table_id, token)


@router.post("/{table_id}/rematch")
async def join_rematch(
    table_id: TableId,
    token: BearerToken,
    tables: TablesDep,
    client: ClientTag,
    body: Rematch | None = None,
) -> Seating:
    """Play again, in the same seat and with the same token. The game starts once everyone has asked."""
    wish = body or Rematch()
    seat = await tables.dealing.run(
        tables.lobby.rematch, table_id, token, client, wish.seen, wish.focus, wish.deck_token
    )
    return Seating(token=token, table=table_view(seat, tables.clock.now()))
