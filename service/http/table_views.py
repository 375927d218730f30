"""The one exit through which a seat learns anything of its table. It is built from allowed fields only."""

from dataclasses import replace

from emptyseat.service.http.table_schemas import Invitation, SeatView, TableSchemas, TableView
from emptyseat.service.tables.table import Seat, Table


def table_view(schemas: TableSchemas, seat: Seat, clock: float) -> TableView:
    table, now = seat.table, seat.table.now(clock)
    return schemas.view.model_construct(
        id=table.id,
        version=table.seat_versions[seat.number],
        status=table.status,
        seat=seat.number,
        host=table.opened.host,
        seats=_seats(table),
        choices=table.choices,
        seeded=table.opened.seeded,
        keeps_tracings=table.opened.keeps_tracings,
        invite=table.opened.invite if table.status == "waiting" else None,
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
        open=table.status == "waiting" and len(table.people) < table.choices.seats,
    )


def _seats(table: Table) -> list[SeatView]:
    stand_ins = table.bots
    seats = [
        SeatView(seat=n, name=p.name, kind="person", away=p.away_since is not None, stand_in=n in stand_ins)
        for n, p in enumerate(table.people)
    ]
    for number in table.empty_seats:
        name = table.bot_names[number - len(table.people)] if table.bot_names else ""
        seats.append(
            SeatView(seat=number, name=name, kind="bot" if name else "empty", away=False, stand_in=False)
        )
    return seats
