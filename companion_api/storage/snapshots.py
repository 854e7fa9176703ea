"""Automatic backups: rotating copies of the database, and recovery from them."""

import logging
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from attrition_tabletop.errors import InputError
from companion_api.storage.database import check_database
from companion_api.storage.wal import connect_without_wal

logger = logging.getLogger(__name__)

RECENT_SNAPSHOT_COUNT = 3
DAILY_SNAPSHOT_COUNT = 7


def list_snapshots(database_path: Path) -> list[Path]:
    """Return the newest first."""
    return sorted(database_path.with_name("backups").glob("companion-*.db"), reverse=True)


def write_snapshot(database: sqlite3.Connection, database_path: Path) -> None:
    """Copy the database and delete old copies. A failure is logged, because play must continue."""
    directory = database_path.with_name("backups")
    temporary_path = directory / "incomplete"
    try:
        directory.mkdir(exist_ok=True)
        temporary_path.unlink(missing_ok=True)
        with closing(sqlite3.connect(temporary_path)) as copy:
            # Small steps let another thread use `database` during the copy.
            database.backup(copy, pages=256, sleep=0.01)
        temporary_path.replace(directory / f"companion-{_format_now()}.db")
        _delete_old_snapshots(list_snapshots(database_path))
    except (OSError, sqlite3.Error) as error:
        logger.warning("No automatic backup was written to %s: %s", directory, error)
        if temporary_path.is_file():
            temporary_path.unlink()


def recover_from_snapshot(database_path: Path) -> None:
    """Rename the damaged database and its WAL, and copy the newest intact snapshot to `database_path`."""
    snapshot = next(filter(_is_intact, list_snapshots(database_path)), None)
    if snapshot is None:
        raise InputError(f"{database_path}: there is no intact automatic backup. The file is unchanged.")
    damaged_path = database_path.with_name(f"damaged-{_format_now()}.db")
    temporary_path = Path(shutil.copy(snapshot, database_path.with_suffix(".new")))
    for suffix in ("-wal", ""):
        if (path := Path(f"{database_path}{suffix}")).exists():
            path.rename(f"{damaged_path}{suffix}")
    temporary_path.replace(database_path)
    logger.warning("Recovered from %s. Any damaged file is now %s.", snapshot, damaged_path.name)


def _format_now() -> str:
    return f"{datetime.now(UTC):%Y-%m-%dT%H-%M-%S-%fZ}"


def _delete_old_snapshots(snapshots: list[Path]) -> None:
    newest_by_day = {path.name.partition("T")[0]: path for path in reversed(snapshots)}
    daily_snapshots = list(newest_by_day.values())[-DAILY_SNAPSHOT_COUNT:]
    for path in set(snapshots[RECENT_SNAPSHOT_COUNT:]).difference(daily_snapshots):
        path.unlink()


def _is_intact(path: Path) -> bool:
    try:
        with connect_without_wal(path) as connection:
            check_database(connection, path)
    except sqlite3.Error, InputError:
        return False
    return True
