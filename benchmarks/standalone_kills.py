"""Crash the standalone app's tab at random moments in play, and count the acknowledged steps that were lost.

Run: python -m benchmarks.standalone_kills [KILL_COUNT], with a built app in the directory $ATTRITION_APP
"""

import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

from playwright.sync_api import BrowserContext, Error, sync_playwright

from benchmarks.support.chromium import CHROMIUM_FLAGS, find_chromium
from benchmarks.support.static_site import serve_site, start_campaign

# Reports the revision of every snapshot that the worker sends to the page.
REPORT_REVISIONS = """window.Worker = class extends Worker {
    constructor(...parameters) {
        super(...parameters);
        this.addEventListener("message", ({ data }) => {
            const match = /"revision":(\\d+),"can_undo"/.exec(new TextDecoder().decode(data.body));
            if (match) reportRevision(Number(match[1]));
        });
    }
};"""
PLAY_CONTINUOUSLY = """setInterval(() => document.querySelector(
    ".dock[aria-busy=false] :is([aria-label=Undo], [aria-label=Redo]):enabled")?.click(), 1)"""


class KillResult(NamedTuple):
    acknowledged_count: int
    lost_count: int


def run_kill_test(context: BrowserContext, site_url: str, kill_count: int) -> KillResult:
    revisions: list[int] = []
    context.set_default_timeout(120_000)
    context.expose_function("reportRevision", lambda revision: revisions.append(revision))
    context.add_init_script(REPORT_REVISIONS)
    page, random, lost_count = context.new_page(), Random(1), 0
    page.goto(site_url)
    start_campaign(page)
    page.locator(".pad .key").first.click()
    for _ in range(kill_count):
        table_url = page.url
        page.evaluate(PLAY_CONTINUOUSLY)
        target = revisions[-1] + random.randint(2, 6)
        while revisions[-1] < target:
            page.wait_for_timeout(random.uniform(1, 30))
        with page.expect_event("crash"), suppress(Error):
            page.goto("chrome://kill", wait_until="commit")
        page.close()
        acknowledged = max(revisions)
        revisions.clear()
        page = context.new_page()
        page.goto(table_url)
        page.locator(".dock[aria-busy=false]").wait_for()
        lost_count += max(0, acknowledged - revisions[0])
    return KillResult(max(revisions), lost_count)


def main(kill_count: str = "100") -> None:
    with (
        serve_site(Path(os.environ["ATTRITION_APP"])) as site,
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as profile,
    ):
        context = playwright.chromium.launch_persistent_context(
            profile, executable_path=find_chromium(), args=CHROMIUM_FLAGS
        )
        result = run_kill_test(context, site.url, int(kill_count))
        context.close()
    print(f"{kill_count} kills, {result.acknowledged_count:,} acknowledged steps: {result.lost_count} lost")


if __name__ == "__main__":
    main(*sys.argv[1:])
