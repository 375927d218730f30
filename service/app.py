"""Puts the service together: routes, the middleware in front of them, and the web client."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware

from emptyseat.service.games import served_games
from emptyseat.service.http import server_routes
from emptyseat.service.http.access import Access
from emptyseat.service.http.bodies import BodyLimits
from emptyseat.service.http.callers import TrackCaller
from emptyseat.service.http.deck_routes import deck_routes
from emptyseat.service.http.game import GameFactory
from emptyseat.service.http.lobby_routes import lobby_routes
from emptyseat.service.http.metrics import Metrics, Observe
from emptyseat.service.http.openapi import DESCRIPTION, DocumentedApp, add_api_page
from emptyseat.service.http.play_routes import play_routes
from emptyseat.service.http.problems import answer_errors_as_problems
from emptyseat.service.http.streams import Streams
from emptyseat.service.http.table_schemas import TableSchemas
from emptyseat.service.settings import Settings
from emptyseat.service.storage.database import Database
from emptyseat.service.tables.service import running_tables
from emptyseat.service.tables.side import Sides
from emptyseat.service.workers.pool import Workers

WEB_CLIENT = Path(__file__).parent / "web"


def create_app(settings: Settings, games: Sequence[GameFactory] | None = None) -> FastAPI:
    """By default, with the games of the registry."""
    workers = Workers(settings.model_threads, settings.max_waiting)
    served = [serve(settings, workers) for serve in games or served_games()]
    metrics = Metrics()
    streams = Streams(settings)
    metrics.streams.set_function(streams.by_client.total)
    metrics.model_requests.set_function(lambda: workers.admitted)

    async def drop_work_at_the_stop() -> None:
        await streams.closing.wait()
        workers.close()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        await asyncio.to_thread(warm_up, app)
        dropping = asyncio.create_task(drop_work_at_the_stop())
        try:
            async with running_tables(settings, partial(table_sides, app)) as tables:
                app.state.tables = tables
                app.state.health_checks.append(tables.check)
                metrics.watch(tables)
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
        middleware=_middleware(settings, metrics),
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.settings = settings
    app.state.workers = workers
    app.state.games = {game.name: game for game in served}
    app.state.metrics = metrics
    app.state.streams = streams
    app.state.health_checks = [workers.check]
    app.state.lan_url = None
    schemas = TableSchemas(served)
    routers = [
        server_routes.router,
        lobby_routes(schemas),
        play_routes(schemas),
        deck_routes(served, workers),
    ]
    routers += [router for game in served for router in game.routers(schemas)]
    answer_errors_as_problems(app, routers)
    for router in routers:
        app.include_router(router)
    add_api_page(app)
    # Windows may have scripts registered as plain text, which a browser refuses to run.
    mimetypes.add_type("text/javascript", ".js")
    app.frontend("/", directory=WEB_CLIENT, fallback=None, check_dir=False)
    return app


def warm_up(app: FastAPI) -> None:
    for game in app.state.games.values():
        game.models.warm_up()


def table_sides(app: FastAPI, database: Database) -> Sides:
    return {name: game.table_side(database) for name, game in app.state.games.items()}


def _middleware(settings: Settings, metrics: Metrics) -> list[Middleware]:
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
        Middleware(TrackCaller),
        Middleware(BodyLimits, settings),
    ]
