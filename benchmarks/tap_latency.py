"""Measure the latency from sending an action to its arrival at another client, including the disk sync.

The baseline is one synced SQLite commit plus the round trip of an empty FastAPI route over HTTPS.
The three measurements are interleaved. Run: python -m benchmarks.tap_latency
"""

import asyncio
import multiprocessing
import socket
import sqlite3
import time
from pathlib import Path
from statistics import mean, median

from fastapi import FastAPI, Response

from benchmarks.https_client import HttpsClient
from benchmarks.support.dealt_wars import deal_campaign_events
from benchmarks.support.server import Server, run_server
from companion_api.common.addresses import LOOPBACK
from companion_api.desktop.listener import Listener
from companion_api.desktop.network import bind_sockets

CAMPAIGN_COUNT = 5


def serve_empty_route(listening_socket: socket.socket, certificate_path: Path) -> None:
    app = FastAPI()

    @app.get("/api/empty")
    async def get_empty_response() -> Response:
        return Response(status_code=204)

    Listener(app, ssl_certfile=certificate_path).run([listening_socket])


async def measure_durations(server: Server, baseline_port: int) -> dict[str, list[float]]:
    baseline_database = sqlite3.connect(server.data_directory / "baseline.db", isolation_level=None)
    baseline_database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; CREATE TABLE log (x)"
    )
    baseline_client = await HttpsClient.connect(server, baseline_port)
    client = await HttpsClient.connect(server)
    durations: dict[str, list[float]] = {"commit": [], "route": [], "tap": []}
    for seed in range(CAMPAIGN_COUNT):
        table_id = await client.open_table("Ana", "Ben")
        subscriber = await (await HttpsClient.connect(server)).subscribe(table_id)
        for revision, event in enumerate(deal_campaign_events(seed)):
            start_time = time.perf_counter()
            baseline_database.execute("INSERT INTO log VALUES (?)", (str(event),))
            commit_end_time = time.perf_counter()
            await baseline_client.request_json("/empty")
            route_end_time = time.perf_counter()
            client.send_action(table_id, revision, event)
            await subscriber.read_revision()
            durations["tap"].append(time.perf_counter() - route_end_time)
            durations["route"].append(route_end_time - commit_end_time)
            durations["commit"].append(commit_end_time - start_time)
            await client.read_response()
        subscriber.close()
    baseline_database.close()
    return durations


def main() -> None:
    with run_server() as server:
        listening_socket, _ = bind_sockets(LOOPBACK, 0)
        baseline_process = multiprocessing.Process(
            target=serve_empty_route,
            args=(listening_socket, server.data_directory / "certificate.pem"),
            daemon=True,
        )
        baseline_process.start()
        try:
            durations = asyncio.run(measure_durations(server, listening_socket.getsockname()[1]))
        finally:
            baseline_process.kill()
    print(f"{len(durations['tap'])} taps")
    for average in (median, mean):
        commit_ms, route_ms, tap_ms = (1000 * average(durations[name]) for name in ("commit", "route", "tap"))
        print(
            f"{average.__name__}: tap to other phone {tap_ms:.2f} ms; commit {commit_ms:.2f} ms + "
            f"empty route {route_ms:.2f} ms; {tap_ms / (commit_ms + route_ms):.2f}x (at most 3x)"
        )


if __name__ == "__main__":
    main()
