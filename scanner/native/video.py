"""Frames from a video file or a webcam."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np

from attrition_tabletop.errors import InputError
from scanner.backend import Pixels
from scanner.native.photos import MAX_WHOLE_IMAGE_PIXELS

WEBCAM_SIZE = 1280, 720
DEFAULT_FRAME_RATE = 30
MAX_SINGLE_THREAD_PIXELS = 1280 * 720
"""Up to this frame size, multithreaded decoding costs more than it saves."""
DURATION_TOLERANCE_SECONDS = 0.5
"""Some containers declare one duration for video and audio, and the audio may be slightly longer."""


def _open_webcam(index: int) -> cv2.VideoCapture:
    capture = cv2.VideoCapture(index)
    if not capture.isOpened():
        cause = "there is none, or another program has it"
        if sys.platform == "darwin":
            # OpenCV requests the permission and fails without waiting for the answer.
            cause = (
                "macOS may not have granted camera access yet. Allow this terminal in System Settings >"
                f" Privacy & Security > Camera, and run the command again. Otherwise {cause}"
            )
        raise InputError(f"webcam {index}: {cause}")
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, WEBCAM_SIZE[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, WEBCAM_SIZE[1])
    return capture


def _open_file(path: Path) -> cv2.VideoCapture:
    # OpenCV does not say why a file cannot be opened; the OSError does.
    path.open("rb").close()
    capture = cv2.VideoCapture(str(path.resolve()))
    if not capture.isOpened():
        raise InputError(f"{path}: not a video, or a damaged one")
    pixel_count = capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
    if pixel_count > MAX_WHOLE_IMAGE_PIXELS:
        raise InputError(f"{path}: a frame has more than {MAX_WHOLE_IMAGE_PIXELS // 1_000_000} megapixels")
    if pixel_count <= MAX_SINGLE_THREAD_PIXELS and capture.getBackendName() == "FFMPEG":
        capture.open(str(path.resolve()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
    return capture


def _count_packets(path: Path) -> int:
    """Count the encoded frames in the file, without decoding them. Return 0 if no backend can."""
    capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_ANY, [cv2.CAP_PROP_FORMAT, -1])
    return sum(iter(capture.grab, False))


class Video:
    def __init__(self, source: Path | int) -> None:
        # FFmpeg and OpenCV would otherwise print their own errors for an unreadable file.
        os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
        self._source = source
        self.is_live = isinstance(source, int)
        self._name = f"webcam {source}" if self.is_live else str(source)
        self._capture = _open_webcam(source) if isinstance(source, int) else _open_file(source)
        self._frame_rate = self._capture.get(cv2.CAP_PROP_FPS) or DEFAULT_FRAME_RATE
        self._declared_frame_count = max(0, self._capture.get(cv2.CAP_PROP_FRAME_COUNT))
        self.duration_seconds = self._declared_frame_count / self._frame_rate
        """The duration that the file's header declares, or 0."""
        self.early_end_error: InputError | None = None
        """Set by `read_frames` if the file is truncated or the webcam stops delivering frames."""

    def read_frames(self, should_decode: Callable[[float], bool]) -> Iterator[tuple[float, Pixels]]:
        """Yield `(timestamp in seconds, frame)` for each timestamp that `should_decode` accepts."""
        start_time, timestamp, frame_count = time.monotonic(), -1.0, 0
        try:
            while self._capture.grab():
                frame_count += 1
                # Phones record at a variable frame rate, so the frame's own timestamp is preferred.
                reported = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                reported = time.monotonic() - start_time if self.is_live else reported
                timestamp = reported if reported > timestamp else timestamp + 1 / self._frame_rate
                if should_decode(timestamp) and (frame := self._capture.retrieve()[1]) is not None:
                    yield timestamp, np.asarray(frame, np.uint8)
        finally:
            self._capture.release()
        if not frame_count:
            raise InputError(f"{self._name}: no frame can be read")
        if cause := self._explain_early_end(timestamp + 1 / self._frame_rate):
            self.early_end_error = InputError(f"{self._name}: {cause}")
        elif frame_count == 1:
            raise InputError(f"{self._name}: a still image, not a video: use 'attrition scan'")

    def _explain_early_end(self, end_time: float) -> str | None:
        if isinstance(self._source, int):
            return f"it stopped delivering frames after {end_time:.1f} s"
        if end_time >= self.duration_seconds - DURATION_TOLERANCE_SECONDS:
            return None
        # A video trimmed by an edit list holds every declared frame, but does not play them all.
        if _count_packets(self._source) >= self._declared_frame_count:
            return None
        return f"the file is truncated: it ends at {end_time:.1f} s of {self.duration_seconds:.1f} s"
