"""Fixtures for optional resources: the reference data and a browser."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from benchmarks.support.chromium import CHROMIUM_FLAGS, find_chromium

pytest_plugins = ["tests.support.fixtures", "tests.support.standalone"]

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("quick")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("ATTRITION_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"nothing may skip in this run: {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def reference_data():
    """The directory that holds `reference/wars.jsonl` and `photos/`."""
    directory = os.environ.get("ATTRITION_TEST_DATA")
    if not directory:
        pytest.skip("ATTRITION_TEST_DATA does not name a directory of reference Wars and photos")
    return Path(directory).resolve()


@pytest.fixture(scope="session")
def launch_chromium():
    """Starts the system's Chromium, with any further flags."""
    executable = find_chromium()
    if executable is None:
        pytest.skip("no Chromium on PATH or in ATTRITION_CHROMIUM")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield lambda *flags: playwright.chromium.launch(
            executable_path=executable, args=[*CHROMIUM_FLAGS, *flags]
        )


@pytest.fixture(scope="session")
def browser(launch_chromium):
    with launch_chromium() as chromium:
        yield chromium


@pytest.fixture(scope="session")
def run_async():
    """`asyncio.run` on a thread: Playwright's event loop occupies the main thread."""
    with ThreadPoolExecutor(1) as executor:
        yield lambda coroutine: executor.submit(asyncio.run, coroutine).result()
