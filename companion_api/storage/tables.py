"""SQL for tables and their logs."""

import json
from collections.abc import Iterable

from companion_api.common.storage import (
    TOURNAMENT_GAME,
    Listing,
    LogEntry,
    TableRecord,
    TableRepository,
    TableRow,
)
from companion_api.storage.database import Database


class SqliteTableRepository(TableRepository):
    def __init__(self, database: Database) -> None:
        self._database = database

    def list_ids(self, game: str | None = None) -> list[str]:
        query = "SELECT id FROM tables WHERE ?1 IS NULL OR game = ?1 ORDER BY rowid"
        return [row[0] for row in self._database.execute(query, (game,))]

    def select_stored_ids(self, table_ids: Iterable[str]) -> list[str]:
        query = "SELECT id FROM tables WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id"
        return [row[0] for row in self._database.execute(query, (json.dumps(list(table_ids)),))]

    def find_record(self, table_id: str) -> TableRecord | None:
        query = "SELECT id, game, setup, touched FROM tables WHERE id = ?"
        return next(map(TableRecord._make, self._database.execute(query, (table_id,)).fetchall()), None)

    def find_row(self, table_id: str) -> TableRow | None:
        return next(iter(self._select_rows("id = ?", table_id)), None)

    def list_rows(
        self, is_finished: bool, limit: int, offset: int, includes_tournaments: bool = False
    ) -> list[TableRow]:
        condition = "finished = ? AND (? OR game != ?) ORDER BY touched DESC LIMIT ? OFFSET ?"
        return self._select_rows(condition, is_finished, includes_tournaments, TOURNAMENT_GAME, limit, offset)

    def list_unfinished_rows(self, game: str, profile_id: str) -> list[TableRow]:
        condition = """finished = 0 AND game = ?
            AND EXISTS (SELECT 1 FROM summaries WHERE table_id = tables.id AND profile_id = ?)
            ORDER BY touched DESC"""
        return self._select_rows(condition, game, profile_id)

    def save(self, record: TableRecord, listing: Listing) -> None:
        self._database.write(
            """INSERT INTO tables (id, game, setup, touched, title, status, finished)
            VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
            SET setup = excluded.setup, title = excluded.title, status = excluded.status,
            finished = excluded.finished, touched = max(touched, excluded.touched)""",
            (*record, *listing),
        )

    def set_setup(self, table_id: str, setup_json: str, title: str) -> None:
        self._database.write(
            "UPDATE tables SET setup = ?, title = ? WHERE id = ?", (setup_json, title, table_id)
        )

    def delete(self, table_id: str) -> None:
        self._database.write("DELETE FROM tables WHERE id = ?", (table_id,))

    def read_log(self, table_id: str) -> list[LogEntry]:
        query = "SELECT action_id, kind, events FROM log WHERE table_id = ? ORDER BY revision"
        return list(map(LogEntry._make, self._database.execute(query, (table_id,))))

    def append_log(self, table_id: str, first_revision: int, entries: Iterable[LogEntry]) -> None:
        rows = ((table_id, revision, *entry) for revision, entry in enumerate(entries, first_revision))
        self._database.write("INSERT INTO log VALUES (?, ?, ?, ?, ?)", *rows)

    def link_sequel(self, table_id: str, sequel_id: str) -> None:
        link = (table_id, sequel_id)
        query = "SELECT 1 FROM sequels WHERE table_id = ? AND sequel_id = ?"
        if not self._database.execute(query, link).fetchone():
            self._database.write("INSERT INTO sequels VALUES (?, ?)", link)

    def list_with_sequels(self, table_id: str) -> set[str]:
        query = """WITH RECURSIVE found(id) AS
            (SELECT ? UNION SELECT sequel_id FROM sequels JOIN found ON table_id = id) SELECT id FROM found"""
        return {row[0] for row in self._database.execute(query, (table_id,))}

    def _select_rows(self, condition: str, *parameters: object) -> list[TableRow]:
        columns = list(TableRow.model_fields)
        rows = self._database.execute(
            f"SELECT {', '.join(columns)} FROM tables WHERE {condition}", parameters
        )
        return [TableRow(**dict(zip(columns, row, strict=True))) for row in rows]
