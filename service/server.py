"""Runs the app as a process: takes the port, says where it is, and stops cleanly."""

import contextlib
import errno
import gc
import os
import signal
import socket
import sys
from collections.abc import Callable

import uvicorn
from fastapi import FastAPI

from emptyseat.engine.errors import InputError
from emptyseat.service.app import create_app, warm_up
from emptyseat.service.logs import start_logging
from emptyseat.service.network import announce, urls_for_others
from emptyseat.service.settings import Settings

_SECONDS_TO_FINISH = 10
# Longer than a client's or a proxy's own idle time, so that it never reuses a connection as we close it.
_SECONDS_IDLE = 75
_COLLECTION_THRESHOLDS = (5_000, 5, 200)


class _Server(uvicorn.Server):
    def __init__(self, app: FastAPI, settings: Settings, on_ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            app,
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            forwarded_allow_ips=settings.trusted_proxies,
            timeout_keep_alive=_SECONDS_IDLE,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        super().__init__(config)
        self._app = app
        self._on_ready = on_ready
        self._running = contextlib.AsyncExitStack()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn would turn a bad model or database into a traceback; here it reaches the command line.
        await self._running.enter_async_context(self._app.router.lifespan_context(self._app))
        # A full collection holds up every move. So it skips the libraries and models, and comes seldom.
        gc.freeze()
        gc.set_threshold(*_COLLECTION_THRESHOLDS)
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._app.state.streams.closing.set()
        await super().shutdown(sockets)
        await self._running.aclose()


def run_server(settings: Settings) -> None:
    start_logging(settings)
    _allow_many_connections()
    with _bind("0.0.0.0" if settings.lan else settings.host, settings.port) as listener:
        host, port = listener.getsockname()[:2]
        app = create_app(settings)
        app.state.lan_url = next(iter(urls_for_others(host, port, settings.root_path)), None)
        server = _Server(app, settings, lambda: announce(host, port, settings.root_path))
        # Uvicorn raises the signal again once it has stopped; a stop that was asked for is a success.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with contextlib.suppress(KeyboardInterrupt):
            # Before uvicorn takes the signals, so that a stop need not wait for a download or an export.
            warm_up(app)
            server.run([listener])


def _bind(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError("port_taken", f"Port {port} is in use. Choose another with --port.") from error
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise InputError("cannot_listen", f"Cannot listen on {host}, port {port}: {cause}.") from error


def _allow_many_connections() -> None:
    """Each seat holds a socket, and a process starts with room for as few as 256 files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            wanted = 10_000 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
