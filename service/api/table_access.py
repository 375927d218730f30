"""How a route gets at the tables, and at the token that the client sent."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import Depends, FastAPI, Path, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from prometheus_client import Counter, Gauge

from emptyseat.service.api.dependencies import ClientAddress
from emptyseat.service.api.problems import HttpError
from emptyseat.service.tables.service import TableService, running_tables
from emptyseat.service.tables.store import unknown_table

_BEARER = HTTPBearer(
    scheme_name="Token",
    description="A seat's token, a table's invite or a deck's token, as the route says.",
    auto_error=False,
)


@asynccontextmanager
async def tables_lifespan(app: FastAPI) -> AsyncIterator[None]:
    async with running_tables(app.state.settings, app.state.loaded) as tables:
        app.state.tables = tables
        app.state.health_checks.append(tables.check)
        registry = app.state.metrics.registry
        live = Gauge("emptyseat_live_tables", "Tables with someone at them.", registry=registry)
        live.set_function(lambda: tables.presence.live_tables)
        entries = Counter("emptyseat_table_entries", "Log entries stored by this server.", registry=registry)
        tables.store.after_commit.append(lambda sitting: entries.inc(len(sitting.added)))
        yield


async def _tables(request: Request) -> TableService:
    tables: TableService = request.app.state.tables
    return tables


async def _token(credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]) -> str:
    if credentials is None:
        raise HttpError(401, "token_required", "Send the token as `Authorization: Bearer …`.")
    return credentials.credentials


async def _table_id(table_id: Annotated[str, Path()]) -> str:
    if not (table_id.isascii() and table_id.isalnum()):  # PostgreSQL cannot even be asked about a NUL
        raise unknown_table()
    return table_id


async def _client(address: ClientAddress, tables: Annotated[TableService, Depends(_tables)]) -> str:
    return tables.lobby.client_tags.of(address)


TablesDep = Annotated[TableService, Depends(_tables)]
BearerToken = Annotated[str, Depends(_token)]
TableId = Annotated[str, Depends(_table_id)]
ClientTag = Annotated[str, Depends(_client)]
