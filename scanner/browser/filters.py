"""The filters that are faster in NumPy than in OpenCV.js, which has no SIMD instructions."""

import numpy as np

from scanner.backend import Mask, Pixels

_LEVELS = np.arange(256, dtype=np.float32)


def scale_levels(image: Pixels, gain: float, offset: float) -> Pixels:
    table = np.minimum(np.rint(np.abs(_LEVELS * gain + offset)), 255).astype(np.uint8)
    return np.frombuffer(bytearray(image.tobytes()).translate(table), np.uint8).reshape(image.shape)


def dilate(mask: Mask, radius: int) -> Mask:
    """Merge shifted copies, eight cells at a time. Each step doubles the side of the merged window."""
    height, width = mask.shape
    row_length = width + radius + -(width + radius) % 8
    padded = np.zeros((height + 2 * radius + 1, row_length), bool)
    padded[radius : radius + height, radius : radius + width] = mask
    cells, shifted = padded.reshape(-1), np.zeros(padded.size, bool)
    words = cells.view(np.uint64)
    for stride in (1, row_length):
        side = 1
        while step := min(side, 2 * radius + 1 - side):
            shifted[: -step * stride], shifted[-step * stride :] = cells[step * stride :], False
            words |= shifted.view(np.uint64)
            side += step
    return padded[:height, :width].copy()
