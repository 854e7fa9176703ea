"""Random images. `sampling.set_seed` seeds them."""

import cv2
import numpy as np


def sample_noise(rows: int, columns: int) -> np.ndarray:
    return cv2.randn(np.empty((rows, columns), np.float32), np.zeros(1), np.ones(1))


def sample_smooth_noise(height: int, width: int, rows: int, columns: int) -> np.ndarray:
    """Upsample Gaussian noise of `rows` by `columns` to `height` by `width`."""
    return cv2.resize(sample_noise(rows, columns), (width, height), interpolation=cv2.INTER_CUBIC)
