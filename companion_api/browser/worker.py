"""The functions that the Web Worker's script calls. This module runs only in Pyodide."""

import asyncio
import logging
import re
import sys
from collections.abc import Callable
from compression import zstd
from pathlib import Path, PurePosixPath
from typing import Any

from pyodide.ffi import JsException, to_js
from starlette.responses import Response
from starlette.types import Message

from attrition_tabletop.errors import InputError
from companion_api.browser.bundle_finder import BundleFinder
from companion_api.browser.host import BrowserHost, BrowserRequest
from companion_api.browser.page_store import PageStore, StaleDatabaseError
from companion_api.common.errors import StorageError, UnsupportedError
from companion_api.http.errors import build_error_response
from companion_api.http.transfers import build_attachment
from companion_api.pdf_renderer import ReportLabRenderer

logger = logging.getLogger(__name__)

# The routes that need the scanner. It is fetched without blocking, so that taps still work on a slow link.
VISION_ROUTES = re.compile(r"/(scanner|photo|order-sheet|cameras/.*)$")
DOWNLOAD_FAILURE_MESSAGE = "This part of the app needs the internet the first time. Go online and try again."


class IndexedDbPageStore(PageStore):
    def __init__(self, store: Any) -> None:
        self._store = store

    async def load_file(self) -> bytes:
        content: bytes = (await self._store.loadFile()).to_bytes()
        return content

    async def save_pages(self, pages: dict[int, bytes], page_count: int) -> None:
        try:
            is_saved = await self._store.savePages(to_js([[*item] for item in pages.items()]), page_count)
        except JsException as error:
            raise StorageError(error.message) from error
        if not is_saved:
            raise StaleDatabaseError

    async def is_stale(self) -> bool:
        return bool(await self._store.isStale())


class Worker:
    def __init__(self, runtime: Any) -> None:
        """`runtime` is the `Runtime` of `page/src/standalone/python_worker.ts`."""
        self._runtime = runtime
        self._host = BrowserHost(
            IndexedDbPageStore(runtime.store),
            Path("/data"),
            ReportLabRenderer(is_calibrated=False, can_rasterize=False),
        )
        self._vision_lock, self._has_vision_backend = asyncio.Lock(), False
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._downloads: dict[str, str] = runtime.manifest.downloads.to_py()
        sys.meta_path.append(BundleFinder(runtime.manifest.modules.to_py(), self._install_bundle))

    async def refresh_storage(self) -> None:
        await self._host.refresh_storage()

    def start_request(self, request_id: int, method: str, target: str, content_type: str, body: Any) -> None:
        async def send(message: Message) -> None:
            headers = [[name.decode(), value.decode()] for name, value in message.get("headers", ())]
            self._runtime.sendPart(
                request_id, message.get("status"), to_js(headers), to_js(message.get("body"))
            )

        request = BrowserRequest(method, target, content_type, body.to_bytes())
        self._tasks[request_id] = asyncio.create_task(self._handle_request(request_id, request, send))

    def cancel_request(self, request_id: int) -> None:
        if task := self._tasks.get(request_id):
            task.cancel()

    async def _handle_request(
        self, request_id: int, request: BrowserRequest, send: Callable[[Message], Any]
    ) -> None:
        try:
            if request.target in self._downloads:
                return await _send_response(await self._fetch_download(request.target), send)
            if VISION_ROUTES.search(request.target.partition("?")[0]):
                await self._install_vision_backend()
            await self._host.handle_request(request, send)
        except Exception as error:
            await _send_response(build_error_response(*_describe_error(error)), send)
        finally:
            del self._tasks[request_id]
            self._runtime.endResponse(request_id)

    async def _fetch_download(self, target: str) -> Response:
        """Return a file that `attrition build-app` has rendered in advance."""
        path = PurePosixPath(self._downloads[target])
        content = zstd.decompress((await self._runtime.fetchFile(str(path))).to_bytes())
        return build_attachment(content, path.stem, "application/zip")

    def _install_bundle(self, name: str) -> None:
        try:
            self._runtime.loadBundleSynchronously(name)
        except JsException as error:
            raise UnsupportedError(DOWNLOAD_FAILURE_MESSAGE) from error

    async def _install_vision_backend(self) -> None:
        async with self._vision_lock:
            if self._has_vision_backend:
                return
            vision = await self._runtime.loadVision()
            from scanner.backend import set_backend
            from scanner.browser.backend import BrowserBackend

            set_backend(BrowserBackend(vision))
            self._has_vision_backend = True


async def _send_response(response: Response, send: Callable[[Message], Any]) -> None:
    await send({"status": response.status_code, "headers": response.raw_headers, "body": response.body})


def _describe_error(error: Exception) -> tuple[int, str]:
    match error:
        case StaleDatabaseError():
            # The page repeats a tap after this status.
            return 429, "Another tab changed the games at the same moment. Try again."
        case StorageError():
            return 507, str(error)
        case InputError():
            return 500, str(error)
        case JsException():
            return 503, DOWNLOAD_FAILURE_MESSAGE
    logger.error("Unhandled error", exc_info=error)
    return 500, "The app could not do that."
