"""The standalone app's scanner in Chromium, beside the laptop's: results and CPU time. Linux only."""

import base64
import time
from collections.abc import Callable, Coroutine
from dataclasses import replace
from functools import partial
from itertools import batched, zip_longest
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import click
import cv2
import numpy as np
from playwright.sync_api import Browser, sync_playwright

from attrition_tabletop.notation import read_war, write_war
from benchmarks.browser_scanner import BrowserScanner
from benchmarks.renderer_monitor import RendererMonitor, describe_load
from benchmarks.scan_speed import fit_and_encode
from benchmarks.support.chromium import CHROMIUM_FLAGS, find_chromium
from benchmarks.support.static_site import StaticSite, serve_site
from benchmarks.synthetic import scenarios
from benchmarks.synthetic.play_style import PlayStyle
from benchmarks.synthetic.player_simulator import simulate_play
from benchmarks.synthetic.renderer import VideoRenderer
from benchmarks.vision_workloads import FRAME_RATE, decode_files, follow_film, scan_files, store_files
from benchmarks.yolo import EXPORT_COMMAND, MODEL_PATH
from scanner.backend import Floats, run_sync
from scanner.native.photos import load_photo
from scanner.networks import use_cores
from training.photo_labels import load_labels

type Workload = Callable[..., Coroutine[Any, Any, Any]]

TURN_COUNT, JPEG_QUALITY = 10, 85
PHOTO_BATCH_SIZE, SINGLE_FRAME_COUNT, YOLO_RUN_COUNT = 10, 20, 5
# The network alone: decoding, resizing and box suppression are not counted against it.
LOAD_YOLO_SCRIPT = """async (model) => {
    const runtimeUrl = new URL(`${runtime.manifest.runtimes.onnxruntime}/ort.wasm.min.mjs`, location.href);
    const ort = await import(runtimeUrl);
    const session = await ort.InferenceSession.create(Uint8Array.fromBase64(model));
    const values = Float32Array.from({ length: 3 * 384 * 640 }, Math.random);
    const pixels = new ort.Tensor(values, [1, 3, 384, 640]);
    self.runYolo = async (count) => { while (count--) await session.run({ pixels }); };
    await runYolo(2);
}"""


def _render_film() -> list[bytes]:
    """Return 720p JPEG frames of the most expensive kind: fast play, with the Boneyard spread out in view."""
    random = Random(0)
    first_turns = write_war(scenarios.deal_war(random)).splitlines()[:TURN_COUNT]
    style = replace(PlayStyle.create_random(random), time_scale=1, seconds_apart=0, tilt=35, boneyard="row")
    scenario = simulate_play(read_war("\n".join(first_turns)), style, random)
    frames = VideoRenderer(scenario, scenarios.select_faces(0), random).render_frames(FRAME_RATE)
    options = [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY]
    return [cv2.imencode(".jpg", frame, options)[1].tobytes() for _, frame in frames]


def _convert_to_frames(directory: Path) -> list[bytes]:
    """Return the frames of `scan_speed`: the photos of four or five cards, fitted into 720p."""
    paths = (path for path, cards in load_labels(directory) if len(cards) in (4, 5))
    return [fit_and_encode(load_photo(path).pixels, 1280, 720) for path in paths]


def _measure[Result](get_cpu_seconds: Callable[[], float], run: Callable[[], Result]) -> tuple[Result, float]:
    start_seconds = get_cpu_seconds()
    return run(), get_cpu_seconds() - start_seconds


