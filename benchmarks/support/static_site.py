"""A plain static file server on 127.0.0.1, which stands for any host of the standalone app."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

SUBPATH = "/games/attrition/"


class StaticSite(ThreadingHTTPServer):
    """Serves `directory` under a subpath, with no special headers. Browsers treat loopback as secure."""

    def __init__(self, directory: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.directory = directory
        self.url = f"http://127.0.0.1:{self.server_port}{SUBPATH}"
        self.is_online = True
        """While false, every connection is closed without a response."""
        self.requested_paths: list[str] = []

    def handle_error(self, *_: object) -> None:
        """Ignore a browser that disconnects."""


class _Handler(SimpleHTTPRequestHandler):
    server: StaticSite

    def do_GET(self) -> None:
        if not self.server.is_online:
            return
        self.server.requested_paths.append(self.path)
        if self.path.startswith(SUBPATH):
            self.path, self.directory = self.path[len(SUBPATH) - 1 :], str(self.server.directory)
            super().do_GET()
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def serve_site(directory: Path) -> Iterator[StaticSite]:
    with StaticSite(directory) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()


def start_campaign(page: Page, names: Sequence[str] = ("Ana", "Ben")) -> None:
    """Open a Campaign from the app's home screen."""
    page.get_by_role("link", name="New Campaign").click()
    for index, name in enumerate(names):
        page.get_by_placeholder("Name").nth(index).fill(name)
    page.locator("button[type=submit]").click()
    page.locator(".pad").wait_for()


def wait_until_cached(page: Page) -> None:
    """Wait until the service worker has cached the app and controls the page."""
    page.evaluate(
        """async () => {
            while (!navigator.serviceWorker.controller) await new Promise((done) => setTimeout(done, 50));
        }"""
    )
