"""Routes about the server itself."""

import io
from typing import Literal

import segno
from fastapi import Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel, Field

from emptyseat.service.http.dependencies import TablesDep, WorkersDep
from emptyseat.service.http.router import new_router
from emptyseat.service.http.schemas import RequestBody, answers_file

MAX_QR_LENGTH = 500
_USUAL_LINK_LENGTH = 120
_SVG = "image/svg+xml"

router = new_router(tags=["server"])


class Health(BaseModel):
    status: Literal["ok"]
    busy: list[Literal["models", "bots"]] = Field(
        default=[], description="The model routes turn requests away, or bots think late. Left out if empty."
    )


class ServerFacts(BaseModel):
    version: str
    lan_url: str | None = Field(description="Where other devices reach this server, if they can.")
    bots: dict[str, list[str]] = Field(description="By game, the owner's own bots, for a table's `bots`.")


class QrRequest(RequestBody):
    text: str = Field(min_length=1, max_length=MAX_QR_LENGTH, examples=["http://192.168.1.20:8000/"])


@router.get("/healthz", response_model_exclude_defaults=True)
async def health(request: Request, workers: WorkersDep, tables: TablesDep) -> Health:
    """The server answers once its models are ready. 503: its database is out, or it is stuck or stopping."""
    for check in request.app.state.health_checks:
        await check()
    answer = Health(status="ok")
    if workers.is_full:
        answer.busy.append("models")
    if tables.scheduler.bots_are_late:
        answer.busy.append("bots")
    return answer


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics(request: Request) -> Response:
    """Counts and timings in Prometheus's text format."""
    return Response(generate_latest(request.app.state.metrics.registry), media_type=CONTENT_TYPE_LATEST)


@router.get("/v1/server")
async def describe_server(request: Request, tables: TablesDep) -> ServerFacts:
    """The version, and the address to put in an invite link when the page was opened on 127.0.0.1."""
    bots = {game: list(own) for game, own in tables.bots.own.items()}
    return ServerFacts(version=request.app.version, lan_url=request.app.state.lan_url, bots=bots)


@router.post("/v1/qr", **answers_file(_SVG))
async def draw_qr_code(body: QrRequest, workers: WorkersDep) -> Response:
    """A QR code. The text goes in the body, so that an invite stays out of a proxy's log."""
    return Response(await workers.run(_qr_code, body.text), media_type=_SVG)


def _qr_code(text: str) -> bytes:
    picture = io.BytesIO()
    # Any mask scans. Finding the best one for a long text would keep the GIL from the tables.
    code = segno.make_qr(text, mask=None if len(text) <= _USUAL_LINK_LENGTH else 0)
    code.save(picture, kind="svg", scale=8, light="white", xmldecl=False, omitsize=True)
    return picture.getvalue()
