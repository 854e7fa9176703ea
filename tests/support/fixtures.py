"""Fixtures that start the companion and open its page."""

import json
from contextlib import contextmanager

import pytest
from fastapi.testclient import TestClient

from benchmarks.support.chromium import PHONE_HOST
from benchmarks.support.server import Server
from companion_api.desktop.frontend import mount_page
from companion_api.desktop.host import DesktopHost
from companion_api.desktop.local_access import grant_local_administrator
from companion_api.http.app import create_app

PHONE_VIEWPORT = {"width": 360, "height": 720}
# Playwright clicks faster than a player, so the page would take two clicks at one position for a double tap.
CLICK_SPACING_SCRIPT = """{
    let clickCount = 0;
    addEventListener("click", (event) => {
        Object.defineProperty(event, "timeStamp", { value: event.timeStamp + 1000 * ++clickCount });
    }, { capture: true });
}"""


@contextmanager
def _run_checked_server(directory):
    server = Server(directory / "data")
    yield server
    server.kill()
    assert server.stderr_path.read_text() == ""


@pytest.fixture
def server(tmp_path):
    """A server with an empty data directory. Any output on its stderr fails the test."""
    with _run_checked_server(tmp_path) as server:
        yield server


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """One server for the tests that leave it running and tolerate other tests' tables."""
    with _run_checked_server(tmp_path_factory.mktemp("shared")) as server:
        yield server


@pytest.fixture(scope="session")
def open_laptop(tmp_path_factory):
    """Opens an administrator's client on a data directory, in this process, one at a time."""
    with DesktopHost(tmp_path_factory.mktemp("app")) as first_host:
        mount_page(app := create_app(first_host.application))

    @contextmanager
    def open_client(directory):
        with DesktopHost(directory) as host:
            app.state.application = host.application
            headers = {"Authorization": f"Bearer {host.application.secret.value}"}
            with TestClient(
                grant_local_administrator(app), "http://127.0.0.1/api", headers=headers
            ) as client:
                client.app = app
                yield client

    return open_client


@pytest.fixture
def laptop(open_laptop, tmp_path):
    """An in-process client on an empty data directory. It cannot read event streams."""
    with open_laptop(tmp_path / "data") as client:
        yield client


@pytest.fixture
def open_page(browser):
    """Opens a path such as `/t/ID` on a new phone, or on the laptop. A script error fails the test.

    The page sees clicks as at least a second apart, unless `has_real_click_times` is set.
    """
    contexts, errors = [], []

    def open_path(
        server,
        path="/",
        *,
        is_laptop=False,
        settings=None,
        browser=browser,
        has_real_click_times=False,
        **options,
    ):
        context = browser.new_context(
            **{"viewport": PHONE_VIEWPORT, "ignore_https_errors": True, "service_workers": "block", **options}
        )
        contexts.append(context)
        context.set_default_timeout(20_000)
        settings_json = json.dumps(json.dumps({"tutorial": False, **(settings or {})}))
        context.add_init_script(f"if (origin !== 'null') localStorage.settings ??= {settings_json}")
        if not has_real_click_times:
            context.add_init_script(CLICK_SPACING_SCRIPT)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(server.build_page_link(path, None if is_laptop else PHONE_HOST))
        return page

    yield open_path
    for context in contexts:
        context.close()
    assert not errors
