"""SQL for the files of Zones card sets."""

from companion_api.common.storage import SetFile, SetFileRepository
from companion_api.storage.database import Database


class SqliteSetFileRepository(SetFileRepository):
    def __init__(self, database: Database) -> None:
        self._database = database

    def list_keys(self) -> list[tuple[str, str]]:
        return self._database.execute("SELECT set_id, name FROM set_files ORDER BY touched DESC").fetchall()

    def find(self, set_id: str, name: str) -> SetFile | None:
        query = "SELECT set_id, name, touched, content FROM set_files WHERE set_id = ? AND name = ?"
        row = self._database.execute(query, (set_id, name)).fetchone()
        return SetFile(*row) if row else None

    def save(self, file: SetFile) -> None:
        self._database.write(
            """INSERT INTO set_files VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
            SET touched = excluded.touched, content = excluded.content WHERE excluded.touched > touched""",
            file,
        )

    def delete(self, set_id: str, name: str) -> None:
        self._database.write("DELETE FROM set_files WHERE set_id = ? AND name = ?", (set_id, name))
