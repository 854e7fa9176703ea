"""One HTTP connection. uvicorn by itself limits neither the size of headers nor the time to send them."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from companion_api.common import limits


class Connection(HttpToolsProtocol):
    _header_bytes = 0
    _timeout: asyncio.TimerHandle | None = None
    has_partial_request = False
    """Whether the client has sent data that no running request handler will read."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_timeout()

    def connection_lost(self, exc: Exception | None) -> None:
        self._cancel_timeout()
        super().connection_lost(exc)

    def data_received(self, data: bytes | memoryview) -> None:
        self._header_bytes += len(data)
        # This also covers the rest of a body whose request has already been refused.
        if self.cycle is None or self.cycle.response_complete:
            self.has_partial_request = True
            self._start_timeout()
        super().data_received(data)
        if self._header_bytes > limits.MAX_HEADER_BYTES:
            self.transport.abort()

    def on_headers_complete(self) -> None:
        super().on_headers_complete()
        self._header_bytes, self.has_partial_request = 0, False
        self._cancel_timeout()

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0
        super().on_body(body)

    def _start_timeout(self) -> None:
        if self._timeout is None:
            seconds = min(limits.HEADER_TIMEOUT_SECONDS, self.timeout_keep_alive)
            self._timeout = self.loop.call_later(seconds, self.transport.abort)

    def _cancel_timeout(self) -> None:
        if self._timeout:
            self._timeout.cancel()
            self._timeout = None
