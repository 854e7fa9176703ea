"""`VisionBackend` on OpenCV, Pillow and onnxruntime."""

import logging
import os
from collections.abc import Awaitable
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from scanner import backend_settings as settings
from scanner.backend import PHOTO_LIMIT, Floats, Mask, NetworkName, Photo, PixelLimit, Pixels, get_model_path
from scanner.native.photos import load_photo
from scanner.native.task_queue import TaskQueue
from scanner.networks import DEFAULT_THREAD_COUNT

# Unless this is set before the import, onnxruntime stores a machine id and reports usage to Microsoft.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

logger = logging.getLogger(__name__)


def create_session(path: Path, thread_count: int, fixed_size: bool = False) -> onnxruntime.InferenceSession:
    logger.debug("Loading %s with %d thread(s)", path.name, thread_count)
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = thread_count
    # Idle threads of one network would otherwise spin on the cores that the other needs.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # With variable input sizes, cached allocation plans accumulate without being reused.
    options.enable_mem_pattern = fixed_size
    return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])


def _create_marker_detector() -> cv2.aruco.ArucoDetector:
    parameters = cv2.aruco.DetectorParameters()
    for name, value in settings.MARKER_DETECTOR_PARAMETERS.items():
        setattr(parameters, name, value)
    return cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_1000), parameters)


class NativeBackend:
    def __init__(self) -> None:
        self.thread_count = DEFAULT_THREAD_COUNT
        self._get_task_queue = cache(TaskQueue[Floats])
        # The networks' layers are too small to share among threads, so each thread takes a whole input.
        self._get_session = cache(lambda name: create_session(get_model_path(name), 1))
        self._get_marker_detector = cache(_create_marker_detector)

    async def decode_photo(self, source: Path | bytes, limit: PixelLimit = PHOTO_LIMIT) -> Photo:
        return load_photo(source, limit)

    def run_network(self, name: NetworkName, pixels: Pixels) -> Awaitable[Floats]:
        session, tasks = self._get_session(name), self._get_task_queue(self.thread_count)
        return tasks.submit(lambda: session.run(None, {"pixels": pixels})[0])

    def set_thread_count(self, count: int) -> None:
        self.thread_count = count
        cv2.setNumThreads(count)

    def resize(self, image: Pixels, scale_x: float, scale_y: float) -> Pixels:
        return np.asarray(cv2.resize(image, None, fx=scale_x, fy=scale_y), np.uint8)

    def halve(self, image: Pixels) -> Pixels:
        height, width = max(1, image.shape[0] // 2), max(1, image.shape[1] // 2)
        even = image[: 2 * height, : 2 * width]
        return np.asarray(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA), np.uint8)

    def warp_crops(self, images: list[Pixels], matrices: Floats, width: int, height: int) -> Pixels:
        crops = np.empty((len(images), height, width, 3), np.uint8)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        for image, matrix, crop in zip(images, matrices, crops, strict=True):
            cv2.warpAffine(
                image, matrix, (width, height), crop, flags, borderValue=settings.CROP_BORDER_COLOUR
            )
        return crops

    def blur(self, image: Pixels, sigma: float) -> Pixels:
        return np.asarray(cv2.GaussianBlur(image, (3, 3), sigma), np.uint8)

    def convert_to_grey(self, image: Pixels) -> Pixels:
        return np.asarray(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), np.uint8)

    def scale_levels(self, image: Pixels, gain: float, offset: float = 0) -> Pixels:
        return np.asarray(cv2.convertScaleAbs(image, alpha=gain, beta=offset), np.uint8)

    def compute_contrast(self, grey: Pixels) -> Pixels:
        return np.asarray(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)), np.uint8)

    def dilate(self, mask: Mask, radius: int) -> Mask:
        return cv2.dilate(mask.view(np.uint8), np.ones((2 * radius + 1,) * 2, np.uint8)).view(np.bool_)

    def find_regions(self, mask: Mask) -> list[tuple[slice, slice]]:
        contours, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        return [np.s_[y : y + h, x : x + w] for x, y, w, h in map(cv2.boundingRect, contours)]

    def find_features(self, grey: Pixels, max_count: int) -> Floats:
        points = cv2.goodFeaturesToTrack(
            grey, max_count, settings.FEATURE_QUALITY_LEVEL, settings.MIN_FEATURE_DISTANCE_PIXELS
        )
        return np.asarray(() if points is None else points, np.float32).reshape(-1, 2)

    def track_features(self, old: Pixels, new: Pixels, points: Floats) -> tuple[Floats, Mask]:
        moved, found, _ = cv2.calcOpticalFlowPyrLK(
            old, new, points, points.copy(), None, None, settings.FLOW_WINDOW_PIXELS, settings.MAX_FLOW_LEVEL
        )
        return np.asarray(moved, np.float32).reshape(-1, 2), found.ravel().astype(bool)

    def detect_markers(self, image: Pixels) -> list[tuple[int, Floats]]:
        outlines, numbers, _ = self._get_marker_detector().detectMarkers(image)
        return [(int(numbers.flat[index]), outline[0]) for index, outline in enumerate(outlines)]

    def decode_qr_codes(self, image: Pixels) -> list[str]:
        return list(filter(None, cv2.QRCodeDetectorAruco().detectAndDecodeMulti(image)[1]))
