"""The port through which the browser host keeps the database file's pages."""

from typing import Protocol


class StaleDatabaseError(Exception):
    """Another tab has saved since this one loaded the file."""


class PageStore(Protocol):
    async def load_file(self) -> bytes:
        """Return the saved file, which is empty on first use."""

    async def save_pages(self, pages: dict[int, bytes], page_count: int) -> None:
        """Save `pages` by index, atomically and durably, and drop those from `page_count` on.

        Raise `StaleDatabaseError`, or `StorageError` if the browser refuses the write.
        """

    async def is_stale(self) -> bool:
        """Return whether another tab has saved since this one last loaded or saved."""
