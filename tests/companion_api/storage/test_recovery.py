"""The database file is complete by itself, is checked at start, and has automatic backups."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from attrition_tabletop.errors import InputError
from benchmarks.support.server import build_serve_command
from benchmarks.support.table_client import TableClient
from companion_api.storage import snapshots
from companion_api.storage.database import FILE_NAME
from companion_api.storage.sqlite_storage import SqliteStorage
from companion_api.storage.wal import connect_without_wal

WAL_NAME = f"{FILE_NAME}-wal"


def read_names(directory, **options):
    with closing(SqliteStorage(directory, **options)) as storage:
        return [profile.name for profile in storage.profiles.list_all()]


def create_data(directory, name):
    directory.mkdir(exist_ok=True)
    storage = SqliteStorage(directory)
    storage.profiles.get_or_create(name)
    return storage


def copy_as_if_killed(source, destination):
    """Copy in another process: closing a file in this one would release SQLite's lock."""
    subprocess.run(
        [sys.executable, "-c", "import shutil, sys; shutil.copytree(*sys.argv[1:])", source, destination],
        check=True,
    )


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGHUP")
def test_sighup_leaves_a_complete_database_and_a_snapshot(server):
    TableClient.open_campaign(server.laptop).play_moves("KH")
    server.process.send_signal(signal.SIGHUP)
    assert server.process.wait(30) == 0
    assert not (server.data_directory / WAL_NAME).exists()
    for path in (
        server.data_directory / FILE_NAME,
        snapshots.list_snapshots(server.data_directory / FILE_NAME)[0],
    ):
        with connect_without_wal(path) as connection:
            assert connection.execute("SELECT count(*) FROM log").fetchone() == (1,)


def test_own_wal_is_applied_before_and_after_a_checkpoint(tmp_path):
    with closing(create_data(tmp_path / "data", "Ana")) as storage:
        copy_as_if_killed(tmp_path / "data", tmp_path / "before")
        storage.checkpoint()
        copy_as_if_killed(tmp_path / "data", tmp_path / "after")
        storage.profiles.get_or_create("Ben")
        copy_as_if_killed(tmp_path / "data", tmp_path / "later")
    assert (tmp_path / "after" / WAL_NAME).stat().st_size == 0
    shutil.copy(tmp_path / "before" / WAL_NAME, tmp_path / "after")
    assert [read_names(tmp_path / name) for name in ("before", "after", "later")] == [
        ["Ana"],
        ["Ana"],
        ["Ana", "Ben"],
    ]
    assert not list(tmp_path.rglob("*.unmatched-*"))


@pytest.mark.parametrize("source", ["earlier copy", "schema 1"])
def test_leftover_wal_is_not_applied_to_a_copied_database(tmp_path, source):
    create_data(tmp_path / "data", "Ana").close()
    source_path = (
        Path(__file__).with_name("saves") / "version-1.db"
        if source == "schema 1"
        else tmp_path / "data" / FILE_NAME
    )
    content = source_path.read_bytes()
    with closing(create_data(tmp_path / "data", "Newcomer")):
        copy_as_if_killed(tmp_path / "data", tmp_path / "killed")
    (tmp_path / "killed" / FILE_NAME).write_bytes(content)
    names = read_names(tmp_path / "killed")
    assert ("Ana" in names, "Newcomer" in names) == (True, False)
    assert len(list(tmp_path.glob("killed/*.unmatched-*"))) == 1


DAMAGE = {
    "empty": lambda content: b"",
    "truncated": lambda content: content[: len(content) // 2],
    "header": lambda content: bytes(100) + content[100:],
    "page": lambda content: content[:12288] + b"\xff" * 4096 + content[16384:],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_file_is_rejected_unchanged_and_recovered_on_request(tmp_path, damage):
    with closing(create_data(tmp_path, "Ana")) as storage:
        storage.write_snapshot()
    path = tmp_path / FILE_NAME
    path.write_bytes(content := DAMAGE[damage](path.read_bytes()))
    with pytest.raises(InputError, match=r"damaged.*--recover"):
        SqliteStorage(tmp_path)
    assert path.read_bytes() == content
    (tmp_path / "backups" / "companion-9999.db").write_bytes(b"a damaged snapshot")
    assert read_names(tmp_path, should_recover=True) == ["Ana"]
    assert [damaged_file.read_bytes() for damaged_file in tmp_path.glob("damaged-*.db")] == [content]


def test_serve_exits_on_a_log_entry_that_is_not_json(server):
    TableClient.open_campaign(server.laptop).play_moves("KH")
    server.process.kill()
    server.process.wait()
    with closing(sqlite3.connect(server.data_directory / FILE_NAME, autocommit=True)) as connection:
        connection.execute("UPDATE log SET events = '[{'")
    result = subprocess.run(
        build_serve_command(server.data_directory), capture_output=True, text=True, timeout=60
    )
    assert (result.returncode, "a log entry is not JSON" in result.stderr) == (1, True)


def test_rotation_keeps_recent_and_daily_snapshots(tmp_path):
    (tmp_path / "backups").mkdir()
    for day in range(10, 20):
        for hour in (10, 11, 12):
            (tmp_path / "backups" / f"companion-2020-01-{day}T{hour}.db").touch()
    with closing(create_data(tmp_path, "Ana")) as storage:
        storage.write_snapshot()
        storage.write_snapshot()
    _, *older = (path.stem[-5:] for path in snapshots.list_snapshots(tmp_path / FILE_NAME))
    assert older == ["19T12", "19T11", "18T12", "17T12", "16T12", "15T12", "14T12"]


def test_migration_first_writes_a_snapshot_of_the_old_schema(tmp_path):
    shutil.copy(Path(__file__).with_name("saves") / "version-1.db", tmp_path / FILE_NAME)
    SqliteStorage(tmp_path).close()
    (snapshot,) = snapshots.list_snapshots(tmp_path / FILE_NAME)
    with connect_without_wal(snapshot) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (1,)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process's files")
def test_replacing_the_secret_on_a_full_disk_keeps_the_old_one(server):
    import resource

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    response = server.laptop.post("/secret")
    assert (response.status_code, "Free some space" in response.text) == (507, True)
    assert server.phone.get("/tables").status_code == 200
