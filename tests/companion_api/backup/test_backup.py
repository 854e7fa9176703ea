"""A restore reproduces the data, deletes nothing, and rejects a damaged backup without changes."""

import asyncio
import gzip
import io
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from attrition_tabletop.card_art import BACKS
from benchmarks.support.table_client import TableClient
from companion_api.backup import restoration, validation
from companion_api.common import limits
from companion_api.games.campaigns.game import CAMPAIGNS


def read_all_data(laptop):
    profiles = [f"/profiles/{profile['id']}" for profile in laptop.get("/profiles").json()]
    rows = laptop.get("/tables").json() + laptop.get("/tables?finished=true").json()
    paths = [profile + page for profile in profiles for page in ("", "/hall", "/history")]
    return rows, [laptop.get(path).json() for path in paths + [f"/{row['game']}/{row['id']}" for row in rows]]


def post_backup(laptop, backup):
    return laptop.post("/backup", content=backup)


@pytest.fixture(scope="module")
def sample(open_laptop, tmp_path_factory):
    """Return a backup, its host's API responses, and the snapshot of its unfinished table."""
    with open_laptop(tmp_path_factory.mktemp("sample")) as laptop:
        finished = TableClient.open_campaign(laptop, chapter=4).play_moves("6H QS KD").report_results(3, 2, 1)
        laptop.post(f"/profiles/{finished.view['players'][0]['profile']}/back", json={"back": list(BACKS)[1]})
        unfinished = TableClient.open_campaign(laptop, ("Ben", "Chloé")).play_moves("KH 3S concede 9D").undo()
        assert laptop.headers["authorization"][7:].encode() not in gzip.decompress(
            laptop.get("/backup").content
        )
        return laptop.get("/backup").content, read_all_data(laptop), unfinished.snapshot


def test_restore_reproduces_all_data_on_another_host(sample, laptop):
    backup, expected_data, _ = sample
    assert post_backup(laptop, backup).json() == {"tables": 2, "new_or_further": 2}
    assert post_backup(laptop, backup).json() == {"tables": 2, "new_or_further": 0}
    assert read_all_data(laptop) == expected_data


def test_restore_replays_a_new_table_once_and_an_existing_table_never(sample, laptop, monkeypatch):
    replayed_setups, create_state = [], CAMPAIGNS.create_state
    monkeypatch.setattr(
        CAMPAIGNS, "create_state", lambda setup: replayed_setups.append(setup) or create_state(setup)
    )
    for _ in range(2):
        post_backup(laptop, sample[0]).raise_for_status()
        assert len(replayed_setups) == 2


def test_restore_without_the_state_cache_gives_the_same_data(sample, laptop, monkeypatch):
    monkeypatch.setattr(validation, "STATE_CACHE_BYTES", 0)
    post_backup(laptop, sample[0]).raise_for_status()
    assert read_all_data(laptop) == sample[1]


def test_restore_keeps_local_data_and_matches_profiles_by_name(sample, laptop):
    local_seat = TableClient.open_campaign(laptop, ("ANA", "Dee")).report_results(9)
    post_backup(laptop, sample[0])
    assert len(laptop.get("/profiles").json()) == 4
    assert laptop.get(f"/profiles/{local_seat.view['players'][0]['profile']}").json()["totals"]["won"] == 4


def test_old_backup_does_not_roll_back_a_table(sample, laptop):
    backup, _, unfinished = sample
    post_backup(laptop, backup)
    seat = TableClient(laptop, unfinished).play_moves("4H 5C")
    expected_snapshot = seat.snapshot
    post_backup(laptop, backup)
    assert seat.refresh_snapshot().snapshot == expected_snapshot


def test_restore_recreates_a_deleted_profile_with_its_career(sample, laptop):
    backup, _, unfinished = sample
    post_backup(laptop, backup)
    seat = TableClient(laptop, unfinished).play_moves("4H 5C")
    before = read_all_data(laptop)
    laptop.delete(f"/profiles/{seat.view['players'][0]['profile']}").raise_for_status()
    assert post_backup(laptop, backup).json() == {"tables": 2, "new_or_further": 2}
    assert read_all_data(laptop) == before


