"""A minimal HTTPS client for the companion's API, so that client overhead does not distort timings."""

import asyncio
import json
import re
import ssl
from itertools import count
from typing import Any, Self

from benchmarks.support.server import Server

_action_ids = count()


class HttpsClient:
    """One keep-alive connection."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, secret: str) -> None:
        self._reader, self._writer, self._secret = reader, writer, secret

    @classmethod
    async def connect(cls, server: Server, port: int | None = None) -> Self:
        """Connect to the HTTPS port of `server`, or to another `port` that uses the same certificate."""
        ssl_context = ssl.create_default_context(cafile=server.data_directory / "certificate.pem")
        reader, writer = await asyncio.open_connection("127.0.0.1", port or server.port + 1, ssl=ssl_context)
        return cls(reader, writer, server.secret)

    def send_request(self, path: str, body: Any = None) -> None:
        """Send a GET if `body` is None, and otherwise a POST of bytes or JSON."""
        media_subtype = "octet-stream" if isinstance(body, bytes) else "json"
        content = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body).encode()
        headers = (
            f"{'GET' if body is None else 'POST'} /api{path} HTTP/1.1\r\nHost: laptop\r\n"
            f"Authorization: Bearer {self._secret}\r\nContent-Type: application/{media_subtype}\r\n"
            f"Content-Length: {len(content)}\r\n\r\n"
        )
        self._writer.write(headers.encode() + content)

    def send_action(self, table_id: str, revision: int, event: dict[str, Any]) -> None:
        action = {"id": f"tap-{next(_action_ids)}", "revision": revision, "events": [event]}
        self.send_request(f"/campaigns/{table_id}/actions", action)

    async def read_response(self) -> bytes:
        """Return the body of the next response. Raise `RuntimeError` unless its status is 2xx."""
        headers = await self._reader.readuntil(b"\r\n\r\n")
        length_match = re.search(rb"content-length: (\d+)", headers)
        body = await self._reader.readexactly(int(length_match[1])) if length_match else b""
        if not headers.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(f"{headers.splitlines()[0]!r}: {body!r}")
        return body

    async def request_json(self, path: str, body: Any = None) -> Any:
        self.send_request(path, body)
        return json.loads(await self.read_response() or b"null")

    async def open_table(self, *player_names: str) -> str:
        """Create a Campaign and return its table id."""
        snapshot = await self.request_json(
            "/campaigns", {"players": [{"name": name} for name in player_names]}
        )
        return str(snapshot["id"])

    async def subscribe(self, table_id: str) -> Self:
        """Open the table's event stream on this connection and consume the initial snapshot."""
        self.send_request(f"/tables/{table_id}/events")
        await self.read_response()
        await self.read_revision()
        return self

    async def read_revision(self) -> int:
        """Wait for the next snapshot on the event stream and return its revision."""
        while True:
            message = await self._reader.readuntil(b"\n\n")
            if revision_match := re.search(rb'event: table\ndata: .*?"revision":(\d+)', message):
                return int(revision_match[1])

    def close(self) -> None:
        self._writer.transport.abort()
