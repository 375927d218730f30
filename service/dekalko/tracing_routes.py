"""A table's tracings as pictures, for front ends that cannot draw."""

from typing import Annotated, Literal

import numpy as np
from fastapi import Query, Response

from emptyseat.engine.dekalko.game import DEKALKO, tracing_for
from emptyseat.engine.dekalko.moves import SHEET
from emptyseat.engine.dekalko.state import DekalkoState
from emptyseat.service.dekalko.tracing_pictures import tracing_png, tracing_svg
from emptyseat.service.errors import ServiceError
from emptyseat.service.http.dependencies import BearerToken, TableId, TablesDep
from emptyseat.service.http.router import new_router
from emptyseat.service.http.schemas import answers_file
from emptyseat.service.tables.table import SPECTATOR

router = new_router(prefix="/v1/tables/{table_id}", tags=["tables"])

_FORMATS = {"png": (tracing_png, "image/png"), "svg": (tracing_svg, "image/svg+xml")}


@router.get("/tracing", **answers_file(*(media_type for _, media_type in _FORMATS.values())))
async def get_tracing(
    table_id: TableId,
    token: BearerToken,
    tables: TablesDep,
    kind: Annotated[Literal["png", "svg"], Query(alias="format")] = "png",
    seat: Annotated[int | None, Query(description="Yours, or one whose drawing has been shown.")] = None,
    round_number: Annotated[
        int | None, Query(alias="round", description="From 1. By default, this one.")
    ] = None,
) -> Response:
    """A Dekalko tracing on its whole sheet, 1000 pixels square. By default the one on show, or else yours."""
    table, own = await tables.database.run(tables.play.visit, table_id, token)
    tracing = None
    if isinstance(state := table.state, DekalkoState):
        viewer = None if own == SPECTATOR else own
        if seat is None:
            showing = DEKALKO.view(state, viewer).showing
            seat = showing.drawer if showing else own
        tracing = tracing_for(state, viewer, state.round if round_number is None else round_number, seat)
    if tracing is None:
        raise ServiceError(404, "tracing_hidden", "That tracing is not drawn, or not yet shown to your seat.")
    draw, media_type = _FORMATS[kind]
    strokes = [np.array(stroke, np.float32).T for stroke in tracing]
    return Response(await tables.judging.run(draw, strokes, (SHEET, SHEET)), media_type=media_type)
