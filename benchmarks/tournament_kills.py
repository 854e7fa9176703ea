"""Run a Swiss tournament while the server is killed during and between rounds, and count what is lost.

Players sign up with their own keys. A tenth of the matches are tapped card by card, four tenths end at their
table with a reported result, and the rest are entered from paper.
Run: python -m benchmarks.tournament_kills [PLAYERS [ROUNDS]]
"""

import multiprocessing
import socket
import sys
import tempfile
import threading
from collections import Counter
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import httpx2

from benchmarks.kills import MAX_KILL_DELAY_SECONDS, serve_on_socket
from benchmarks.support.dealt_wars import deal_campaign_events
from benchmarks.support.table_client import JsonObject
from benchmarks.support.tournament_client import TournamentClient
from companion_api.common.addresses import LOOPBACK
from companion_api.desktop.host import DesktopHost

KILLS_DURING_ROUND = 3
MAX_ATTEMPT_COUNT = 10


class KillResult(NamedTuple):
    kill_count: int
    match_count: int
    lost_count: int
    """Acknowledged pairings and results that differ at the end."""
    wrong_total_count: int
    """Players whose final points differ from the sum of their acknowledged results."""
    rematch_count: int


class RestartingServer(httpx2.HTTPTransport):
    """A transport to a server that can be killed. Like the page, it repeats an unanswered request."""

    def __init__(self, data_directory: Path, listening_socket: socket.socket) -> None:
        super().__init__(trust_env=False)
        self.kill_count = 0
        self._arguments = data_directory, listening_socket
        has_forkserver = "forkserver" in multiprocessing.get_all_start_methods()
        self._context: Any = multiprocessing.get_context("forkserver" if has_forkserver else "spawn")
        self._context.set_forkserver_preload(["benchmarks.kills"])
        self._timer: threading.Timer | None = None
        self._start_process()

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        for _ in range(MAX_ATTEMPT_COUNT):
            try:
                (response := super().handle_request(request)).read()
                return response
            except httpx2.TransportError:
                self.wait_for_kill()
        raise ConnectionError(f"{request.url.path} got no response in {MAX_ATTEMPT_COUNT} attempts")

    def schedule_kill(self, delay_seconds: float) -> None:
        self.wait_for_kill()
        self._timer = threading.Timer(delay_seconds, self._restart_process)
        self._timer.start()

    def wait_for_kill(self) -> None:
        if self._timer:
            self._timer.join()

    def stop(self) -> None:
        self._process.kill()
        self._process.join()

    def _start_process(self) -> None:
        self._process = self._context.Process(target=serve_on_socket, args=self._arguments, daemon=True)
        self._process.start()

    def _restart_process(self) -> None:
        self.stop()
        self.kill_count += 1
        self._start_process()


def play_match(player: TournamentClient, match: JsonObject, random: Random) -> tuple[str | None, int]:
    """Finish `match` with the key of one of its players. Return the acknowledged winner and margin."""
    method, margin = random.random(), random.choice([0, *range(-12, 13)])
    if method >= 0.5:
        winner = match["players"][margin < 0] if margin else None
        player.enter_result(match, winner, abs(margin))
        return winner, abs(margin)
    table = player.open_table(match)
    if method < 0.1:
        events = iter(deal_campaign_events(random.randrange(10**6)))
        while not table.view["finished"]:
            table.apply_action(next(events))
    else:
        table.report_results(margin)
    if (seat := table.view["winner"]) is None:
        return None, 0
    return table.view["players"][seat]["name"], table.view["players"][seat]["total"]


def run_tournament(
    client: httpx2.Client, server: RestartingServer, player_count: int, round_count: int
) -> KillResult:
    random, names = Random(1), [f"Player {number}" for number in range(player_count)]
    tournament = TournamentClient.create(client, [], round_count=round_count)
    server.schedule_kill(0.1)
    players = {name: tournament.as_player(name) for name in names}
    acknowledged: dict[str, tuple[object, ...]] = {}
    points = dict.fromkeys(names, 0.0)
    for _ in range(round_count):
        server.schedule_kill(random.uniform(0, 4 * MAX_KILL_DELAY_SECONDS))
        # A request that is repeated after the round was saved gets a 409.
        response = tournament.send("POST", "/rounds")
        matches = (
            response.json()["rounds"][-1]["matches"] if response.is_success else tournament.list_matches()
        )
        kill_indices = random.sample(range(len(matches)), min(KILLS_DURING_ROUND, len(matches)))
        for index, match in enumerate(matches):
            if index in kill_indices:
                server.schedule_kill(random.uniform(0, MAX_KILL_DELAY_SECONDS))
            seated = match["players"]
            outcome = play_match(players[seated[0]], match, random) if len(seated) == 2 else (seated[0], 0)
            acknowledged[match["id"]] = (seated, *outcome)
            for name in seated:
                points[name] += 0.5 if outcome[0] is None else outcome[0] == name
        server.schedule_kill(0)
    server.wait_for_kill()
    view = tournament.read_view()
    saved = {match["id"]: _summarize_match(match) for round_ in view["rounds"] for match in round_["matches"]}
    meetings = Counter(frozenset(seated) for seated, *_ in saved.values())
    return KillResult(
        server.kill_count,
        len(acknowledged),
        sum(saved.get(match_id) != acknowledged.get(match_id) for match_id in saved | acknowledged),
        len(points.items() - {(row["name"], row["points"]) for row in view["standings"]}),
        meetings.total() - len(meetings),
    )


def _summarize_match(match: JsonObject) -> tuple[Any, ...]:
    if match["status"] == "bye":
        return match["players"], match["players"][0], 0
    result = match["result"] or {}
    return match["players"], result.get("winner"), result.get("margin")


def run_kill_test(data_directory: Path, player_count: int, round_count: int) -> KillResult:
    with DesktopHost(data_directory) as host:
        headers = {"Authorization": f"Bearer {host.application.secret.value}"}
    with socket.create_server((LOOPBACK, 0)) as listening_socket:
        listening_socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        url = f"http://{LOOPBACK}:{listening_socket.getsockname()[1]}/api"
        server = RestartingServer(data_directory, listening_socket)
        try:
            with httpx2.Client(
                base_url=url, headers=headers, timeout=60, transport=server, trust_env=False
            ) as client:
                return run_tournament(client, server, player_count, round_count)
        finally:
            server.wait_for_kill()
            server.stop()


def main(player_count: int = 100, round_count: int = 7) -> None:
    with tempfile.TemporaryDirectory() as directory:
        result = run_kill_test(Path(directory), player_count, round_count)
    print(
        f"{player_count} players, {round_count} rounds, {result.match_count} matches, "
        f"{result.kill_count} kills: {result.lost_count} pairings or results lost, "
        f"{result.wrong_total_count} wrong totals, {result.rematch_count} rematches"
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
