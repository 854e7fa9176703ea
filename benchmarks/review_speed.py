"""Measure a War review through the library and the API, and its effect on taps at another table."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import batched
from pathlib import Path
from statistics import median, quantiles
from time import process_time

from attrition_tabletop.analysis.review import review_war
from benchmarks.support.dealt_wars import deal_war, list_moves
from benchmarks.support.server import Server
from benchmarks.support.table_client import TableClient
from benchmarks.timing import measure_seconds

WAR_COUNT = 5
CHALLENGE_RATE = 0.4
MOVES_PER_ACTION = 20
IDLE_TAP_COUNT = 200


def open_finished_table(server: Server, seed: int) -> TableClient:
    table = TableClient.open_campaign(server.laptop)
    for moves in batched(
        list_moves(deal_war(seed, challenge_rate=CHALLENGE_RATE)), MOVES_PER_ACTION, strict=False
    ):
        table.apply_action(*moves)
    return table


def request_review(table: TableClient) -> None:
    while not table.client.post(f"/tables/{table.id}/reviews/1").raise_for_status().json()["review"]:
        pass


def measure_tap(table: TableClient) -> float:
    seconds = measure_seconds(partial(table.apply_action, "KH"))
    table.undo()
    return seconds


def print_taps(label: str, durations: list[float]) -> None:
    median_ms, high_ms = 1000 * median(durations), 1000 * quantiles(durations, n=20)[-1]
    print(f"A tap {label}: median {median_ms:.0f} ms, 95th percentile {high_ms:.0f} ms")


def main() -> None:
    wars = [deal_war(seed, challenge_rate=CHALLENGE_RATE) for seed in range(WAR_COUNT)]
    durations = [measure_seconds(partial(review_war, war), process_time) for war in wars]
    print(f"review_war: median {median(durations):.1f} s of CPU time, longest {max(durations):.1f} s")
    with tempfile.TemporaryDirectory() as directory:
        server = Server(Path(directory) / "data")
        try:
            first_table, *tables = (open_finished_table(server, seed) for seed in range(WAR_COUNT))
            for label in ("first", "cached"):
                print(f"API, {label}: {measure_seconds(partial(request_review, first_table)):.3f} s")
            playing_table = TableClient.open_campaign(server.laptop)
            print_taps("with no review", [measure_tap(playing_table) for _ in range(IDLE_TAP_COUNT)])
            with ThreadPoolExecutor(len(tables)) as pool:
                reviews, durations = [pool.submit(request_review, table) for table in tables], []
                while not all(review.done() for review in reviews):
                    durations.append(measure_tap(playing_table))
            print_taps(f"during {len(tables)} reviews", durations)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
