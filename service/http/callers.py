"""Who sent the request in progress, and whether they still wait for its answer."""

from starlette.types import ASGIApp, Receive, Scope, Send

from emptyseat.service.workers.pool import Caller, current_caller


def address_of(scope: Scope) -> str:
    return str(scope["client"][0]) if scope.get("client") else "unknown"


class TrackCaller:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        noted = current_caller.set(Caller(address_of(scope), receive))
        try:
            await self._app(scope, receive, send)
        finally:
            current_caller.reset(noted)
