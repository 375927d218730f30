"""Routes that open a table, seat people at it, and start or stop its clock."""

from typing import Annotated

from fastapi import APIRouter, Header, Response

from emptyseat.service.http.dependencies import BearerToken, ClientTag, TableId, TablesDep
from emptyseat.service.http.router import new_router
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
from emptyseat.service.http.table_views import invitation_to, seating, table_view
from emptyseat.service.storage.tokens import derived_token, new_token
from emptyseat.service.tables.table import SPECTATOR, Seat


def lobby_routes(schemas: TableSchemas) -> APIRouter:
    router = new_router(prefix="/v1/tables", tags=["tables"])

    @router.post("", status_code=201, response_model=schemas.seating)
    @reads(body=schemas.new_table)
    async def create_table(body: NewTable, tables: TablesDep, client: ClientTag) -> Seating:
        """Open a table and take seat 0. Friends join with `table.invite`."""
        fields, token = dict(body), new_token()
        choices_type = tables.store.sides[fields["game"]].choices_type
        choices = choices_type(**{name: fields[name] for name in choices_type.model_fields})
        await tables.database.run(tables.lobby.check_deck_token, choices, body.deck_token)
        tables.bots.check(choices)
        maker = body.person(token)
        seat = await tables.dealing.run(tables.lobby.create, choices, maker, client, body.seed, body.start)
        return seating(schemas, seat, token, tables.clock.now())

    @router.get("/{table_id}/invitation", response_model=schemas.invitation)
    async def get_invitation(table_id: TableId, invite: BearerToken, tables: TablesDep) -> Invitation:
        """Who is at the table. The bearer token is the invite."""
        return invitation_to(schemas, await tables.database.run(tables.seats.invitation, table_id, invite))

    @router.post("/{table_id}/seats", status_code=201, response_model=schemas.seating)
    async def claim_seat(
        table_id: TableId,
        invite: BearerToken,
        tables: TablesDep,
        body: SeatClaim | None = None,
        idempotency_key: Annotated[
            str | None,
            Header(
                max_length=200, description="Sent again, it gets the same seat and token: make it random."
            ),
        ] = None,
    ) -> Seating:
        """Take the first empty seat. The bearer token is the invite."""
        token = derived_token(invite, f"seat {idempotency_key}") if idempotency_key else new_token()
        person = (body or SeatClaim()).person(token)
        seat = await tables.database.run(
            tables.seats.take, table_id, invite, person, token, bool(idempotency_key)
        )
        return seating(schemas, seat, token, tables.clock.now())

    @router.delete("/{table_id}/seats/{seat}", status_code=204, response_class=Response)
    async def free_seat(table_id: TableId, seat: int, token: BearerToken, tables: TablesDep) -> None:
        """Give up your seat for good, or as the host free another person's.

        Before the start it is empty again; after it, a bot plays it. The last person to go closes the table.
        """
        await tables.database.run(tables.seats.free, table_id, token, seat)

    @router.delete("/{table_id}", status_code=204, response_class=Response)
    async def close_table(table_id: TableId, token: BearerToken, tables: TablesDep) -> None:
        """As the host, delete the table and its log. Its event streams end."""
        await tables.database.run(tables.seats.close, table_id, token)

    @router.post("/{table_id}/spectators", status_code=201, response_model=schemas.seating)
    async def watch_table(table_id: TableId, invite: BearerToken, tables: TablesDep) -> Seating:
        """Get a token that only watches, and sees what every seat sees. The bearer token is the invite."""
        table = await tables.database.run(tables.seats.invitation, table_id, invite)
        return seating(schemas, Seat(table, SPECTATOR), table.spectator_token, tables.clock.now())

    @router.post("/{table_id}/start", response_model=schemas.view)
    async def start_game(table_id: TableId, token: BearerToken, tables: TablesDep) -> TableView:
        """Deal the cards. Bots fill the empty seats."""
        return table_view(
            schemas, await tables.database.run(tables.lobby.start, table_id, token), tables.clock.now()
        )

    @router.post("/{table_id}/pause", response_model=schemas.view)
    async def pause_game(table_id: TableId, token: BearerToken, tables: TablesDep) -> TableView:
        """Stop the table's time. For the host, or anyone while the host is away."""
        return table_view(
            schemas, await tables.database.run(tables.play.pause, table_id, token, True), tables.clock.now()
        )

    @router.post("/{table_id}/resume", response_model=schemas.view)
    async def resume_game(table_id: TableId, token: BearerToken, tables: TablesDep) -> TableView:
        """End a pause. For the host, or anyone while the host is away."""
        seat = await tables.database.run(tables.play.pause, table_id, token, False)
        return table_view(schemas, seat, tables.clock.now())

    @router.post("/{table_id}/presence", status_code=204, response_class=Response)
    async def stay_at_table(table_id: TableId, token: BearerToken, tables: TablesDep) -> None:
        """Say that you are still here. A seat is away after `silence_seconds` with no request or stream."""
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
        """Play again, in the same seat and with the same token. The game starts once everyone has asked.

        A spectator follows once `rematch` is true, and gets a new token.
        """
        asked = body or Rematch()
        changes = asked.model_dump(exclude=set(Rematch.model_fields), exclude_none=True)
        seat = await tables.dealing.run(
            tables.lobby.rematch, table_id, token, client, asked.seen, changes, asked.deck_token
        )
        return seating(schemas, seat, token, tables.clock.now())

    return router
