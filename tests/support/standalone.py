"""Fixtures that build the standalone app, serve it and open it."""

import os
from pathlib import Path

import pytest

from benchmarks.support.static_site import serve_site, wait_until_cached
from tests.support.fixtures import CLICK_SPACING_SCRIPT, PHONE_VIEWPORT

# Python takes several seconds to start in a browser on a busy machine.
START_TIMEOUT_MS = 90_000


@pytest.fixture(scope="session")
def app_directory():
    """A built app. The build downloads packages, which no test may do."""
    directory = os.environ.get("ATTRITION_APP")
    if not directory:
        pytest.skip("ATTRITION_APP does not name a directory written by `attrition build-app`")
    return Path(directory).resolve()


@pytest.fixture
def standalone_site(app_directory):
    with serve_site(app_directory) as site:
        yield site


@pytest.fixture
def open_app(browser, standalone_site):
    """Opens a path of the app on a new phone, or in a new tab of `context`. A script error fails the test."""
    contexts, errors = [], []

    def open_path(path="/", *, context=None, browser=browser, **options):
        if context is None:
            contexts.append(context := browser.new_context(viewport=PHONE_VIEWPORT, **options))
            context.set_default_timeout(START_TIMEOUT_MS)
            context.add_init_script(
                """if (origin !== 'null') localStorage.settings ??= '{"tutorial": false}'"""
            )
            context.add_init_script(CLICK_SPACING_SCRIPT)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        if path:
            page.goto(f"{standalone_site.url}#{path}")
        return page

    yield open_path
    for context in contexts:
        context.close()
    assert not errors


def go_offline(page, site):
    wait_until_cached(page)
    site.is_online = False


def select_photo(page, photo):
    page.get_by_label("Gallery").last.set_input_files(
        {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": photo}
    )
