"""SQL for the cache of War reviews."""

from companion_api.common.reviews import ReviewRecord, ReviewRepository
from companion_api.storage.database import Database


class SqliteReviewRepository(ReviewRepository):
    def __init__(self, database: Database) -> None:
        self._database = database

    def list_records(self, table_id: str) -> list[ReviewRecord]:
        query = "SELECT * FROM reviews WHERE table_id = ? ORDER BY war_number"
        return [ReviewRecord._make(row) for row in self._database.execute(query, (table_id,))]

    def save(self, record: ReviewRecord) -> None:
        self._database.write("REPLACE INTO reviews VALUES (?, ?, ?, ?)", record)

    def delete(self, record: ReviewRecord) -> None:
        self._database.write("DELETE FROM reviews WHERE table_id = ? AND war_number = ?", record[:2])
