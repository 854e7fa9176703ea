"""Data survives process kills, a full disk, and changes of version."""

import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from attrition_tabletop.errors import InputError
from benchmarks.kills import run_kill_test
from benchmarks.support.dealt_wars import deal_campaign_events
from benchmarks.support.table_client import TableClient
from companion_api.desktop.host import DesktopHost
from companion_api.storage.database import FILE_NAME, open_database
from companion_api.storage.schema import SCHEMA_VERSION
from companion_api.storage.sqlite_storage import SqliteStorage

SAVES_DIRECTORY = Path(__file__).with_name("saves")


def test_killing_the_server_loses_no_acknowledged_action(tmp_path):
    outcome = run_kill_test(tmp_path, kill_count=12)
    assert outcome.acknowledged_count > 12
    assert outcome[1:] == (0, 0, "ok")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process's files")
def test_full_disk_returns_507_and_keeps_the_database_intact(server):
    import resource

    seat, events = TableClient.open_campaign(server.phone), deal_campaign_events(1)
    size_limit_bytes = (server.data_directory / f"{FILE_NAME}-wal").stat().st_size + 50_000
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size_limit_bytes, resource.RLIM_INFINITY))
    while (response := seat.post_action(events[seat.snapshot["revision"]])).is_success:
        pass
    saved_snapshot = seat.snapshot
    assert response.status_code == 507
    assert "Free some space" in response.json()["detail"]
    assert seat.refresh_snapshot().snapshot == saved_snapshot
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    seat.apply_action(events[saved_snapshot["revision"]])
    server.restart()
    assert server.phone.get(seat.path).json() == seat.snapshot


def test_newer_database_is_rejected_unchanged(tmp_path):
    with closing(open_database(tmp_path / FILE_NAME)) as database:
        database.execute(f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(InputError, match="newer"):
        open_database(tmp_path / FILE_NAME)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_foreign_file_is_rejected_unchanged(tmp_path):
    path = tmp_path / FILE_NAME
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE recipes (name)")
    for content, cause in (
        (path.read_bytes(), "another program"),
        (b"a shopping list" * 99, "Move the file aside"),
    ):
        path.write_bytes(content)
        with pytest.raises(InputError, match=cause):
            SqliteStorage(tmp_path)
        assert path.read_bytes() == content


def assert_version_1_games(laptop):
    (finished,), unfinished = laptop.get("/tables?finished=true").json(), laptop.get("/tables").json()
    view = laptop.get(f"/campaigns/{finished['id']}").json()["view"]
    assert [(player["name"], player["margins"]) for player in view["players"]] == [
        ("Ana", [3, -7, 6]),
        ("Ζωή", [-3, 7, -6]),
    ]
    ana = laptop.get(f"/profiles/{view['players'][0]['profile']}").json()
    assert (ana["totals"]["victory"], ana["totals"]["reinforcement_rescues"], ana["stores"]["tokens"]) == (
        1,
        2,
        1,
    )
    revisions = sorted(
        (row["game"], laptop.get(f"/{row['game']}/{row['id']}").json()["revision"]) for row in unfinished
    )
    assert revisions == [("campaigns", 6), ("solo", 3), ("solo", 30), ("zones", 61)]
    (row,) = (row for row in unfinished if row["game"] == "campaigns")
    seat = TableClient(laptop, laptop.get(f"/campaigns/{row['id']}").json())
    assert seat.redo().war["phase"] == "battle"


def test_version_1_database_opens(open_laptop, tmp_path):
    shutil.copy(SAVES_DIRECTORY / "version-1.db", tmp_path / FILE_NAME)
    with open_laptop(tmp_path) as laptop:
        assert_version_1_games(laptop)


def test_version_1_backup_restores(laptop):
    laptop.post("/backup", content=(SAVES_DIRECTORY / "version-1.backup").read_bytes()).raise_for_status()
    assert_version_1_games(laptop)


def test_start_with_current_summaries_commits_nothing(tmp_path):
    """The browser host saves every commit, and each save makes the other tabs reload."""
    with DesktopHost(tmp_path) as host:
        assert not host.storage.database.has_wal_content
