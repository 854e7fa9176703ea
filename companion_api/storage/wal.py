"""Detection of a write-ahead log (WAL) that belongs to another copy of the database.

SQLite applies any WAL that it finds beside a database, which destroys a database that was copied there.
The first transaction after each checkpoint therefore replaces a random token and keeps the previous one.
The WAL then contains the token that its own database file has, before and after the next checkpoint.
"""

import logging
import sqlite3
import time
from contextlib import closing
from pathlib import Path

logger = logging.getLogger(__name__)

_HEADER_BYTES, _FRAME_HEADER_BYTES = 32, 24
_TOKEN_PREFIX = b"wal-token:"
ROTATE_TOKEN_SQL = "UPDATE wal_tokens SET previous = current, current = 'wal-token:' || hex(randomblob(16))"


def connect_without_wal(path: Path) -> closing[sqlite3.Connection]:
    """Open the database file read-only, ignoring its WAL and taking no lock."""
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True))


def move_foreign_wal(path: Path) -> None:
    """Rename the WAL beside the database `path` if it belongs to another database."""
    wal_path = Path(f"{path}-wal")
    content = wal_path.read_bytes() if wal_path.exists() else b""
    if content and not _is_own_wal(path, content):
        destination = wal_path.rename(f"{wal_path}.unmatched-{time.time_ns()}")
        logger.warning(
            "%s belongs to another copy of %s. It is now %s.", wal_path, path.name, destination.name
        )


def _is_own_wal(path: Path, content: bytes) -> bool:
    try:
        with connect_without_wal(path) as connection:
            if not connection.execute("SELECT 1 FROM sqlite_schema WHERE name = 'wal_tokens'").fetchone():
                return _TOKEN_PREFIX not in content
            return any(
                token.encode() in content for (token,) in connection.execute("SELECT current FROM wal_tokens")
            )
    except sqlite3.DatabaseError:
        # After an interrupted checkpoint the file is unreadable without its WAL.
        return True


def list_wal_page_indices(path: Path) -> set[int]:
    """Return the zero-based indices of the database pages that the WAL beside `path` contains."""
    content = Path(f"{path}-wal").read_bytes()
    frame_bytes = _FRAME_HEADER_BYTES + int.from_bytes(content[8:12])
    offsets = range(_HEADER_BYTES, len(content), frame_bytes)
    return {int.from_bytes(content[offset : offset + 4]) - 1 for offset in offsets}
