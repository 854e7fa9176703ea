"""An image pyramid, and rectified crops from it."""

import math

import numpy as np

from scanner.backend import Floats, Pixels, get_backend
from scanner.detection.poses import compute_sizes, scale_poses

CROP_WIDTH, CROP_HEIGHT, CROP_INDEX_PIXELS = 32, 48, 35
# The steps in one pixel for a crop's x axis, y axis and origin.
MATRIX_STEP_COUNTS = np.array([256, 256, 16])


class Pyramid:
    def __init__(self, image: Pixels) -> None:
        self._levels = [image]
        self.height, self.width = image.shape[:2]

    def get_level(self, level: int) -> Pixels:
        """Return the image at scale `2 ** -level`."""
        while len(self._levels) <= level:
            self._levels.append(get_backend().halve(self._levels[-1]))
        return self._levels[level]

    def resize(self, scale: float) -> Pixels:
        level = max(0, math.floor(1e-6 - math.log2(scale)))
        image, remaining = self.get_level(level), scale * 2**level
        return image if remaining == 1 else get_backend().resize(image, remaining, remaining)

    def extract_crops(
        self, poses: Floats, width: int = CROP_WIDTH, height: int = CROP_HEIGHT, unit: int = CROP_INDEX_PIXELS
    ) -> Pixels:
        """Return an upright crop at each pose, in which the index is `unit` pixels long."""
        crop_to_index = np.array([[1, 0, (1 - width) / 2], [0, 1, (1 - height) / 2], [0, 0, unit]]) / unit
        levels = np.log2(np.maximum(compute_sizes(poses) / (unit * 0.75), 1)).astype(int).tolist()
        matrices = scale_poses(poses, 0.5 ** np.reshape(levels, (-1, 1, 1))) @ crop_to_index
        # Interpolation is exact on this grid, so both backends give the same pixels. The quantized reader
        # would amplify a difference of one level.
        matrices = np.round(matrices * MATRIX_STEP_COUNTS) / MATRIX_STEP_COUNTS
        return get_backend().warp_crops(list(map(self.get_level, levels)), matrices, width, height)
