"""Routes for whoever runs the server."""

from typing import Literal

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel
from starlette.responses import PlainTextResponse

router = APIRouter(tags=["server"])


class Health(BaseModel):
    status: Literal["ok"]
    version: str


@router.get("/healthz")
async def health(request: Request) -> Health:
    """The server answers only once its models are ready, and with 503 while its database is out."""
    for check in request.app.state.health_checks:
        await check()
    return Health(status="ok", version=request.app.version)


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics(request: Request) -> Response:
    """Counts and timings in Prometheus's text format."""
    return Response(generate_latest(request.app.state.metrics.registry), media_type=CONTENT_TYPE_LATEST)
