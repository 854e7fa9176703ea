"""Timings from input to paint in Chromium, throttled to emulate a mid-range phone on Wi-Fi."""

import json
import sys
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.support.chromium import CHROMIUM_FLAGS, PHONE_HOST, find_chromium
from benchmarks.support.server import Server, run_server
from benchmarks.ten_times.features import Feature, Timings
from benchmarks.ten_times.inputs import Inputs
from benchmarks.timing import measure_seconds

CPU_THROTTLING_RATE = 4
WIFI_CONDITIONS = {"offline": False, "latency": 10, "downloadThroughput": 5e6, "uploadThroughput": 2.5e6}
INIT_SCRIPT = """
localStorage.settings = '{"tutorial": false}';
window.getMarkup = (selector) => document.querySelector(selector)?.outerHTML;
window.waitForPaint = (selector, previousMarkup) => new Promise(async (resolve, reject) => {
    const timeout = setTimeout(() => reject(`No new ${selector} in: ${document.body.innerText}`), 30_000);
    while ([undefined, previousMarkup].includes(getMarkup(selector))) {
        await new Promise(requestAnimationFrame);
    }
    clearTimeout(timeout);
    setTimeout(() => resolve(performance.now()));
});
"""
# A scripted click has a click count of 0, so the page's double-tap filter ignores it.
TIMED_CLICK_SCRIPT = """async (button, selector) => {
    const [previousMarkup, startTime] = [getMarkup(selector), performance.now()];
    button.click();
    return (await waitForPaint(selector, previousMarkup)) - startTime;
}"""
IDLE_DOCK_SELECTOR = ".dock[aria-busy=false]"


class ThrottledPage:
    """Each method returns the seconds until `expected_selector` is painted with new content."""

    def __init__(self, browser: Browser, server: Server) -> None:
        self._browser, self._server = browser, server

    def measure_load(self, path: str, expected_selector: str) -> float:
        """Open `path` in a new browser context, with an empty cache."""
        for context in self._browser.contexts:
            context.close()
        self._page = self._browser.new_page(viewport={"width": 360, "height": 720}, ignore_https_errors=True)
        # A new window loads Chromium's internal pages, which would compete for the CPU.
        self._page.wait_for_timeout(1000)
        self._page.add_init_script(
            f"{INIT_SCRIPT} window.loadTime = waitForPaint({json.dumps(expected_selector)});"
        )
        cdp_session = self._page.context.new_cdp_session(self._page)
        cdp_session.send("Emulation.setCPUThrottlingRate", {"rate": CPU_THROTTLING_RATE})
        cdp_session.send("Network.enable")
        cdp_session.send("Network.emulateNetworkConditions", WIFI_CONDITIONS)
        self._page.goto(self._server.build_page_link(path, PHONE_HOST), wait_until="commit")
        # A locator would inject Playwright's large script into the page and add to the measured time.
        return float(self._page.evaluate("loadTime")) / 1000

    def measure_click(self, name: str, expected_selector: str) -> float:
        self._page.wait_for_timeout(300)
        button = self._page.get_by_role("button", name=name, exact=True).last
        return float(button.evaluate(TIMED_CLICK_SCRIPT, expected_selector)) / 1000

    def measure_upload(self, label: str, file_path: Path, expected_selector: str) -> float:
        def upload_file() -> None:
            with self._page.expect_response(lambda response: response.request.method == "POST"):
                self._page.get_by_label(label).last.set_input_files(file_path)
            self._page.evaluate("(selector) => waitForPaint(selector)", expected_selector)

        return measure_seconds(upload_file)


def measure_features(inputs: Inputs) -> Timings:
    if not (chromium_path := find_chromium()):
        print("Skipping the page: no Chromium on PATH or in ATTRITION_CHROMIUM.", file=sys.stderr)
        return
    with sync_playwright() as playwright, run_server(inputs.data_directory) as server:
        browser = playwright.chromium.launch(executable_path=chromium_path, args=CHROMIUM_FLAGS)
        page = ThrottledPage(browser, server)
        yield Feature.HOME, min(page.measure_load("/", ".home .list") for _ in range(2))
        yield from _measure_campaign(inputs, page, server)
        yield from _measure_solo_and_career(inputs, page)
        yield from _measure_zones(inputs, page)


def _measure_campaign(inputs: Inputs, page: ThrottledPage, server: Server) -> Timings:
    yield Feature.OPEN_TABLE, page.measure_load(f"/t/{inputs.table_id}", ".pad")
    cards = ("9 of Diamonds", "9 of Clubs", "4 of Hearts")
    yield Feature.TAP, min(page.measure_click(card, IDLE_DOCK_SELECTOR) for card in cards)
    yield Feature.UNDO, min(page.measure_click("Undo", IDLE_DOCK_SELECTOR) for _ in cards)
    page.measure_click("Photo", ".photo-buttons")
    server.laptop.post("/scanner")
    yield (
        Feature.SCAN_LARGE,
        page.measure_upload("Gallery", inputs.large_photo_path, ".photo-buttons[aria-busy=false]"),
    )
    page.measure_load(f"/t/{inputs.finished_table_id}", ".outcome")
    yield Feature.CHRONICLE, page.measure_click("Field Manual", ".chronicle")


def _measure_solo_and_career(inputs: Inputs, page: ThrottledPage) -> Timings:
    yield Feature.SOLO_STORY, page.measure_load("/new/solo", ".faces")
    page.measure_load(f"/t/{inputs.solo_table_ids[1]}", ".dealt")
    yield Feature.SOLO_MOVE, page.measure_click("Clash", IDLE_DOCK_SELECTOR)
    yield Feature.CAREER, page.measure_load(f"/profile/{inputs.profile_id}", ".chart")
    yield Feature.HISTORY, page.measure_click("Older", ".chart")
    yield Feature.HALL, page.measure_click("Hall", ".hall")


def _measure_zones(inputs: Inputs, page: ThrottledPage) -> Timings:
    page.measure_load("/new/zones", ".z-even")
    for feature, sheet_path in ((Feature.CHECK_CSV, inputs.csv_path), (Feature.CHECK_XLSX, inputs.xlsx_path)):
        yield feature, page.measure_upload("Upload", sheet_path, "details")
    yield Feature.OPEN_ZONES, page.measure_load(f"/t/{inputs.zones_table_id}", ".z-dock")
    yield Feature.ZONES_MOVE, min(page.measure_click(name, ".z-dock") for name in ("Undo", "Redo"))
    page.measure_click("Menu", "dialog")
    yield Feature.ZONES_LOG, page.measure_click("The game so far", "dialog .rubric")
