"""One log line and one count for each request, and a plain 500 for a fault of ours."""

import logging
import time
import uuid
from http import HTTPMethod

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from emptyseat.service.api.problems import HttpError, refusal
from emptyseat.service.metrics import Metrics

_log = logging.getLogger("emptyseat.requests")


class Observe:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app = app
        self._metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        began = time.perf_counter()
        request_id = uuid.uuid4().hex[:16]
        answered = False

        async def send_and_record(message: Message) -> None:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered = True
                MutableHeaders(scope=message)["X-Request-ID"] = request_id
                self._record(scope, request_id, message["status"], time.perf_counter() - began)
            await send(message)

        try:
            await self._app(scope, receive, send_and_record)
        except Exception:
            _log.exception("request failed", extra={"request_id": request_id})
            if not answered:
                message = f"The server failed. Its log has the cause under request {request_id}."
                await refusal(HttpError(500, "internal_error", message))(scope, receive, send_and_record)

    def _record(self, scope: Scope, request_id: str, status: int, seconds: float) -> None:
        # The route's pattern, never the URL: a table's id is an invitation, and a query may hold one.
        route = getattr(scope.get("route"), "path", None) or "other"
        method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
        self._metrics.requests.labels(method, route, status).inc()
        self._metrics.seconds.labels(route).observe(seconds)
        fields = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000, 1)}
        _log.info("request", extra={**fields, "request_id": request_id})
