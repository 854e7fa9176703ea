"""Per-connection limits, and the listener's recovery from connection errors."""

import asyncio
import socket
from contextlib import suppress

import pytest
from starlette.responses import Response

from companion_api.common import limits
from companion_api.desktop.listener import Listener

REQUEST = b"GET / HTTP/1.1\r\nHost: laptop\r\n\r\n"


async def run_with_listener(run_client):
    """Run `run_client(connect, listener)` against a listener that responds to every request with 204."""
    listener, writers = Listener(Response(status_code=204)), []

    async def connect():
        reader, writer = await asyncio.open_connection(*server_socket.getsockname())
        writers.append(writer)
        return reader, writer

    with socket.create_server(("127.0.0.1", 0)) as server_socket:
        server_task = asyncio.create_task(listener.serve([server_socket]))
        try:
            await asyncio.wait_for(run_client(connect, listener), 20)
        finally:
            listener.should_exit = True
            await server_task
            for writer in writers:
                writer.close()


async def get_status(connection, request=REQUEST):
    """Send `request`. Return the status code, or None if the server closes the connection."""
    reader, writer = connection
    writer.write(request)
    with suppress(ConnectionError, asyncio.IncompleteReadError):
        return int((await reader.readuntil(b"\r\n\r\n"))[9:12])
    return None


def test_oversized_headers_close_the_connection(run_async):
    async def run_client(connect, _):
        oversized_request = b"GET / HTTP/1.1\r\nPadding: " + b"a" * limits.MAX_HEADER_BYTES
        assert await get_status(await connect(), oversized_request) is None
        connection = await connect()
        request = REQUEST.replace(b"laptop", b"a" * (limits.MAX_HEADER_BYTES // 2))
        assert [await get_status(connection, request) for _ in range(3)] == [204] * 3

    run_async(run_with_listener(run_client))


def test_connections_over_the_limit_are_closed_until_idle_ones_time_out(monkeypatch, run_async):
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 3)

    async def run_client(connect, listener):
        active_connection = await connect()
        assert await get_status(active_connection) == 204
        listener.config.timeout_keep_alive = 1
        idle_connections = [await connect() for _ in range(2)]
        while len(listener.server_state.connections) < 3:
            await asyncio.sleep(0)
        assert (await get_status(await connect()), await get_status(active_connection)) == (None, 204)
        assert [await get_status(connection, b"") for connection in idle_connections] == [None, None]
        assert await get_status(await connect()) == 204

    run_async(run_with_listener(run_client))


@pytest.mark.parametrize(
    "prefix",
    [b"GET / HT", REQUEST + b"GET / HT", b"POST / HTTP/1.1\r\nHost: laptop\r\nContent-Length: 9999\r\n\r\n"],
)
def test_partial_request_times_out_although_bytes_keep_arriving(monkeypatch, run_async, prefix):
    monkeypatch.setattr(limits, "HEADER_TIMEOUT_SECONDS", 0.3)

    async def run_client(connect, listener):
        _, writer = await connect()
        writer.write(prefix + b"TP/1.1\r\nPadding: ")
        while not listener.server_state.connections:
            await asyncio.sleep(0)
        while listener.server_state.connections:
            writer.write(b"a")
            await asyncio.sleep(0.05)
        assert await get_status(await connect()) == 204

    run_async(run_with_listener(run_client))


def test_partial_requests_do_not_block_a_new_client(monkeypatch, run_async):
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 3)

    async def run_client(connect, listener):
        for _ in range(3):
            (await connect())[1].write(b"GET / HT")
        while sum(connection.has_partial_request for connection in listener.server_state.connections) < 3:
            await asyncio.sleep(0)
        assert await get_status(await connect()) == 204

    run_async(run_with_listener(run_client))


def test_accept_error_does_not_close_the_listening_socket(run_async):
    async def run_client(connect, _):
        loop = asyncio.get_running_loop()

        async def raise_windows_accept_error(_):
            del loop.sock_accept
            raise OSError(22, "The specified network name is no longer available")

        loop.sock_accept = raise_windows_accept_error
        assert [await get_status(await connect()) for _ in range(2)] == [204, 204]
        assert "sock_accept" not in vars(loop)

    run_async(run_with_listener(run_client))


def test_accepted_sockets_set_tcp_nodelay(run_async):
    async def run_client(connect, listener):
        await get_status(await connect())
        (connection,) = listener.server_state.connections
        accepted_socket = connection.transport.get_extra_info("socket")
        assert accepted_socket.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)

    run_async(run_with_listener(run_client))
