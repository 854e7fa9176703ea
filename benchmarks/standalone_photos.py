"""The time from choosing a large photo until its cards show, in the standalone app and from the laptop.

Run: python -m benchmarks.standalone_photos, with a built app in the directory $ATTRITION_APP
"""

import os
import tempfile
import time
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from benchmarks.renderer_monitor import RendererMonitor, describe_load
from benchmarks.support.chromium import CHROMIUM_FLAGS, find_chromium
from benchmarks.support.server import run_server
from benchmarks.support.static_site import serve_site, start_campaign

EXAMPLE_PATH = Path(__file__).parents[1] / "examples" / "table.jpg"
# The first photo also loads the scanner.
PHOTOS = ((3, "jpg"), (12, "jpg"), (50, "jpg"), (108, "jpg"), (200, "jpg"), (12, "avif"))


def write_photo(directory: Path, megapixels: int, suffix: str) -> Path:
    with Image.open(EXAMPLE_PATH) as image:
        scale = (megapixels * 1e6 / (image.width * image.height)) ** 0.5
        enlarged = image.resize(
            (round(image.width * scale), round(image.height * scale)), Image.Resampling.BILINEAR
        )
    enlarged.save(path := directory / f"{megapixels}.{suffix}", quality=90, speed=10)
    return path


def measure_photo(page: Page, path: Path, monitor: RendererMonitor) -> str:
    """Return the time, and how many of the photo's four cards were read."""
    start_time, start_cpu_seconds = time.perf_counter(), monitor.get_cpu_seconds()
    page.get_by_label("Gallery").last.set_input_files(path)
    dialog = page.get_by_role("dialog")
    dialog.wait_for()
    seconds, cpu_seconds = time.perf_counter() - start_time, monitor.get_cpu_seconds() - start_cpu_seconds
    card_count = dialog.get_by_role("button", name="Remove").count()
    page.keyboard.press("Escape")
    dialog.wait_for(state="hidden")
    return f"{seconds:.2f} s ({cpu_seconds:.2f} s of browser CPU), {card_count} cards"


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as name,
        serve_site(Path(os.environ["ATTRITION_APP"])) as site,
        run_server() as server,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS) as browser,
    ):
        pages = [browser.new_page(service_workers="block") for _ in range(2)]
        for page, url in zip(pages, (site.url, server.link), strict=True):
            page.set_default_timeout(60_000)
            page.add_init_script("""localStorage.settings = '{"tutorial": false}'""")
            page.goto(url)
            start_campaign(page)
            page.get_by_role("button", name="Photo").click()
        for megapixels, suffix in PHOTOS:
            path = write_photo(Path(name), megapixels, suffix)
            app, laptop = (measure_photo(page, path, RendererMonitor(browser)) for page in pages)
            print(f"{megapixels} megapixels, {suffix}: the app: {app}; from the laptop: {laptop}")
    print(describe_load())


if __name__ == "__main__":
    main()
