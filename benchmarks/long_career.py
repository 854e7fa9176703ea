"""Compare a profile of 5,000 Wars with a profile of 5, each on a separate server.

Every War has a complete card log. Requests alternate between the servers.
Run: python -m benchmarks.long_career [WARS]
"""

import asyncio
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.https_client import HttpsClient
from benchmarks.support.dealt_wars import deal_campaign_events
from benchmarks.support.server import Server, run_server
from companion_api.desktop.host import DesktopHost
from companion_api.games.campaigns.game import CAMPAIGNS
from companion_api.games.campaigns.state import Player, Setup

DISTINCT_CAMPAIGN_COUNT = 100
CAMPAIGN_COUNT = 4
SCREEN_LOAD_COUNT = 300


def populate_database(data_directory: Path, war_count: int) -> None:
    setup = Setup(players=(Player(name="Ana"), Player(name="Ben")))
    campaigns = [
        CAMPAIGNS.event_adapter.validate_python(deal_campaign_events(seed))
        for seed in range(DISTINCT_CAMPAIGN_COUNT)
    ]
    with DesktopHost(data_directory) as host, host.storage.transaction():
        for saved_count in range(0, war_count, 3):
            events = campaigns[saved_count // 3 % DISTINCT_CAMPAIGN_COUNT]
            war_end_indices = [index for index, event in enumerate(events) if event.type == "next_war"]
            if (remaining_count := war_count - saved_count) < 3:
                events = events[: war_end_indices[remaining_count - 1]]
            host.application.tables.open_table(CAMPAIGNS, setup).apply_action(events)


async def measure_durations(servers: list[Server]) -> dict[str, list[list[float]]]:
    """Return the samples in seconds for each operation, as one list per server."""
    clients = [await HttpsClient.connect(server) for server in servers]
    durations: dict[str, list[list[float]]] = defaultdict(lambda: [[] for _ in clients])
    profile_paths = [f"/profiles/{(await client.request_json('/profiles'))[0]['id']}" for client in clients]
    screens = {
        "open the profile": ["{}", "{}/history?limit=11"],
        "open its Hall": ["{}", "{}/hall"],
        "open the home screen": ["/tables?limit=9", "/tables?finished=true&limit=4"],
    }
    random = Random(1)
    for _ in range(SCREEN_LOAD_COUNT):
        for name, paths in screens.items():
            for index, client in random.sample(list(enumerate(clients)), len(clients)):
                start_time = time.perf_counter()
                for path in paths:
                    client.send_request(path.format(profile_paths[index]))
                    await client.read_response()
                durations[name][index].append(time.perf_counter() - start_time)
    for seed in range(CAMPAIGN_COUNT):
        table_ids = [await client.open_table("Ana", "Ben") for client in clients]
        campaign_durations = [0.0] * len(clients)
        for revision, event in enumerate(deal_campaign_events(1000 + seed)):
            for index, client in enumerate(clients):
                start_time = time.perf_counter()
                client.send_action(table_ids[index], revision, event)
                await client.read_response()
                campaign_durations[index] += time.perf_counter() - start_time
        for index, duration in enumerate(campaign_durations):
            durations["play a whole Campaign"][index].append(duration)
    return durations


def main(war_count: int = 5000) -> None:
    with tempfile.TemporaryDirectory() as directory:
        for count in (5, war_count):
            populate_database(Path(directory, str(count)), count)
        with (
            run_server(Path(directory, "5")) as short_server,
            run_server(Path(directory, str(war_count))) as long_server,
        ):
            durations = asyncio.run(measure_durations([short_server, long_server]))
    for name, samples in durations.items():
        short_ms, long_ms = (1000 * median(server_samples) for server_samples in samples)
        print(
            f"{name}: {short_ms:.2f} ms with 5 Wars, {long_ms:.2f} ms with {war_count:,}; "
            f"{long_ms / short_ms:.2f}x (at most 1.5x)"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
