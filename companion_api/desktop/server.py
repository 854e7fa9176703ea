"""The server process: two listeners, periodic maintenance and shutdown."""

import asyncio
import gc
import signal
import socket
import sys
from collections.abc import Callable
from typing import Any

from uvicorn.server import HANDLED_SIGNALS

from companion_api.common import limits
from companion_api.desktop.listener import Listener
from companion_api.storage.sqlite_storage import SqliteStorage

CHECKPOINT_INTERVAL_SECONDS = 2
NETWORK_INTERVAL_SECONDS = 2
SNAPSHOT_INTERVAL_SECONDS = 600


def run_server(
    listeners: dict[Listener, socket.socket], storage: SqliteStorage, refresh_addresses: Callable[[], None]
) -> None:
    """Serve until Ctrl+C, a termination signal or the closing of the terminal."""

    def stop_listeners(*_: object) -> None:
        for listener in listeners:
            listener.should_exit = True

    async def run_checkpoints() -> None:
        while True:
            await asyncio.sleep(CHECKPOINT_INTERVAL_SECONDS)
            storage.checkpoint()

    async def serve_requests() -> None:
        asyncio.get_running_loop().set_exception_handler(_ignore_connection_errors)
        for number in _list_stop_signals():
            signal.signal(number, stop_listeners)
        refresh_addresses()
        tasks = [
            asyncio.create_task(run_checkpoints()),
            asyncio.create_task(_repeat_on_thread(refresh_addresses, NETWORK_INTERVAL_SECONDS)),
            asyncio.create_task(_repeat_on_thread(storage.write_snapshot, SNAPSHOT_INTERVAL_SECONDS)),
        ]
        await asyncio.gather(*(listener.serve([bound]) for listener, bound in listeners.items()))
        for task in tasks:
            task.cancel()

    raise_open_file_limit()
    # A request acquires the interpreter lock several times, and by default waits 5 ms for a worker each time.
    sys.setswitchinterval(0.0002)
    # Objects that exist now are never freed, so the collector need not scan them.
    gc.freeze()
    asyncio.run(serve_requests())
    storage.checkpoint()
    storage.write_snapshot()


def raise_open_file_limit() -> None:
    """The default limit on macOS is 256."""
    if sys.platform != "win32":
        import resource

        soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
        required = 2 * limits.MAX_CONNECTIONS + 256
        if 0 <= soft_limit < required:
            resource.setrlimit(
                resource.RLIMIT_NOFILE,
                (required if hard_limit < 0 else min(required, hard_limit), hard_limit),
            )


def _list_stop_signals() -> list[int]:
    """Include SIGHUP, unless `nohup` has set it to be ignored."""
    hangup = getattr(signal, "SIGHUP", None)
    return [*HANDLED_SIGNALS, *([hangup] if hangup and signal.getsignal(hangup) != signal.SIG_IGN else [])]


async def _repeat_on_thread(function: Callable[[], None], interval_seconds: float) -> None:
    while True:
        await asyncio.to_thread(function)
        await asyncio.sleep(interval_seconds)


def _ignore_connection_errors(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """On Windows, asyncio prints a traceback for each connection that is reset."""
    if not isinstance(context.get("exception"), OSError):
        loop.default_exception_handler(context)