def test_restore_extends_a_prefix_and_keeps_diverged_branches(sample, open_laptop, tmp_path):
    backup, _, unfinished = sample
    later_backups = []
    for card in ("4H", "5H"):
        with open_laptop(tmp_path / card) as laptop:
            post_backup(laptop, backup)
            TableClient(laptop, unfinished).play_moves(card)
            later_backups.append(laptop.get("/backup").content)
    with open_laptop(tmp_path / "home") as laptop:
        for file in (backup, *later_backups, *later_backups):
            post_backup(laptop, file).raise_for_status()
        tables = [laptop.get(f"/campaigns/{row['id']}").json() for row in laptop.get("/tables").json()]
    assert sorted(table["view"]["war"]["field"]["cards"] for table in tables) == [["4H"], ["5H"]]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: b"", "not a companion backup"),
        (lambda text: text, "not a companion backup"),
        (lambda text: gzip.compress(text)[:-20], "cut short"),
        (lambda text: gzip.compress(text.replace(b'"version":2', b'"version":3')), "newer"),
        (lambda text: gzip.compress(text.replace(b'"3S"', b'"3H"')), "record 6"),
        (lambda text: gzip.compress(text + b"[" * 100_000), "record 7"),
        (lambda text: gzip.compress(text + b" " * 2 * limits.MAX_BACKUP_LINE_BYTES, 1), "MB for one table"),
        (lambda text: gzip.compress(text.replace(b'"act",[', b'"act",[' + b"0," * 1000)), "at most 192"),
    ],
)
def test_damaged_backup_is_rejected_with_its_cause(sample, laptop, damage, cause):
    assert cause in post_backup(laptop, damage(gzip.decompress(sample[0]))).json()["detail"]
    assert read_all_data(laptop) == ([], [])


@pytest.mark.parametrize(
    ("limit", "size"),
    [
        ("MAX_BACKUP_RECORDS", 4),
        ("MAX_BACKUP_LINE_BYTES", 400),
        ("MAX_UNPACKED_BACKUP_BYTES", 900),
        ("MAX_BACKUP_BYTES", 99),
    ],
)
def test_backup_over_a_restore_limit_is_not_written(sample, laptop, monkeypatch, limit, size):
    post_backup(laptop, sample[0]).raise_for_status()
    monkeypatch.setattr(limits, limit, size)
    assert post_backup(laptop, sample[0]).status_code in (413, 422)
    assert "stop the companion and copy" in laptop.get("/backup").json()["detail"]


def test_restore_yields_to_other_tasks_for_each_record(sample, laptop, run_async):
    async def count_yields():
        application = laptop.app.state.application
        task = asyncio.create_task(
            restoration.restore_backup(
                application.tables, application.branches, application.executor, sample[0]
            )
        )
        yield_count = 0
        while not task.done():
            yield_count += 1
            await asyncio.sleep(0)
        return yield_count

    assert run_async(count_yields()) > len(gzip.decompress(sample[0]).splitlines()) - 1


def test_paths_in_a_backup_create_no_files(sample, laptop, tmp_path):
    files = set(tmp_path.rglob("*"))
    records = [json.loads(line) for line in gzip.decompress(sample[0]).splitlines()]
    for record, field in ((1, "id"), (1, "back"), (-1, "id"), (-1, "game")):
        damaged = [dict(original) for original in records]
        damaged[record][field] = "../secret"
        assert (
            post_backup(laptop, gzip.compress("\n".join(map(json.dumps, damaged)).encode())).status_code
            == 422
        )
    with io.BytesIO() as file:
        with gzip.GzipFile("../secret", "wb", fileobj=file) as archive:
            archive.write(gzip.decompress(sample[0]))
        post_backup(laptop, file.getvalue()).raise_for_status()
    assert set(tmp_path.rglob("*")) == files


ARBITRARY_VALUES = st.sampled_from(
    [None, True, -1, 0, 3, 10**30, 1.5, float("nan"), "", "AS", "undo", "../x", "\ud800", "\0", [], {}, [[]]]
)


def walk_json(value):
    """Yield (container, key) for every nested value."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from walk_json(value[key])


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_random_damage_causes_no_server_error_or_partial_restore(sample, laptop, data):
    records = [json.loads(line) for line in gzip.decompress(sample[0]).splitlines()]
    locations = list(walk_json(records))
    container, key = locations[data.draw(st.integers(0, len(locations) - 1))]
    container[key] = data.draw(ARBITRARY_VALUES)
    change_count = laptop.app.state.application.storage.database.total_changes
    response = post_backup(laptop, gzip.compress("\n".join(map(json.dumps, records)).encode()))
    if response.status_code == 422:
        assert laptop.app.state.application.storage.database.total_changes == change_count
    else:
        assert response.status_code == 200
        rows, _ = read_all_data(laptop)
        for row in rows:
            laptop.delete(f"/tables/{row['id']}").raise_for_status()
