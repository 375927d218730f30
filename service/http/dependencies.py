"""What a route can ask for in its signature."""

from collections.abc import Awaitable, Callable
from typing import Annotated

from fastapi import Depends, Path, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from emptyseat.service.errors import ServiceError
from emptyseat.service.http.callers import address_of
from emptyseat.service.models import Models
from emptyseat.service.tables.service import TableService
from emptyseat.service.tables.store import UnknownTableError
from emptyseat.service.workers.pool import Workers

_BEARER = HTTPBearer(
    scheme_name="Token",
    description="A seat's token, an invite, or a class's or a deck's token, as the route says.",
    auto_error=False,
)


# These are async only so that FastAPI does not hand each to a thread.


async def _workers(request: Request) -> Workers:
    workers: Workers = request.app.state.workers
    return workers


def models_of(game: str) -> Callable[[Request], Awaitable[Models]]:
    async def models(request: Request) -> Models:
        found: Models = request.app.state.games[game].models
        return found

    return models


async def _tables(request: Request) -> TableService:
    tables: TableService = request.app.state.tables
    return tables


async def _token(credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]) -> str:
    if credentials is None:
        raise ServiceError(401, "token_required", "Send the token as `Authorization: Bearer …`.")
    return credentials.credentials


async def _table_id(table_id: Annotated[str, Path()]) -> str:
    if not (table_id.isascii() and table_id.isalnum()):  # PostgreSQL cannot even be asked about a NUL
        raise UnknownTableError()
    return table_id


async def _client(request: Request, tables: Annotated[TableService, Depends(_tables)]) -> str:
    return tables.lobby.client_tags.of(address_of(request.scope))


TablesDep = Annotated[TableService, Depends(_tables)]
BearerToken = Annotated[str, Depends(_token)]
TableId = Annotated[str, Depends(_table_id)]
ClientTag = Annotated[str, Depends(_client)]
WorkersDep = Annotated[Workers, Depends(_workers)]
