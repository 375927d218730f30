"""Who gets in: the Host check, the API key, the path prefix, and the headers that rein a browser in."""

import hmac
import ipaddress
import socket

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from emptyseat.service.errors import ServiceError
from emptyseat.service.http.problems import refusal
from emptyseat.service.settings import Settings

API_KEY_HEADER = "X-API-Key"
CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; font-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_BROWSER_HEADERS = {
    "Content-Security-Policy": CONTENT_SECURITY_POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


def needs_api_key(path: str) -> bool:
    return path.startswith(("/v1/", "/metrics"))


class Access:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._prefix = settings.root_path
        self._api_key = settings.api_key
        machine = socket.gethostname().lower()
        self._names = {"localhost", machine, f"{machine}.local", settings.host.lower()}
        self._names.update(map(_without_port, settings.allowed_hosts))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        if self._prefix and scope["path"] == self._prefix:  # the client's links are relative to a folder
            await RedirectResponse(f"{self._prefix}/")(scope, receive, send)
            return
        # Some proxies strip the prefix and some do not.
        if not scope["path"].startswith(f"{self._prefix}/"):
            scope["path"] = self._prefix + scope["path"]
        scope["root_path"] = self._prefix
        path = scope["path"].removeprefix(self._prefix)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _BROWSER_HEADERS.items():
                    headers.setdefault(name, value)
                headers.setdefault("Cache-Control", "no-store" if needs_api_key(path) else "no-cache")
            await send(message)

        error = self._reason_to_refuse(Headers(scope=scope), path)
        await (refusal(error) if error else self._app)(scope, receive, send_with_headers)

    def _reason_to_refuse(self, headers: Headers, path: str) -> ServiceError | None:
        name = _without_port(headers.get("host", "localhost"))
        if not (name in self._names or "*" in self._names or _is_address(name)):
            message = f"This server does not answer to {name!r}. Add the name with --allowed-hosts."
            return ServiceError(400, "unknown_host", message)
        if self._api_key and needs_api_key(path):
            given = headers.get(API_KEY_HEADER, "").encode("latin-1")
            if not hmac.compare_digest(given, self._api_key.encode()):
                return ServiceError(401, "api_key_required", f"Send this server's key in {API_KEY_HEADER}.")
        return None


def _without_port(host: str) -> str:
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    return name.lower().rstrip(".")


def _is_address(name: str) -> bool:
    """Only a name can be pointed at this machine by another site, so any bare address is safe."""
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
