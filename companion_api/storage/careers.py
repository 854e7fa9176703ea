"""SQL for the career projection: a summary for each seat, and running totals for each profile."""

import json
from collections import Counter
from functools import partial

from companion_api.common.storage import CareerRepository, Summary
from companion_api.storage.database import Database

_dump_json = partial(json.dumps, separators=(",", ":"))


class SqliteCareerRepository(CareerRepository):
    def __init__(self, database: Database) -> None:
        self._database = database

    def read_section(self, profile_id: str, section: str) -> Counter[str]:
        query = "SELECT tally FROM careers WHERE profile_id = ? AND section = ?"
        row = self._database.execute(query, (profile_id, section)).fetchone()
        return Counter(json.loads(row[0]) if row else {})

    def write_section(self, profile_id: str, section: str, counts: Counter[str]) -> None:
        nonzero_counts = {key: count for key, count in counts.items() if count}
        self._database.write(
            "REPLACE INTO careers VALUES (?, ?, ?)", (profile_id, section, _dump_json(nonzero_counts))
        )

    def list_summaries(self, table_id: str) -> list[Summary]:
        rows = self._database.execute("SELECT * FROM summaries WHERE table_id = ? ORDER BY seat", (table_id,))
        return [
            Summary._make((*fields, {name: Counter(counts) for name, counts in json.loads(tally).items()}))
            for *fields, tally in rows
        ]

    def save_summary(self, summary: Summary) -> None:
        self._database.write(
            """INSERT INTO summaries VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (table_id, seat) DO UPDATE SET
            profile_id = excluded.profile_id, played_on = excluded.played_on, sealed = excluded.sealed,
            outline = excluded.outline, tally = excluded.tally""",
            (*summary[:-1], _dump_json(summary.tally)),
        )

    def delete_summary(self, summary: Summary) -> None:
        self._database.write("DELETE FROM summaries WHERE table_id = ? AND seat = ?", summary[:2])

    def list_table_ids(self, profile_id: str) -> list[str]:
        query = "SELECT DISTINCT table_id FROM summaries WHERE profile_id = ?"
        return [row[0] for row in self._database.execute(query, (profile_id,))]

    def list_history(self, profile_id: str, limit: int, offset: int) -> list[tuple[str, str, str, str]]:
        query = """SELECT table_id, title, played_on, outline FROM summaries JOIN tables ON id = table_id
            WHERE profile_id = ? ORDER BY played_on DESC, summaries.rowid DESC LIMIT ? OFFSET ?"""
        return self._database.execute(query, (profile_id, limit, offset)).fetchall()

    def find_sealed_title(self, profile_id: str) -> str | None:
        query = "SELECT title FROM summaries JOIN tables ON id = table_id WHERE profile_id = ? AND sealed"
        row = self._database.execute(query, (profile_id,)).fetchone()
        return row[0] if row else None

    def list_stale_table_ids(self) -> list[str]:
        return [row[0] for row in self._database.execute("SELECT table_id FROM stale_tables")]

    def clear_stale_tables(self) -> None:
        self._database.write("DELETE FROM stale_tables", ())
