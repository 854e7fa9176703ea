"""Kill the server at random times during play, and count lost and duplicated acknowledged actions.

Where the platform supports it, each server is forked from a process that has already imported its modules.
Run: python -m benchmarks.kills [KILLS]
"""

import json
import multiprocessing
import socket
import sys
import tempfile
import threading
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import httpx2

from benchmarks.support.dealt_wars import deal_campaign_events
from companion_api.common.addresses import LOOPBACK
from companion_api.desktop.host import DesktopHost
from companion_api.desktop.listener import Listener
from companion_api.desktop.local_access import grant_local_administrator
from companion_api.http.app import create_app

MAX_KILL_DELAY_SECONDS = 0.02


class DurabilityResult(NamedTuple):
    acknowledged_count: int
    lost_count: int
    duplicate_count: int
    integrity_status: str


def serve_on_socket(data_directory: Path, listening_socket: socket.socket) -> None:
    app = grant_local_administrator(create_app(DesktopHost(data_directory).application))
    Listener(app).run([listening_socket])


class RetryingPlayer:
    """Plays consecutive Campaigns. Like the page, it resends an action that received no response."""

    def __init__(self) -> None:
        self.events_by_table: dict[str, list[dict[str, Any]]] = {}
        self._seeds = count()
        self._table_id, self._pending_events = "", list[dict[str, Any]]()

    def send_next_action(self, client: httpx2.Client) -> None:
        if not self._pending_events:
            response = client.post("/campaigns", json={"players": [{"name": "Ana"}, {"name": "Ben"}]})
            self._table_id, self._pending_events = (
                response.json()["id"],
                deal_campaign_events(next(self._seeds)),
            )
        events = self.events_by_table.setdefault(self._table_id, [])
        action = {"id": f"tap-{len(events)}", "revision": len(events), "events": self._pending_events[:1]}
        client.post(f"/campaigns/{self._table_id}/actions", json=action).raise_for_status()
        events.append(self._pending_events.pop(0))


def run_kill_test(data_directory: Path, kill_count: int) -> DurabilityResult:
    with DesktopHost(data_directory) as host:
        headers = {"Authorization": f"Bearer {host.application.secret.value}"}
    has_forkserver = "forkserver" in multiprocessing.get_all_start_methods()
    process_context: Any = multiprocessing.get_context("forkserver" if has_forkserver else "spawn")
    process_context.set_forkserver_preload(
        ["companion_api.http.app", "companion_api.desktop.listener", "benchmarks.support.dealt_wars"]
    )
    random, player = Random(1), RetryingPlayer()
    with httpx2.Client(headers=headers, timeout=60, trust_env=False) as client:
        for kill_index in range(kill_count + 1):
            with socket.create_server((LOOPBACK, 0)) as listening_socket:
                listening_socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                client.base_url = httpx2.URL(f"http://{LOOPBACK}:{listening_socket.getsockname()[1]}/api")
                server_process = process_context.Process(
                    target=serve_on_socket, args=(data_directory, listening_socket), daemon=True
                )
                server_process.start()
            for _ in range(random.randint(1, 10)):
                player.send_next_action(client)
            threading.Timer(random.uniform(0, MAX_KILL_DELAY_SECONDS), server_process.kill).start()
            with suppress(httpx2.TransportError):
                # The last server only has to acknowledge the pending action.
                while kill_index < kill_count:
                    player.send_next_action(client)
            server_process.join()
    lost_count = duplicate_count = 0
    with DesktopHost(data_directory) as host:
        for table_id, events in player.events_by_table.items():
            saved = [json.loads(entry.events_json)[0] for entry in host.storage.tables.read_log(table_id)]
            lost_count += sum(saved[index : index + 1] != [event] for index, event in enumerate(events))
            duplicate_count += len(saved[len(events) :])
        (integrity_status,) = host.storage.database.execute("PRAGMA integrity_check").fetchone()
    return DurabilityResult(
        sum(map(len, player.events_by_table.values())), lost_count, duplicate_count, integrity_status
    )


def main(kill_count: int = 200) -> None:
    with tempfile.TemporaryDirectory() as directory:
        result = run_kill_test(Path(directory), kill_count)
    print(
        f"{kill_count} kills, {result.acknowledged_count:,} acknowledged actions: {result.lost_count} lost, "
        f"{result.duplicate_count} duplicated; SQLite integrity check: {result.integrity_status}"
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
