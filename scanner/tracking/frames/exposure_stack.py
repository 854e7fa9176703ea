"""Averages an uncertain index over several frames. In dim light this removes most of the sensor's noise."""

import numpy as np

from scanner.backend import Floats, Pixels
from scanner.detection.poses import compute_sizes
from scanner.detection.pyramid import Pyramid

PAPER_LEVEL = 215
PAPER_PERCENTILE = 80


class ExposureStack:
    """The sum of the frames' pixels around one stationary pose."""

    def __init__(self, pose: Floats) -> None:
        (x, y), radius = pose[:, 2].tolist(), 1.3 * float(compute_sizes(pose))
        left, top = max(0, round(x - radius)), max(0, round(y - radius))
        self._box = np.s_[top : max(0, round(y + radius) + 1), left : max(0, round(x + radius) + 1)]
        self.local_pose = pose - [[0, 0, left], [0, 0, top]]
        self._sum: Floats | float = 0.0
        self.frame_count = 0

    def add_frame(self, frame: Pyramid) -> None:
        self._sum = self._sum + frame.get_level(0)[self._box].astype(np.float32)
        self.frame_count += 1

    def compute_mean(self) -> Pixels:
        """Return the mean, scaled so that the paper is a neutral white."""
        pixels = np.asarray(self._sum)
        if not pixels.size:
            return pixels.astype(np.uint8)
        paper = np.percentile(pixels.reshape(-1, 3), PAPER_PERCENTILE, axis=0) + 1
        return np.asarray((pixels * (PAPER_LEVEL / paper)).clip(0, 255), np.uint8)
