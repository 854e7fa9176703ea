"""The CPU time and memory of Chromium's renderer processes, which run a page and its workers. Linux only."""

import os
import re
from pathlib import Path

from playwright.sync_api import Browser

TICKS_PER_SECOND = 100


class RendererMonitor:
    """Follows the processes that exist at its creation. It needs no connection to the browser after that."""

    def __init__(self, browser: Browser) -> None:
        processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        self._directories = [Path(f"/proc/{item['id']}") for item in processes if item["type"] == "renderer"]

    def get_cpu_seconds(self) -> float:
        rows = (text.rpartition(")")[2].split() for text in self._read_files("stat"))
        return sum(int(row[11]) + int(row[12]) for row in rows) / TICKS_PER_SECOND

    def get_memory_megabytes(self) -> float:
        """Return the largest process's proportional share of anonymous and shared memory."""
        sizes = (re.findall(r"Pss_(?:Anon|Shmem): +(\d+)", text) for text in self._read_files("smaps_rollup"))
        return max(sum(map(int, kibibytes)) for kibibytes in sizes) * 1024 / 1e6

    def _read_files(self, name: str) -> list[str]:
        return [(path / name).read_text("utf-8") for path in self._directories if path.exists()]


def describe_load() -> str:
    load_average = Path("/proc/loadavg").read_text("ascii").split()[1]
    return f"Load average: {load_average} on {os.process_cpu_count()} cores"
