"""The standalone app's download sizes, start time and tap time, beside bare Pyodide and the laptop version.

Run: python -m benchmarks.standalone, with a built app in the directory $ATTRITION_APP
"""

import gzip
import os
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from statistics import median

from playwright.sync_api import BrowserContext, Page, sync_playwright

from benchmarks.support.chromium import CHROMIUM_FLAGS, find_chromium
from benchmarks.support.server import run_server
from benchmarks.support.static_site import SUBPATH, serve_site, start_campaign, wait_until_cached

ROUND_COUNT = 3
# Python takes much longer to start on a busy machine.
TIMEOUT_MS = 120_000
# Pyodide as it is published, which `npm ci` installs. The app's copy has a precompiled standard library.
PYODIDE_DIRECTORY = Path(__file__).parents[1] / "companion_api/page/node_modules/pyodide"
STEP_SELECTOR = ".dock[aria-busy=false] :is([aria-label=Undo], [aria-label=Redo]):enabled"
# Clicks Undo or Redo as soon as one is enabled, and resolves to the times of the click and of its result.
APPLY_STEP = """async (selector) => {
    const findButton = async (isMatch) => {
        while (!isMatch(document.querySelector(selector))) await new Promise((done) => setTimeout(done));
        return document.querySelector(selector);
    };
    const button = await findButton(Boolean);
    const clickTime = performance.now();
    button.click();
    await findButton((other) => other && other !== button);
    return [clickTime, performance.now()];
}"""
START_BARE_PYODIDE = """(url) => new Promise((resolve) => {
    const source = `const { loadPyodide } = await import("${url}pyodide.mjs");
        (await loadPyodide({ indexURL: "${url}" })).runPython("1"); postMessage(null);`;
    const scriptUrl = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    const worker = new Worker(scriptUrl, { type: "module" });
    worker.onmessage = () => resolve(performance.now());
})"""


def measure_megabytes(paths: Iterable[Path]) -> float:
    return sum(min(len(data := path.read_bytes()), len(gzip.compress(data, 6))) for path in paths) / 1e6


def open_table(context: BrowserContext, url: str) -> Page:
    page = context.new_page()
    page.goto(url)
    start_campaign(page)
    page.locator(".pad .key").first.click()
    return page


def measure_play(context: BrowserContext, table_url: str) -> tuple[float, float]:
    """Return the milliseconds from navigation to the first accepted step, and the median of later steps."""
    page = context.new_page()
    page.goto(table_url, wait_until="commit")
    steps = [page.evaluate(APPLY_STEP, STEP_SELECTOR) for _ in range(21)]
    page.close()
    return steps[0][1], median(end - start for start, end in steps[1:])


def measure_bare_start(context: BrowserContext, pyodide_url: str) -> float:
    page = context.new_page()
    page.goto(f"{pyodide_url}package.json")
    milliseconds: float = page.evaluate(START_BARE_PYODIDE, pyodide_url)
    page.close()
    return milliseconds


def main() -> None:
    directory = Path(os.environ["ATTRITION_APP"])
    with (
        serve_site(directory) as site,
        serve_site(PYODIDE_DIRECTORY) as pyodide_site,
        run_server() as server,
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as profile,
    ):
        options = {"executable_path": find_chromium(), "args": CHROMIUM_FLAGS}
        with playwright.chromium.launch(**options) as browser:  # type: ignore[arg-type]
            page = browser.new_context(service_workers="block").new_page()
            page.set_default_timeout(TIMEOUT_MS)
            start_time = time.perf_counter()
            page.goto(site.url, wait_until="commit")
            page.get_by_role("link", name="New Campaign").wait_for()
            print(f"Home screen, nothing cached: {1000 * (time.perf_counter() - start_time):.0f} ms")
            start_campaign(page)
        names = {path.removeprefix(SUBPATH) or "index.html" for path in site.requested_paths}
        fetched_megabytes = measure_megabytes(filter(Path.is_file, map(directory.joinpath, names)))
        print(f"Fetched before score-keeping works: {fetched_megabytes:.1f} MB compressed")
        print(
            f"Whole site: {measure_megabytes(filter(Path.is_file, directory.rglob('*'))):.1f} MB compressed"
        )
        context = playwright.chromium.launch_persistent_context(profile, **options)  # type: ignore[arg-type]
        context.set_default_timeout(TIMEOUT_MS)
        wait_until_cached(app_page := open_table(context, site.url))
        laptop_page = open_table(context, server.link)
        urls = app_page.url, laptop_page.url
        app_page.close()
        laptop_page.close()
        rounds = [
            (
                measure_bare_start(context, pyodide_site.url),
                *measure_play(context, urls[0]),
                *measure_play(context, urls[1]),
            )
            for _ in range(ROUND_COUNT)
        ]
        context.close()
    bare, app_start, app_step, laptop_start, laptop_step = map(median, zip(*rounds, strict=True))
    print(
        f"Warm start to the first accepted tap: {app_start:.0f} ms, "
        f"{app_start / bare:.2f}x bare Pyodide ({bare:.0f} ms)"
    )
    print(f"The same from the laptop: {laptop_start:.0f} ms")
    print(f"A tap: {app_step:.1f} ms; from the laptop: {laptop_step:.1f} ms")


if __name__ == "__main__":
    main()
