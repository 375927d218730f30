"""Who sent the request in progress, and whether they still wait for its answer."""

import asyncio
from contextvars import ContextVar
from dataclasses import dataclass

from starlette.types import ASGIApp, Receive, Scope, Send


@dataclass(frozen=True)
class Caller:
    address: str
    receive: Receive = asyncio.Future

    async def hang_up(self) -> None:
        """Returns once the client has gone. The request's body must have been read."""
        while (await self.receive())["type"] != "http.disconnect":
            pass


_SERVER_ITSELF = Caller("server")
current_caller = ContextVar("current_caller", default=_SERVER_ITSELF)


def address_of(scope: Scope) -> str:
    return str(scope["client"][0]) if scope.get("client") else "unknown"


class NoteCaller:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        noted = current_caller.set(Caller(address_of(scope), receive))
        try:
            await self._app(scope, receive, send)
        finally:
            current_caller.reset(noted)
