"""SQLite in Pyodide's memory file system, mirrored to a `PageStore`."""

import shutil
from pathlib import Path

from companion_api.browser.page_store import PageStore
from companion_api.storage.database import FILE_NAME
from companion_api.storage.sqlite_storage import SqliteStorage
from companion_api.storage.wal import list_wal_page_indices

PAGE_BYTES = 4096


class MirroredStorage(SqliteStorage):
    failure: Exception | None = None
    """Why this copy was discarded."""

    def __init__(self, directory: Path, store: PageStore, content: bytes) -> None:
        """Open a database with the saved `content`, replacing everything in `directory`."""
        shutil.rmtree(directory, ignore_errors=True)
        directory.mkdir(parents=True)
        self._file_path, self._store = directory / FILE_NAME, store
        if content:
            self._file_path.write_bytes(content)
        super().__init__(directory)
        # Creating or migrating the file changes pages. They are saved with the first change to the data.
        opened = self._file_path.read_bytes()
        self._unsaved_indices = {
            offset // PAGE_BYTES
            for offset in range(0, len(opened), PAGE_BYTES)
            if opened[offset : offset + PAGE_BYTES] != content[offset : offset + PAGE_BYTES]
        }

    async def save_changes(self) -> None:
        """Save the pages that have changed. After an error this object must be discarded."""
        if not self.database.has_wal_content:
            return
        indices, self._unsaved_indices = self._unsaved_indices | list_wal_page_indices(self._file_path), set()
        self.database.checkpoint()
        pages = {}
        with self._file_path.open("rb") as file:
            for index in sorted(indices):
                file.seek(index * PAGE_BYTES)
                pages[index] = file.read(PAGE_BYTES)
        await self._store.save_pages(pages, self._file_path.stat().st_size // PAGE_BYTES)