class Comparison:
    def __init__(self, browser: Browser, site: StaticSite) -> None:
        page = browser.new_page(service_workers="block")
        self._scanner, self._monitor = BrowserScanner(page, site), RendererMonitor(browser)
        if MODEL_PATH.exists():
            self._scanner.worker.evaluate(
                LOAD_YOLO_SCRIPT, base64.b64encode(MODEL_PATH.read_bytes()).decode()
            )
        else:
            print(f"To compare with YOLOv8n, export it: {EXPORT_COMMAND}")

    def compare_photos(self, paths: list[Path]) -> None:
        equal_count, seconds = 0, np.zeros(2)
        for batch in batched(paths, PHOTO_BATCH_SIZE, strict=False):
            self._run_on_both(store_files, [path.read_bytes() for path in batch])
            results, batch_seconds = self._run_on_both(scan_files)
            seconds += batch_seconds
            for path, cards, laptop_cards in zip(batch, *results, strict=True):
                equal_count += cards == laptop_cards
                if cards != laptop_cards:
                    print(f"{path.name}: browser {cards}, laptop {laptop_cards}")
        browser_ms, laptop_ms = seconds / len(paths) * 1000
        print(f"Photos: {equal_count} of {len(paths)} have the same cards")
        print(f"   browser: {browser_ms:.0f} ms each, laptop: {laptop_ms:.0f} ms")

    def compare_frames(self, name: str, frames: list[bytes], workload: Workload, round_count: int) -> None:
        """JPEG decoding is reported separately, because the app passes its frames uncompressed."""
        self._run_on_both(store_files, frames)
        rounds, yolo_times = [], []
        for _ in range(round_count):
            (result, laptop_result), total_seconds = self._run_on_both(workload)
            _, decoding_seconds = self._run_on_both(decode_files)
            rounds.append((total_seconds - decoding_seconds, decoding_seconds))
            if MODEL_PATH.exists():
                run_yolo = partial(self._scanner.worker.evaluate, f"runYolo({YOLO_RUN_COUNT})")
                yolo_times.append(_measure(self._monitor.get_cpu_seconds, run_yolo)[1] / YOLO_RUN_COUNT)
        differences = [pair for pair in zip_longest(result, laptop_result) if pair[0] != pair[1]]
        print(f"{name}: {len(frames)} frames; {len(differences)} of {len(laptop_result)} results differ")
        for items, laptop_items in differences:
            print(f"   browser {items}, laptop {laptop_items}")
        reading_ms, decoding_ms = np.median(rounds, axis=0) / len(frames) * 1000
        for host, reading, decoding in zip(("browser", "laptop"), reading_ms, decoding_ms, strict=True):
            print(f"   {host}: {reading:.1f} ms a frame, and {decoding:.1f} ms to decode a JPEG")
        if yolo_times:
            yolo_ms = median(yolo_times) * 1000
            print(f"   YOLOv8n in the browser: {yolo_ms:.0f} ms, {yolo_ms / reading_ms[0]:.1f} times as long")

    def _run_on_both(self, workload: Workload, *arguments: object) -> tuple[tuple[Any, ...], Floats]:
        """Return the results and the CPU seconds, each of the browser and then of the laptop."""
        results, seconds = zip(
            _measure(self._monitor.get_cpu_seconds, lambda: self._scanner.run(workload, *arguments)),
            _measure(time.process_time, lambda: run_sync(workload(*arguments))),
            strict=True,
        )
        return results, np.array(seconds)


@click.command()
@click.argument("app_directory", type=click.Path(exists=True, path_type=Path), envvar="ATTRITION_APP")
@click.option("--data", type=click.Path(exists=True, path_type=Path), envvar="ATTRITION_TEST_DATA")
@click.option("--rounds", default=3, help="Rounds of timing. The median is reported.")
def main(app_directory: Path, data: Path | None, rounds: int) -> None:
    """APP_DIRECTORY was written by `attrition build-app`. All times are CPU times."""
    use_cores(1)
    frames = _render_film()
    with (
        serve_site(app_directory) as site,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS) as browser,
    ):
        comparison = Comparison(browser, site)
        if data:
            comparison.compare_photos(sorted((directory := data / "photos" / "table").glob("*.jpg")))
            comparison.compare_frames("Real frames", _convert_to_frames(directory), scan_files, rounds)
        single_frames = frames[:: len(frames) // SINGLE_FRAME_COUNT]
        comparison.compare_frames("Crowded frames", single_frames, scan_files, rounds)
        comparison.compare_frames("A film", frames, follow_film, rounds)
    print(describe_load())


if __name__ == "__main__":
    main()
