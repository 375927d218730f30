"""The one exit through which a seat learns anything of its table. It is built from allowed fields only."""

from dataclasses import replace

from emptyseat.service.http.table_schemas import Invitation, Seating, SeatView, TableSchemas, TableView
from emptyseat.service.tables.table import SPECTATOR, Seat, Table


def table_view(schemas: TableSchemas, seat: Seat, clock: float) -> TableView:
    table, now = seat.table, seat.table.now(clock)
    return schemas.view.model_construct(
        id=table.id,
        version=table.seat_versions[seat.number],
        status=table.status,
        seat=seat.number,
        spectator=seat.number == SPECTATOR,
        host=table.host,
        seats=_seats(table),
        choices=table.choices,
        seeded=table.opened.seeded,
        keeps_tracings=table.opened.keeps_tracings,
        invite=None if seat.number == SPECTATOR else table.opened.invite,
        rematch=table.rematch is not None,
        now=now,
        # The engine's own `now` is the time of the last move, which may be a hidden one.
        view=None if table.state is None else replace(table.view(seat.number), now=now),
    )


def invitation_to(schemas: TableSchemas, table: Table) -> Invitation:
    return schemas.invitation(
        game=table.choices.game,
        level=table.choices.level,
        seats=_seats(table),
        open=table.status == "waiting" and bool(table.empty_seats),
    )


def _seats(table: Table) -> list[SeatView]:
    seats, bots = [], table.bots
    for seat in range(table.choices.seats):
        person = table.people.get(seat)
        is_bot = person.is_program if person else seat in table.bot_names
        seats.append(
            SeatView(
                seat=seat,
                name=table.name_of(seat),
                kind="bot" if is_bot else "person" if person else "empty",
                away=person is not None and person.away_since is not None,
                stand_in=person is not None and seat in bots,
                program=person is not None and person.is_program,
                bot=table.choices.bot_of(seat) if person is None or seat in bots else None,
            )
        )
    return seats


def seating(schemas: TableSchemas, seat: Seat, token: str, clock: float) -> Seating:
    """A spectator gets that table's own token."""
    token = seat.table.spectator_token if seat.number == SPECTATOR else token
    return schemas.seating(token=token, table=table_view(schemas, seat, clock))
