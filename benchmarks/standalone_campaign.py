"""The standalone app's CPU time, memory and record while it watches a filmed Campaign live. Linux only.

The app is installed in one run of Chromium, and played offline in a second. Playwright disconnects during
the film, because Chromium's inspector keeps a copy of every download in the page's process.
"""

import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import click
import cv2
from playwright.sync_api import Browser, Page, sync_playwright

from attrition_tabletop.errors import InputError
from attrition_tabletop.notation import read_war, write_war
from benchmarks.renderer_monitor import RendererMonitor, describe_load
from benchmarks.support.chromium import CHROMIUM_FLAGS, find_chromium
from benchmarks.support.static_site import serve_site, start_campaign, wait_until_cached
from benchmarks.synthetic import scenarios
from benchmarks.synthetic.evaluation import is_same_record
from benchmarks.synthetic.renderer import VideoRenderer
from benchmarks.synthetic.scene import Scenario
from benchmarks.vision_workloads import FRAME_RATE

SEED, JPEG_QUALITY = 700_001, 85
# Chromium plays a file of JPEGs at this rate, and then starts it again.
CAMERA_FRAME_RATE = 30
# The empty table is shown for this long, while the scanner loads.
LEAD_SECONDS = 10
SAMPLE_SECONDS = 60
WATCH_SCRIPT = """(sampleSeconds) => {
    window.frameCounts = [0];
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message, ...options) {
        frameCounts[frameCounts.length - 1] += Boolean(message.target?.endsWith("/frames"));
        window.worker = this;
        postMessage.call(this, message, ...options);
    };
    setInterval(() => frameCounts.push(0), 1000 * sampleSeconds);
    const button = [...document.querySelectorAll("button")].find((item) => item.innerText.includes("Watch"));
    // The delay lets Playwright disconnect before the scanner is loaded.
    setTimeout(() => button.click(), 1000);
}"""
# The page ignores the response, because its own requests have positive ids.
FETCH_SCRIPT = """(target) => new Promise((resolve) => {
    worker.addEventListener("message", ({ data: { id, status, body } }) => {
        if (id === -1 && (body || status >= 400)) resolve(new TextDecoder().decode(body));
    });
    const body = new ArrayBuffer(0);
    worker.postMessage({ type: "request", id: -1, method: "GET", target, contentType: "", body });
})"""


def _write_film(path: Path) -> Scenario:
    scenario, _, random = scenarios.create_campaign(SEED)
    frames = VideoRenderer(scenario, scenarios.select_faces(SEED), random).render_frames(FRAME_RATE)
    with path.open("wb") as file:
        for frame_time, frame in frames:
            repeat_count = CAMERA_FRAME_RATE // FRAME_RATE if frame_time else CAMERA_FRAME_RATE * LEAD_SECONDS
            jpeg = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1]
            file.write(jpeg.tobytes() * repeat_count)
    return scenario


@contextmanager
def _run_chromium(profile_directory: Path, film_path: Path, url: str) -> Iterator[str]:
    """Yield the URL of its debugging endpoint."""
    command = [
        str(find_chromium()),
        *CHROMIUM_FLAGS,
        *("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--window-size=390,844"),
        *("--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"),
        f"--use-file-for-fake-video-capture={film_path}",
        f"--user-data-dir={profile_directory}",
        "--remote-debugging-port=0",
        url,
    ]
    port_path = profile_directory / "DevToolsActivePort"
    port_path.unlink(missing_ok=True)
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None and not (port_path.exists() and port_path.read_text("ascii")):
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port_path.read_text('ascii').split()[0]}"
        finally:
            process.terminate()


@contextmanager
def _connect(endpoint: str) -> Iterator[Browser]:
    with sync_playwright() as playwright, playwright.chromium.connect_over_cdp(endpoint) as browser:
        yield browser


def _get_page(browser: Browser) -> Page:
    (page,) = browser.contexts[0].pages
    page.set_default_timeout(90_000)
    return page


def _install_app(page: Page, site_url: str) -> str:
    """Return the URL of a new Campaign."""
    page.add_init_script("""localStorage.settings = '{"tutorial": false}'""")
    page.goto(site_url)
    start_campaign(page)
    wait_until_cached(page)
    return page.url


def _start_watching(page: Page) -> None:
    page.locator(".pad").wait_for()
    page.evaluate(WATCH_SCRIPT, SAMPLE_SECONDS)


def _sample_usage(monitor: RendererMonitor, duration_seconds: float) -> Iterator[tuple[float, float]]:
    """Yield the CPU seconds and the peak megabytes of each period."""
    start_time = time.monotonic()
    for period in range(1, int(duration_seconds // SAMPLE_SECONDS) + 1):
        cpu_seconds, peak_megabytes = monitor.get_cpu_seconds(), 0.0
        while time.monotonic() < start_time + period * SAMPLE_SECONDS:
            time.sleep(2)
            peak_megabytes = max(peak_megabytes, monitor.get_memory_megabytes())
        yield monitor.get_cpu_seconds() - cpu_seconds, peak_megabytes
    time.sleep(duration_seconds % SAMPLE_SECONDS)


def _count_exact_wars(page: Page, scenario: Scenario) -> int:
    table_id, exact_count = page.url.rpartition("/")[2], 0
    for position, expected in enumerate(scenario.wars, 1):
        record = page.evaluate(FETCH_SCRIPT, f"/api/campaigns/{table_id}/wars/{position}/record")
        with suppress(InputError):
            if is_same_record(read_war(record), expected):
                exact_count += 1
                continue
        print(f"War {position} was played as\n{write_war(expected)}\nand recorded as\n{record}")
    return exact_count


@click.command()
@click.argument("app_directory", type=click.Path(exists=True, path_type=Path), envvar="ATTRITION_APP")
def main(app_directory: Path) -> None:
    """APP_DIRECTORY was written by `attrition build-app`."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name, serve_site(app_directory) as site:
        scenario = _write_film(film_path := Path(name, "film.mjpeg"))
        run_chromium = partial(_run_chromium, Path(name, "profile"), film_path)
        with run_chromium("about:blank") as endpoint, _connect(endpoint) as browser:
            table_url = _install_app(_get_page(browser), site.url)
        site.is_online = False
        with run_chromium(table_url) as endpoint:
            with _connect(endpoint) as browser:
                _start_watching(_get_page(browser))
                monitor = RendererMonitor(browser)
            samples = list(_sample_usage(monitor, scenario.duration + LEAD_SECONDS))
            with _connect(endpoint) as browser:
                frame_counts = (page := _get_page(browser)).evaluate("frameCounts")
                exact_count = _count_exact_wars(page, scenario)
    for minute, ((cpu_seconds, megabytes), frame_count) in enumerate(
        zip(samples, frame_counts, strict=False), 1
    ):
        print(
            f"Minute {minute}: {frame_count / SAMPLE_SECONDS:.1f} frames a second, "
            f"{cpu_seconds / SAMPLE_SECONDS:.0%} of a core, at most {megabytes:.0f} MB"
        )
    print(f"{exact_count} of {len(scenario.wars)} Wars were recorded exactly")
    print(describe_load())


if __name__ == "__main__":
    main()
