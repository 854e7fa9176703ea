"""The scanner beside YOLOv8n on the same JPEGs, decoding included; large photos; memory.

Run as `python -m benchmarks.scan_speed`. The frames are the real photos of four or five cards under
ATTRITION_TEST_DATA, fitted into 1280 x 720.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean, median

import cv2
import numpy as np
from PIL import Image

from benchmarks.scan_accuracy import compare_with_labels
from benchmarks.timing import measure_seconds
from benchmarks.yolo import EXPORT_COMMAND, load_yolov8n
from scanner import networks, scan
from scanner.backend import get_model_path
from scanner.native.photos import load_photo
from training.photo_labels import load_labels

ROUND_COUNT = 5
# Tiled, as phones save it.
HEIC_OPTIONS = {"tile_size": 512, "enc_params": {"preset": "ultrafast"}}
PEAK_MEMORY_SCRIPT = (
    "import re, sys, scanner; scanner.scan(sys.argv[1]);"
    "print(re.search(r'VmHWM:\\s*(\\d+)', open('/proc/self/status').read())[1])"
)


def fit_and_encode(image: np.ndarray, width: int, height: int) -> bytes:
    image = image if image.shape[1] > image.shape[0] else np.rot90(image)
    image = cv2.resize(image, (image.shape[1] * height // image.shape[0], height), None, 0, 0, cv2.INTER_AREA)
    padding = width - image.shape[1]
    image = cv2.copyMakeBorder(image, 0, 0, padding // 2, padding - padding // 2, cv2.BORDER_REPLICATE)
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()


def time_jobs(jobs: list[Callable[[bytes], object]], files: list[bytes]) -> list[list[float]]:
    """Return the median milliseconds for each job and file, with the jobs interleaved."""
    times = np.empty((len(jobs), len(files), ROUND_COUNT))
    for file, round_index, job in np.ndindex(len(files), ROUND_COUNT, len(jobs)):
        times[job, file, round_index] = measure_seconds(partial(jobs[job], files[file]))
    return [row.tolist() for row in 1000 * np.median(times, 2)]


def print_peak_memory(photo: bytes) -> None:
    large = Image.fromarray(load_photo(photo).pixels[..., ::-1]).resize((8160, 6120))
    with tempfile.TemporaryDirectory() as directory:
        for suffix, options in (
            ("jpg", {}),
            ("png", {"compress_level": 1}),
            ("webp", {"method": 0}),
            ("avif", {"speed": 10}),
            ("heic", HEIC_OPTIONS),
        ):
            large.save(path := Path(directory, f"large.{suffix}"), **options)
            peak = int(subprocess.check_output([sys.executable, "-c", PEAK_MEMORY_SCRIPT, path]))
            print(f"peak memory, 50 megapixels as {suffix}: {peak / 1000:.0f} MB")


def run_yolo(yolo: Callable[[np.ndarray], object] | None, jpeg: bytes) -> object:
    assert yolo
    return yolo(np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)))


def main() -> None:
    if "ATTRITION_TEST_DATA" not in os.environ or not load_yolov8n(1):
        print(f"Skipped: needs ATTRITION_TEST_DATA, and YOLOv8n from `{EXPORT_COMMAND}`.")
        return
    directory = Path(os.environ["ATTRITION_TEST_DATA"], "photos", "table")
    photos = [
        (load_photo(path).pixels, cards) for path, cards in load_labels(directory) if len(cards) in (4, 5)
    ]
    frames = [fit_and_encode(image, 1280, 720) for image, _ in photos]
    missed = sum(
        len(compare_with_labels(scan(frame), cards)[0])
        for frame, (_, cards) in zip(frames, photos, strict=True)
    )
    print(
        f"{len(frames)} frames with {sum(len(cards) for _, cards in photos)} cards, {missed} of them missed"
    )
    for thread_count in (1, 2):
        networks.use_cores(thread_count)
        scan_ms, yolo_ms = time_jobs([scan, partial(run_yolo, load_yolov8n(thread_count))], frames)
        print(
            f"720p on {thread_count} core(s): mean {mean(scan_ms):.1f} ms "
            f"(median {median(scan_ms):.1f}, worst {max(scan_ms):.1f}), "
            f"YOLOv8n {mean(yolo_ms):.1f} ms: {mean(yolo_ms) / mean(scan_ms):.2f}x as fast"
        )
    large = [fit_and_encode(image, 4000, 3000) for image, _ in photos[::6]]
    large_ms = mean(time_jobs([scan], large)[0])
    print(f"12 megapixels: {large_ms:.0f} ms, {large_ms / mean(scan_ms):.1f}x a frame")
    models = get_model_path("finder"), get_model_path("reader")
    print(f"weights: {sum(path.stat().st_size for path in models) / 1e6:.1f} MB")
    if sys.platform == "linux":
        print_peak_memory(large[0])


if __name__ == "__main__":
    main()
