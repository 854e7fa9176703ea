"""The SQLite connection: opening, checking, migrating and transactions."""

import logging
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from attrition_tabletop.errors import InputError
from companion_api.common.errors import StorageError
from companion_api.common.profiles import make_name_key
from companion_api.storage.schema import APPLICATION_ID, MIGRATIONS, SCHEMA_VERSION
from companion_api.storage.wal import ROTATE_TOKEN_SQL, move_foreign_wal

logger = logging.getLogger(__name__)

FILE_NAME = "companion.db"


class DamagedDatabaseError(InputError):
    pass


class Database(sqlite3.Connection):
    has_wal_content = False
    """Whether anything was committed since the last checkpoint."""

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self.in_transaction:
            yield
            return
        try:
            self.execute("BEGIN IMMEDIATE")
            with self:
                if not self.has_wal_content:
                    self.execute(ROTATE_TOKEN_SQL)
                yield
        except sqlite3.OperationalError as error:
            raise StorageError(error) from error
        self.has_wal_content = True

    def write(self, statement: str, *parameter_rows: Sequence[object]) -> None:
        """Execute `statement` for each row of parameters, in a transaction. Every write must use this."""
        with self.transaction():
            self.executemany(statement, parameter_rows)

    def checkpoint(self) -> None:
        """Move the WAL's content into the database file, which is then complete by itself."""
        self.has_wal_content = False
        self.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def open_database(path: Path, before_migration: Callable[[Database], object] = id) -> Database:
    """Open, check and migrate the database, and lock it against other servers until it is closed."""
    try:
        if not path.exists():
            _create_database(path)
        check_not_empty(path)
        move_foreign_wal(path)
        database = _connect(path)
        try:
            if (version := check_database(database, path)) < SCHEMA_VERSION:
                before_migration(database)
            _migrate(database, version)
        except BaseException as error:
            database.close()
            wal_path = Path(f"{path}-wal")
            # Reading a rejected file creates an empty WAL.
            if isinstance(error, InputError) and wal_path.exists() and not wal_path.stat().st_size:
                wal_path.unlink()
            raise
    except sqlite3.Error as error:
        raise _convert_error(error, path) from error
    return database


def check_not_empty(path: Path) -> None:
    """SQLite would take an empty file for a new database, and delete its WAL."""
    if not path.stat().st_size:
        raise DamagedDatabaseError(f"{path}: the file is damaged (it is empty).")


def check_database(connection: sqlite3.Connection, path: Path) -> int:
    """Return the schema version. Raise `InputError` unless this release can read the whole database."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > SCHEMA_VERSION:
        raise InputError(
            f"{path}: saved by a newer Attrition Tabletop (schema {version}; this one reads up to "
            f"{SCHEMA_VERSION}). Upgrade, or choose another directory with --data. The file is unchanged."
        )
    if not connection.execute("SELECT 1 FROM sqlite_schema").fetchone():
        raise DamagedDatabaseError(f"{path}: the file is damaged (it has no tables).")
    if connection.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
        raise InputError(f"{path}: this is another program's database. Choose another directory with --data.")
    fault_query = """
        SELECT 'its integrity check fails' FROM pragma_integrity_check WHERE integrity_check != 'ok'
        UNION ALL SELECT 'a log entry is not JSON' FROM log WHERE NOT json_valid(events)
        UNION ALL SELECT 'a setup is not JSON' FROM tables WHERE NOT json_valid(setup)
        UNION ALL SELECT 'a career is not JSON' FROM careers WHERE NOT json_valid(tally) LIMIT 1"""
    if fault := connection.execute(fault_query).fetchone():
        raise DamagedDatabaseError(f"{path}: the file is damaged ({fault[0]}).")
    return version


def _connect(path: Path) -> Database:
    database = sqlite3.connect(
        path, timeout=1, isolation_level=None, check_same_thread=False, factory=Database
    )
    # Closing must not write to a file that fails its check.
    database.setconfig(sqlite3.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE)
    database.create_function("make_name_key", 1, make_name_key)
    database.execute("PRAGMA locking_mode = EXCLUSIVE")
    return database


def _create_database(path: Path) -> None:
    """Create the file under a temporary name, so that a crash never leaves an empty one at `path`."""
    temporary_path = path.with_suffix(".new")
    temporary_path.unlink(missing_ok=True)
    with closing(_connect(temporary_path)) as database:
        _migrate(database, 0)
    temporary_path.replace(path)


def _migrate(database: Database, version: int) -> None:
    # Without fullfsync, macOS reports a write as complete while it is in the drive's cache.
    # An automatic checkpoint would start a WAL that has no token.
    database.executescript(
        """PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
        PRAGMA wal_autocheckpoint = 0; PRAGMA foreign_keys = ON; PRAGMA secure_delete = FAST"""
    )
    logger.debug("Opened a database with schema version %d", version)
    statements = "".join(MIGRATIONS[version:])
    # A write with no migration to run detects a read-only file now, and not during play.
    has_token = version > 1
    database.executescript(
        f"""BEGIN EXCLUSIVE; {statements} {ROTATE_TOKEN_SQL * has_token};
        PRAGMA user_version = {SCHEMA_VERSION}; COMMIT"""
    )
    database.checkpoint()
    database.setconfig(sqlite3.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, False)


def _convert_error(error: sqlite3.Error, path: Path) -> InputError:
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
    # SQLite opens a read-only file for reading, and then fails to lock it for writing.
    match sqlite3.SQLITE_READONLY if code == sqlite3.SQLITE_IOERR_LOCK else code & 0xFF:
        case sqlite3.SQLITE_NOTADB | sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_ERROR:
            return DamagedDatabaseError(f"{path}: the file is damaged ({error}).")
        case sqlite3.SQLITE_BUSY:
            advice = "another companion is using this data. Use it, stop it, or choose another --data."
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            advice = "cannot write here. Make the directory writable, or choose another with --data."
        case _:
            advice = f"{error}. Free some disk space, or choose another directory with --data."
    return InputError(f"{path}: {advice}")
