"""CPU time of a Swiss tournament's requests, with client and server in one process, against the print kit.

Run: python -m benchmarks.tournament_speed
"""

import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from fastapi.testclient import TestClient

from benchmarks.support.tournament_client import TournamentClient
from benchmarks.timing import measure_seconds
from companion_api.common.addresses import LOOPBACK, Addresses
from companion_api.desktop.host import DesktopHost
from companion_api.http.app import create_app
from print.kit import render_kit
from print.options import CardOptions

ROUND_COUNTS_BY_PLAYER_COUNT = {100: 7, 1000: 10}
PAIRING_LABEL = "Pair a round"

type Durations = dict[str, list[float]]


@contextmanager
def open_client(data_directory: Path) -> Iterator[TestClient]:
    with DesktopHost(data_directory) as host:
        host.application.addresses = Addresses(8626, (LOOPBACK,))
        headers = {"Authorization": f"Bearer {host.application.secret.value}"}
        with TestClient(create_app(host.application), f"http://{LOOPBACK}/api", headers=headers) as client:
            client.get("/device")
            yield client


def measure_tournament(data_directory: Path, player_count: int, round_count: int) -> Durations:
    durations, random = defaultdict(list), Random(1)

    def measure[Result](label: str, request: Callable[[], Result]) -> Result:
        start_time = time.process_time()
        result = request()
        durations[label].append(time.process_time() - start_time)
        return result

    names = [f"Player {number}" for number in range(player_count)]
    with open_client(data_directory) as client:
        measure("Read a pasted list", partial(client.post, "/player-list", content="\n".join(names)))
        tournament = measure("Create", partial(TournamentClient.create, client, names))
        player = tournament.as_player(names[0])
        for _ in range(round_count):
            for match in measure(PAIRING_LABEL, tournament.pair_round):
                winner, margin = random.choice(match["players"]), random.randint(1, 12)
                measure("Enter a result", partial(tournament.enter_result, match, winner, margin))
            measure("A phone's first poll after a result", partial(player.call, "GET", "/me"))
            measure("A phone's later polls", partial(player.call, "GET", "/me"))
            measure("The room screen's poll", tournament.list_matches)
        for name in ("standings.csv", "standings.pdf", "slips.pdf"):
            measure(name, partial(tournament.send, "GET", f"/{name}")).raise_for_status()
        measure("Ratings", partial(client.get, "/ratings")).raise_for_status()
    with open_client(data_directory) as client:
        measure("All rounds, after a restart", TournamentClient(client, tournament.id).read_view)
    return durations


def main() -> None:
    kit_seconds = min(
        measure_seconds(partial(render_kit, CardOptions()), time.process_time) for _ in range(2)
    )
    print(f"The print kit takes {1000 * kit_seconds:,.0f} ms.")
    for player_count, round_count in ROUND_COUNTS_BY_PLAYER_COUNT.items():
        with tempfile.TemporaryDirectory() as directory:
            durations = measure_tournament(Path(directory), player_count, round_count)
        print(f"\n{f'{player_count:,} players, {round_count} rounds':38}  median  slowest")
        for label, seconds in durations.items():
            print(f"{label:38}{1000 * median(seconds):8,.1f} {1000 * max(seconds):8,.1f} ms")
        print(f"The slowest pairing takes {max(durations[PAIRING_LABEL]) / kit_seconds:.2f}x the kit's time.")


if __name__ == "__main__":
    main()
