"""Routes take the JSON that `BodyLimits` parsed: parsing a large body again would hold up every move."""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute

PARSED_BODY = "emptyseat.parsed_body"  # a key of the request's scope


class _ParsedRequest(Request):
    async def json(self) -> Any:
        return self.scope[PARSED_BODY]


class _Route(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_parsed(request: Request) -> Response:
            return await handle(_ParsedRequest(request.scope, request.receive))

        return handle_parsed


new_router = partial(APIRouter, route_class=_Route)
