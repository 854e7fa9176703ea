"""The storage port, implemented on one SQLite file in a data directory."""

import logging
import sqlite3
from contextlib import AbstractContextManager
from pathlib import Path

from companion_api.storage import snapshots
from companion_api.storage.careers import SqliteCareerRepository
from companion_api.storage.database import FILE_NAME, DamagedDatabaseError, open_database
from companion_api.storage.match_reports import SqliteMatchReportRepository
from companion_api.storage.profiles import SqliteProfileRepository
from companion_api.storage.reviews import SqliteReviewRepository
from companion_api.storage.set_files import SqliteSetFileRepository
from companion_api.storage.tables import SqliteTableRepository

logger = logging.getLogger(__name__)


class SqliteStorage:
    """The host must call `checkpoint` regularly: the WAL grows until then."""

    def __init__(self, directory: Path, *, should_recover: bool = False) -> None:
        self._path = directory / FILE_NAME
        try:
            self._open_database()
        except DamagedDatabaseError as error:
            if not should_recover:
                raise DamagedDatabaseError(f"{error} {self._describe_recovery()}") from error
            snapshots.recover_from_snapshot(self._path)
            self._open_database()
        self.tables = SqliteTableRepository(self.database)
        self.profiles = SqliteProfileRepository(self.database)
        self.careers = SqliteCareerRepository(self.database)
        self.reviews = SqliteReviewRepository(self.database)
        self.match_reports = SqliteMatchReportRepository(self.database)
        self.set_files = SqliteSetFileRepository(self.database)
        # None until the first snapshot: an earlier process can have been killed before it wrote one.
        self._snapshot_change_count: int | None = None

    def transaction(self) -> AbstractContextManager[None]:
        return self.database.transaction()

    def checkpoint(self) -> None:
        try:
            if self.database.has_wal_content:
                self.database.checkpoint()
        except sqlite3.OperationalError as error:
            logger.debug("Checkpoint failed; the data remains in the WAL: %s", error)

    def write_snapshot(self) -> None:
        """Write an automatic backup, unless nothing has changed or there is no data. It is thread-safe."""
        change_count = self.database.total_changes
        if change_count != self._snapshot_change_count and self._has_data():
            snapshots.write_snapshot(self.database, self._path)
            self._snapshot_change_count = change_count

    def close(self) -> None:
        self.database.close()

    def _open_database(self) -> None:
        self.database = open_database(self._path, lambda old: snapshots.write_snapshot(old, self._path))

    def _has_data(self) -> bool:
        query = "SELECT 1 FROM tables UNION ALL SELECT 1 FROM profiles UNION ALL SELECT 1 FROM set_files"
        return bool(self.database.execute(query).fetchone())

    def _describe_recovery(self) -> str:
        if existing := snapshots.list_snapshots(self._path):
            return f"It is unchanged. Add --recover to keep it and continue from {existing[0]}."
        return "Move the file aside and restore a backup, or choose another directory with --data."
