"""Timings of API requests to a running server, over an established connection."""

from functools import partial
from typing import Any

from benchmarks.support.server import Server, run_server
from benchmarks.support.table_client import TableClient
from benchmarks.ten_times import features
from benchmarks.ten_times.features import Feature, Timings
from benchmarks.ten_times.inputs import Inputs, build_recount_event
from benchmarks.timing import measure_min_seconds, measure_seconds


class ApiClient:
    """An administrator's HTTP client that raises on an error status."""

    def __init__(self, server: Server) -> None:
        self._client = server.laptop

    def get(self, *paths: str) -> Any:
        """Request each path in order and return the last response."""
        return [self._client.get(path).raise_for_status() for path in paths][-1]

    def measure_get(self, *paths: str) -> float:
        return measure_min_seconds(partial(self.get, *paths))

    def post(self, path: str, content: bytes | None = None, **json: object) -> Any:
        return self._client.post(path, content=content, json=json or None).raise_for_status()

    def join_table(self, table_path: str) -> TableClient:
        return TableClient(self._client, self.get(table_path).json())


def measure_features(inputs: Inputs) -> Timings:
    with run_server(inputs.data_directory) as server:
        client = ApiClient(server)
        yield from _measure_tables(inputs, client)
        yield from _measure_uploads_and_printing(inputs, client)
        yield from _measure_career(inputs, client)
        yield Feature.BACK_UP, client.measure_get("/backup")
        backup = client.get("/backup").content
    # These operations modify data, so they use a second server. The page benchmark reuses `inputs`.
    with run_server() as server:
        client = ApiClient(server)
        for feature in (Feature.RESTORE, Feature.RESTORE_AGAIN):
            yield feature, measure_seconds(partial(client.post, "/backup", backup))
        profile_path = f"/profiles/{inputs.profile_id}"
        target_id = client.post("/profiles", name="Anna").json()["id"]
        yield Feature.RENAME, measure_seconds(partial(client.post, f"{profile_path}/name", name="Anaïs"))
        yield Feature.MERGE, measure_seconds(partial(client.post, f"{profile_path}/merge", into=target_id))


def _measure_tables(inputs: Inputs, client: ApiClient) -> Timings:
    yield Feature.HOME, client.measure_get("/tables?limit=9", "/tables?finished=true&limit=4")
    table_path, zones_path = f"/campaigns/{inputs.table_id}", f"/zones/{inputs.zones_table_id}"
    yield Feature.OPEN_TABLE, measure_seconds(partial(client.get, table_path))
    seat = client.join_table(table_path)
    yield Feature.TAP, min(measure_seconds(partial(seat.apply_action, card)) for card in ("9D", "9C", "4H"))
    yield Feature.UNDO, min(measure_seconds(seat.undo) for _ in range(3))
    chronicle_paths = [
        f"{table_path}/wars/{number + 1}" for number in range(features.WAR_COUNT * inputs.scale)
    ]
    yield Feature.REPLAY, client.measure_get(*chronicle_paths)
    yield Feature.CHRONICLE, client.measure_get(f"/campaigns/{inputs.finished_table_id}/wars/3")

    yield Feature.SOLO_STORY, client.measure_get(f"/story?profile={inputs.profile_id}")
    seat = client.join_table(f"/solo/{inputs.solo_table_ids[0]}")
    yield Feature.SOLO_MOVE, measure_seconds(partial(seat.apply_action, "draw"))

    yield Feature.OPEN_ZONES, measure_seconds(partial(client.get, zones_path, f"{zones_path}/cards"))
    seat = client.join_table(zones_path)
    recounts = map(build_recount_event, (1, -1))
    yield (
        Feature.ZONES_MOVE,
        min(measure_seconds(partial(seat.apply_action, recount)) for recount in recounts),
    )
    yield Feature.ZONES_LOG, client.measure_get(f"{zones_path}/log")


def _measure_uploads_and_printing(inputs: Inputs, client: ApiClient) -> Timings:
    post_photo = partial(client.post, f"/campaigns/{inputs.table_id}/photo")
    client.post("/scanner")
    yield Feature.SCAN_LARGE, measure_min_seconds(partial(post_photo, inputs.large_photo_path.read_bytes()))
    yield (
        Feature.SCAN_MANY,
        measure_min_seconds(lambda: [post_photo(path.read_bytes()) for path in inputs.photo_paths]),
    )
    for feature, sheet_path in ((Feature.CHECK_CSV, inputs.csv_path), (Feature.CHECK_XLSX, inputs.xlsx_path)):
        yield feature, measure_min_seconds(partial(client.post, "/zones-cards", sheet_path.read_bytes()))
    if inputs.scale == 1:
        # The server caches the first two PDFs, so only their first request is timed.
        yield Feature.PRINT_KIT, measure_seconds(partial(client.get, "/kit"))
        yield Feature.PRINT_ZONES, measure_seconds(partial(client.get, "/zones-cards/print"))
        yield Feature.PRINT_REPORT, client.measure_get(f"/campaigns/{inputs.finished_table_id}/report")


def _measure_career(inputs: Inputs, client: ApiClient) -> Timings:
    profile_path = f"/profiles/{inputs.profile_id}"
    last_page_offset = features.CAMPAIGN_COUNT * inputs.scale - 10
    yield Feature.CAREER, client.measure_get(profile_path, f"{profile_path}/history?limit=11")
    yield Feature.HALL, client.measure_get(f"{profile_path}/hall")
    yield Feature.HISTORY, client.measure_get(f"{profile_path}/history?limit=11&offset={last_page_offset}")
    yield Feature.EXPORT, client.measure_get(f"{profile_path}/history.csv", f"{profile_path}/hall.csv")
