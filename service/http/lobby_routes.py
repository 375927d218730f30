"""Routes that open a table, seat people at it, and start or stop its clock."""

from fastapi import APIRouter, Response

from emptyseat.service.http.dependencies import BearerToken, ClientTag, TableId, TablesDep
from emptyseat.service.http.schemas import reads
from emptyseat.service.http.table_schemas import (
    Invitation,
    NewTable,
    Rematch,
    SeatClaim,
    Seating,
    TableSchemas,
    TableView,
)
from emptyseat.service.http.table_views import invitation_to, table_view
from emptyseat.service.storage.tokens import new_token
from emptyseat.service.tables.lobby import new_person


def lobby_routes(schemas: TableSchemas) -> APIRouter:
    router = APIRouter(prefix="/v1/tables", tags=["tables"])

    @router.post("", status_code=201, response_model=schemas.seating)
    @reads(body=schemas.new_table)
    async def create_table(body: NewTable, tables: TablesDep, client: ClientTag) -> Seating:
        """Open a table and take seat 0. Friends join with `table.invite`."""
        fields, token = dict(body), new_token()
        choices_type = tables.store.sides[fields["game"]].choices_type
        choices = choices_type(**{name: fields[name] for name in choices_type.model_fields})
        await tables.database.run(tables.lobby.check_deck_token, choices, body.deck_token)
        maker = new_person(choices, 0, body.name, body.seen, token)
        seat = await tables.dealing.run(tables.lobby.create, choices, maker, client, body.seed, body.start)
        return schemas.seating(token=token, table=table_view(schemas, seat, tables.clock.now()))

    @router.get("/{table_id}/invitation", response_model=schemas.invitation)
    async def get_invitation(table_id: TableId, invite: BearerToken, tables: TablesDep) -> Invitation:
        """Who is at the table. The bearer token is the invite."""
        return invitation_to(schemas, await tables.database.run(tables.lobby.invitation, table_id, invite))

    @router.post("/{table_id}/seats", status_code=201, response_model=schemas.seating)
    async def claim_seat(
        table_id: TableId, invite: BearerToken, tables: TablesDep, body: SeatClaim | None = None
    ) -> Seating:
        """Take the next empty seat. The bearer token is the invite."""
        claim, token = body or SeatClaim(), new_token()
        seat = await tables.database.run(tables.lobby.claim, table_id, invite, claim.name, claim.seen, token)
        return schemas.seating(token=token, table=table_view(schemas, seat, tables.clock.now()))

    @router.post("/{table_id}/start", response_model=schemas.view)
    async def start_game(table_id: TableId, token: BearerToken, tables: TablesDep) -> TableView:
        """Deal the cards. Bots fill the empty seats."""
        return table_view(
            schemas, await tables.database.run(tables.lobby.start, table_id, token), tables.clock.now()
        )

    @router.post("/{table_id}/pause", response_model=schemas.view)
    async def pause_game(table_id: TableId, token: BearerToken, tables: TablesDep) -> TableView:
        """Stop the table's time, in a game with one person."""
        return table_view(
            schemas, await tables.database.run(tables.play.pause, table_id, token, True), tables.clock.now()
        )

    @router.post("/{table_id}/resume", response_model=schemas.view)
    async def resume_game(table_id: TableId, token: BearerToken, tables: TablesDep) -> TableView:
        """End a pause."""
        seat = await tables.database.run(tables.play.pause, table_id, token, False)
        return table_view(schemas, seat, tables.clock.now())

    @router.post("/{table_id}/presence", status_code=204, response_class=Response)
    async def stay_at_table(table_id: TableId, token: BearerToken, tables: TablesDep) -> None:
        """Say that you are still here. After 8 seconds with no request and no plain stream, a seat is away."""  # noqa: E501
        if not tables.play.visit_from_memory(table_id, token):
            await tables.database.run(tables.play.visit, table_id, token)

    @router.delete("/{table_id}/presence", status_code=204, response_class=Response)
    async def leave_table(table_id: TableId, token: BearerToken, tables: TablesDep) -> None:
        """Be away at once. The seat stays yours: any later request is a return."""
        await tables.database.run(tables.play.leave, table_id, token)

    @router.post("/{table_id}/rematch", response_model=schemas.seating)
    @reads(body=schemas.rematch | None)
    async def join_rematch(
        table_id: TableId,
        token: BearerToken,
        tables: TablesDep,
        client: ClientTag,
        body: Rematch | None = None,
    ) -> Seating:
        """Play again, in the same seat and with the same token. The game starts once everyone has asked."""
        asked = body or Rematch()
        changes = asked.model_dump(exclude=set(Rematch.model_fields), exclude_none=True)
        seat = await tables.dealing.run(
            tables.lobby.rematch, table_id, token, client, asked.seen, changes, asked.deck_token
        )
        return schemas.seating(token=token, table=table_view(schemas, seat, tables.clock.now()))

    return router
