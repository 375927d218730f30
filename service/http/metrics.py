"""A count for Prometheus and a log line for each request. A fault of ours is a plain 500."""

import logging
import time
import uuid
from http import HTTPMethod

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from emptyseat.service.errors import ServiceError
from emptyseat.service.http.problems import refusal
from emptyseat.service.tables.service import TableService

_log = logging.getLogger("emptyseat.requests")


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.requests = Counter(
            "emptyseat_requests", "Requests answered.", ["method", "route", "status"], registry=registry
        )
        self.seconds = Histogram(
            "emptyseat_request_seconds", "Time to the start of the answer.", ["route"], registry=registry
        )
        self.model_requests = Gauge(
            "emptyseat_model_requests", "Requests that run a model or wait for one.", registry=registry
        )
        self.streams = Gauge("emptyseat_open_streams", "Open event streams.", registry=registry)

    def watch(self, tables: TableService) -> None:
        live = Gauge("emptyseat_live_tables", "Tables with someone at them.", registry=self.registry)
        live.set_function(lambda: tables.presence.live_tables)
        added = Counter(
            "emptyseat_table_entries", "Log entries stored by this server.", registry=self.registry
        )
        tables.store.after_commit.append(lambda transaction: added.inc(len(transaction.added)))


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
                await refusal(ServiceError(500, "internal_error", message))(scope, receive, send_and_record)

    def _record(self, scope: Scope, request_id: str, status: int, seconds: float) -> None:
        # The route's pattern, never the URL: a table's id is an invitation, and a query may hold one.
        route = getattr(scope.get("route"), "path", None) or "other"
        method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
        self._metrics.requests.labels(method, route, status).inc()
        self._metrics.seconds.labels(route).observe(seconds)
        fields = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000, 1)}
        _log.info("request", extra={**fields, "request_id": request_id})
