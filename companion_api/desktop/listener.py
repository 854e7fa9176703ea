"""One port of the server: uvicorn, with an accept loop that limits the number of connections."""

import asyncio
import contextlib
import socket
from collections.abc import Iterator
from typing import Any

import uvicorn
from starlette.types import ASGIApp

from companion_api.common import limits
from companion_api.desktop.connection import Connection

ACCEPT_RETRY_SECONDS = 0.05


class Listener(uvicorn.Server):
    def __init__(self, app: ASGIApp, **tls_options: Any) -> None:
        config = uvicorn.Config(
            app,
            lifespan="off",
            ws="none",
            log_level="error",
            access_log=False,
            server_header=False,
            # The rate limit uses the client's address, so no header may replace it.
            proxy_headers=False,
            # Long enough that a tap after a pause needs no new TLS handshake.
            timeout_keep_alive=75,
            timeout_graceful_shutdown=2,
            **tls_options,
        )
        config.load()
        super().__init__(config)
        self._accept_tasks: list[asyncio.Task[None]] = []
        # The keys are in the order of acceptance.
        self._handshakes: dict[asyncio.Task[None], None] = {}

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leave signals to the caller, which stops both listeners."""
        yield

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([])
        self._accept_tasks = [asyncio.create_task(self._accept_connections(bound)) for bound in sockets or ()]

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Abort all connections, because a sleeping phone never completes a graceful close."""
        tasks = [*self._accept_tasks, *self._handshakes]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)

    async def _accept_connections(self, server_socket: socket.socket) -> None:
        """On Windows, asyncio's own accept loop closes the port if a client disconnects while connecting."""
        server_socket.setblocking(False)
        server_socket.listen(self.config.backlog)
        while True:
            try:
                client_socket, _ = await asyncio.get_running_loop().sock_accept(server_socket)
            except OSError:
                await asyncio.sleep(ACCEPT_RETRY_SECONDS)
                continue
            is_full = len(self.server_state.connections) + len(self._handshakes) >= limits.MAX_CONNECTIONS
            if is_full and not self._evict_incomplete_connection():
                client_socket.close()
            else:
                handshake = asyncio.create_task(self._open_connection(client_socket))
                self._handshakes[handshake] = None
                handshake.add_done_callback(lambda task: self._handshakes.pop(task, None))
            await asyncio.sleep(0)

    def _evict_incomplete_connection(self) -> bool:
        """Close a connection with a half-sent request, or else the oldest unfinished TLS handshake."""
        for connection in self.server_state.connections:
            if isinstance(connection, Connection) and connection.has_partial_request:
                connection.has_partial_request = False
                connection.transport.abort()
                return True
        if self.config.ssl and (oldest := next(iter(self._handshakes), None)):
            del self._handshakes[oldest]
            return oldest.cancel()
        return False

    async def _open_connection(self, client_socket: socket.socket) -> None:
        try:
            # On Windows, asyncio leaves Nagle's algorithm on, which delays every response.
            client_socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            await asyncio.get_running_loop().connect_accepted_socket(
                lambda: Connection(self.config, self.server_state, {}),
                client_socket,
                ssl=self.config.ssl,
                ssl_handshake_timeout=limits.HEADER_TIMEOUT_SECONDS if self.config.ssl else None,
            )
        except OSError:
            # A browser disconnects here until its user accepts the certificate.
            client_socket.close()
