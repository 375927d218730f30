"""HTTP on plain sockets. The load shares the server's cores, and a full client would take a large part."""

import asyncio
from contextlib import asynccontextmanager


class Connection:
    def __init__(self, reader, writer, address):
        self._reader, self._writer, self._address = reader, writer, address

    async def request(self, method, path, body=b"", token="", key=""):
        """The status and body of the answer."""
        status, headers = await self._ask(method, path, body, token, key)
        length = headers.partition(b"content-length:")[2].split()
        return status, await self._reader.readexactly(int(length[0]) if length else 0)

    async def events(self, path, token):
        """The data of each server-sent event. The server sends each in one chunk, so no line is cut."""
        status, _ = await self._ask("GET", path, b"", token, "")
        if status != 200:
            raise RuntimeError(f"A stream was refused with {status}.")
        async for line in self._reader:
            if line.startswith(b"data: "):
                yield line.removeprefix(b"data: ")

    async def _ask(self, method, path, body, token, key):
        head = f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        head += f"X-Forwarded-For: {self._address}\r\n" if self._address else ""
        head += f"Authorization: Bearer {token}\r\n" if token else ""
        head += f"Idempotency-Key: {key}\r\n" if key else ""
        self._writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        headers = (await self._reader.readuntil(b"\r\n\r\n")).lower()
        return int(headers.split(maxsplit=2)[1]), headers


@asynccontextmanager
async def connected(port, address=""):
    """The server counts the requests as those of `address`, if one is given."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**22)
    try:
        yield Connection(reader, writer, address)
    finally:
        writer.close()
