"""SQL for what the tables of tournament matches report."""

from companion_api.common.storage import MatchReport, MatchReportRepository
from companion_api.storage.database import Database


class SqliteMatchReportRepository(MatchReportRepository):
    def __init__(self, database: Database) -> None:
        self._database = database

    def list_reports(self, origin_id: str) -> list[MatchReport]:
        query = "SELECT * FROM match_reports WHERE origin_id = ?"
        return list(map(MatchReport._make, self._database.execute(query, (origin_id,))))

    def find_report(self, table_id: str) -> MatchReport | None:
        row = self._database.execute("SELECT * FROM match_reports WHERE table_id = ?", (table_id,)).fetchone()
        return MatchReport._make(row) if row else None

    def save_report(self, report: MatchReport) -> None:
        self._database.write(
            """INSERT INTO match_reports VALUES (?, ?, ?, ?)
            ON CONFLICT DO UPDATE SET result = excluded.result, score = excluded.score""",
            report,
        )
