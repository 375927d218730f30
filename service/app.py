"""Puts the service together: routes, the guards in front of them, and the web client."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware

from emptyseat.service.api import bot_moves, decks, dekalko, diego, operations, table_play, tables
from emptyseat.service.api.access import Access
from emptyseat.service.api.bodies import BodyLimits
from emptyseat.service.api.callers import NoteCaller
from emptyseat.service.api.document import DESCRIPTION, DocumentedApp, add_api_page
from emptyseat.service.api.observing import Observe
from emptyseat.service.api.problems import answer_errors_as_problems
from emptyseat.service.api.streams import Streams
from emptyseat.service.loaded import Loaded
from emptyseat.service.metrics import Metrics
from emptyseat.service.settings import Settings

WEB_CLIENT = Path(__file__).parent / "web"

# A router's lifespan starts after those above it, and stops before them.
ROUTERS = [
    operations.router,
    dekalko.router,
    diego.router,
    bot_moves.router,
    tables.router,
    table_play.router,
    decks.router,
]


def create_app(settings: Settings, loaded: Loaded | None = None) -> FastAPI:
    loaded = loaded or Loaded(settings)
    metrics = Metrics()
    streams = Streams(settings)
    metrics.streams.set_function(streams.by_client.total)
    metrics.model_requests.set_function(lambda: loaded.workers.admitted)

    async def drop_work_at_the_stop() -> None:
        await streams.closing.wait()
        loaded.workers.close()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        await asyncio.to_thread(loaded.warm_up)
        dropping = asyncio.create_task(drop_work_at_the_stop())
        try:
            yield
        finally:
            streams.closing.set()
            await dropping

    app = DocumentedApp(
        title="Empty Seat",
        description=DESCRIPTION,
        version=version("emptyseat"),
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=lifespan,
        middleware=_guards(settings, metrics),
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.settings = settings
    app.state.loaded = loaded
    app.state.metrics = metrics
    app.state.streams = streams
    app.state.health_checks = [loaded.workers.check]
    app.state.lan_url = None
    answer_errors_as_problems(app, ROUTERS)
    for router in ROUTERS:
        app.include_router(router)
    add_api_page(app)
    # Windows may have scripts registered as plain text, which a browser refuses to run.
    mimetypes.add_type("text/javascript", ".js")
    app.frontend("/", directory=WEB_CLIENT, fallback=None, check_dir=False)
    return app


def _guards(settings: Settings, metrics: Metrics) -> list[Middleware]:
    """Outermost first, so that another origin's page can read every refusal."""
    return [
        Middleware(
            CORSMiddleware,
            allow_origins=settings.cors_origins,
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=["Retry-After", "X-Request-ID", "Location"],
        ),
        Middleware(Observe, metrics),
        Middleware(Access, settings),
        Middleware(NoteCaller),
        Middleware(BodyLimits, settings),
    ]
