"""Runs the web application in one browser tab. No response leaves before the changes behind it are saved."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from fastapi import FastAPI
from starlette.types import Message

from companion_api.application import Application
from companion_api.browser.mirrored_storage import MirroredStorage
from companion_api.browser.page_store import PageStore, StaleDatabaseError
from companion_api.common.errors import StorageError, UnsupportedError
from companion_api.common.ports import InlineExecutor, PdfRenderer, SecretStore
from companion_api.http.app import create_app
from companion_api.http.roles import ClientRole, assign_role

logger = logging.getLogger(__name__)


class BrowserRequest(NamedTuple):
    method: str
    target: str
    """The path and query, such as `/api/tables?limit=3`."""
    content_type: str
    body: bytes


class _FixedSecret(SecretStore):
    """Only the tab's own page can reach its worker, so the key protects nothing."""

    value = "standalone"

    def replace(self) -> None:
        raise UnsupportedError("The standalone app has no join link, so it has no secret to replace.")


class BrowserHost:
    def __init__(self, store: PageStore, directory: Path, pdf_renderer: PdfRenderer | None = None) -> None:
        self._store, self._directory, self._pdf_renderer = store, directory, pdf_renderer
        self._storage: MirroredStorage | None = None
        self._lock = asyncio.Lock()
        self._app: FastAPI | None = None

    async def refresh_storage(self) -> MirroredStorage:
        """Load the saved database, unless the one in memory is current."""
        async with self._lock:
            if self._storage and await self._store.is_stale():
                self._discard_storage()
            if self._storage is None:
                storage = MirroredStorage(self._directory, self._store, await self._store.load_file())
                executor = InlineExecutor()
                self._application = Application(
                    storage, _FixedSecret(), executor, executor, self._pdf_renderer
                )
                # The routes are built once, because that is slow.
                self._app = self._app or create_app(self._application)
                self._app.state.application = self._application
                self._storage = storage
            return self._storage

    async def handle_request(
        self, request: BrowserRequest, send: Callable[[Message], Awaitable[None]]
    ) -> None:
        """Pass the ASGI response messages to `send`. Cancel the task to disconnect.

        Raise `StorageError` or `StaleDatabaseError` if a change was not saved, after undoing it in memory.
        """
        storage = await self.refresh_storage()
        assert self._app
        incoming: asyncio.Queue[Message] = asyncio.Queue()
        incoming.put_nowait({"type": "http.request", "body": request.body})
        failure: Exception | None = None

        async def send_when_saved(message: Message) -> None:
            nonlocal failure
            # Most responses follow no change, and a task costs several turns of the browser's event loop.
            if self._lock.locked() or storage.failure or storage.database.has_wal_content:
                # Shielded, so that a disconnection cannot interrupt a save.
                failure = failure or await asyncio.shield(self._save_changes(storage))
            if not failure:
                await send(message)

        path, _, query = request.target.partition("?")
        headers = {"authorization": f"Bearer {_FixedSecret.value}", "content-type": request.content_type}
        scope = {
            "type": "http",
            "asgi": {"spec_version": "2.4"},
            "method": request.method,
            "path": unquote(path),
            "query_string": query.encode(),
            "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
        }
        try:
            await assign_role(self._app, ClientRole.ADMINISTRATOR)(scope, incoming.get, send_when_saved)
        except Exception:
            # A handler that was suspended while its database was discarded fails on the closed connection.
            if storage is self._storage:
                raise
        if failure:
            raise failure

    async def _save_changes(self, storage: MirroredStorage) -> Exception | None:
        """Return the error that has made `storage` unusable, if any."""
        async with self._lock:
            if storage is self._storage:
                try:
                    await storage.save_changes()
                except (StorageError, StaleDatabaseError) as error:
                    logger.info("Discarding unsaved changes: %s", type(error).__name__)
                    self._discard_storage(error)
            return storage.failure

    def _discard_storage(self, error: Exception | None = None) -> None:
        """Drop the database in memory. Its event streams end, and the page reconnects them."""
        assert self._storage
        self._application.tables.close_tables()
        self._storage.failure = error or StaleDatabaseError()
        self._storage.close()
        self._storage = None
