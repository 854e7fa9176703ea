"""The CPU time of each step with a Zones set on the page, for 50 cards and for 500, each with a picture.

Run: python -m benchmarks.zones_sets. If $ATTRITION_APP names a built app, that is measured, not the laptop.
"""

import csv
import io
import os
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path

from PIL import Image
from playwright.sync_api import FilePayload, Page, sync_playwright

from attrition_tabletop.zones.cards import DECK_SIZE
from attrition_tabletop.zones.sheet import STARTER_SHEET
from attrition_tabletop.zones.sheet.spreadsheet_writer import write_csv
from benchmarks.renderer_monitor import TICKS_PER_SECOND
from benchmarks.support.chromium import CHROMIUM_FLAGS, find_chromium
from benchmarks.support.server import run_server
from benchmarks.support.static_site import serve_site

CARD_COUNTS = (50, 500)
PICTURE_PATH = Path(__file__).parents[1] / "examples" / "table.jpg"
PICTURE_SIZE_PIXELS = (600, 450)
TIMEOUT_MS = 900_000


def measure_cpu_seconds(process_id: int | str = "self") -> float:
    """Return the CPU time of a process and its descendants: the browser, and the server if there is one."""
    directory = Path(f"/proc/{process_id}")
    try:
        ticks = sum(map(int, (directory / "stat").read_text("utf-8").rpartition(")")[2].split()[11:15]))
        child_ids = " ".join(path.read_text("ascii") for path in directory.glob("task/*/children")).split()
    except FileNotFoundError, ProcessLookupError:
        return 0
    return ticks / TICKS_PER_SECOND + sum(map(measure_cpu_seconds, child_ids))


def generate_files(card_count: int) -> list[FilePayload]:
    """Return a sheet of distinct cards in decks of 50, followed by a distinct picture for each card."""
    with STARTER_SHEET.open(encoding="utf-8", newline="") as file:
        header, *starter_rows = csv.reader(file)
    rows, files = [header], []
    picture = Image.open(PICTURE_PATH).resize(PICTURE_SIZE_PIXELS)
    for index, cells in zip(range(card_count), cycle(starter_rows)):
        row = dict(zip(header, cells, strict=True))
        row |= {"id": str(index + 1), "name": f"{row['name']} {index}", "copies": "1"}
        row |= {"deck": f"Deck {index // DECK_SIZE}", "picture": f"{index}.jpg"}
        rows.append(list(row.values()))
        picture.rotate(index / 2).save(content := io.BytesIO(), "JPEG")
        files.append(FilePayload(name=row["picture"], mimeType="image/jpeg", buffer=content.getvalue()))
    return [FilePayload(name=f"{card_count}.csv", mimeType="text/csv", buffer=write_csv(rows)), *files]


def generate_steps(page: Page, url: str, files: list[FilePayload]) -> Iterator[str]:
    """Yield the name of each step when it is complete."""
    page.goto(url)
    set_link = page.get_by_role("link", name=files[0]["name"])
    page.get_by_label("Upload").wait_for(state="attached")
    yield "Open the page"
    page.get_by_label("Upload").set_input_files(files)
    set_link.wait_for()
    yield "Upload"
    set_link.click()
    page.get_by_text("Page 1 of").wait_for()
    yield "Preview"
    page.get_by_role("button", name="Balance").click()
    page.get_by_text("Rough").click()
    page.get_by_role("button", name="Simulate").click()
    page.wait_for_function("() => document.querySelector('progress')?.value >= 0.1", polling=200)
    page.get_by_role("button", name="Pause").click()
    yield "Simulate a tenth of a rough analysis"
    page.get_by_role("button", name="Print", exact=True).click()
    page.get_by_text("Page 1 of").wait_for()
    yield "Preview the whole game"
    with page.expect_download():
        page.get_by_role("button", name="Download").click()
    yield "Download it"
    page.goto("about:blank")
    page.goto(url)
    page.get_by_text("in the lists above").wait_for()
    yield "Open the page again, with the set"


def main() -> None:
    for card_count in CARD_COUNTS:
        with ExitStack() as stack:
            if app_directory := os.environ.get("ATTRITION_APP"):
                url = f"{stack.enter_context(serve_site(Path(app_directory))).url}#/new/zones"
            else:
                url = stack.enter_context(run_server()).build_page_link("/new/zones")
            chromium = stack.enter_context(sync_playwright()).chromium
            browser = chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
            page = browser.new_page(
                service_workers="block", ignore_https_errors=True, reduced_motion="reduce"
            )
            page.set_default_timeout(TIMEOUT_MS)
            steps = generate_steps(page, url, generate_files(card_count))
            start_seconds = measure_cpu_seconds()
            for step in steps:
                seconds = measure_cpu_seconds()
                print(f"{card_count} cards. {step}: {seconds - start_seconds:.1f} s", flush=True)
                start_seconds = seconds


if __name__ == "__main__":
    main()
