"""The browser backend's NumPy filters, compared with OpenCV."""

import numpy as np
import pytest

from scanner.browser import filters
from scanner.native.backend import NativeBackend


@pytest.mark.parametrize("shape", [(1, 1), (3, 40), (37, 61), (45, 80)])
@pytest.mark.parametrize("radius", [0, 1, 2, 3, 12, 50])
def test_dilation_equals_opencv(shape, radius):
    mask = np.random.default_rng(radius).random(shape) < 0.01
    mask[0, -1] = mask[-1, 0] = True
    np.testing.assert_array_equal(filters.dilate(mask, radius), NativeBackend().dilate(mask, radius))


@pytest.mark.parametrize(("gain", "offset"), [(1, 0), (0.613, 0), (1.57, 12), (0.25, -9)])
def test_scaled_levels_equal_opencv(gain, offset):
    image = np.arange(768).astype(np.uint8).reshape(16, 16, 3)[::-1]
    expected = NativeBackend().scale_levels(image, gain, offset)
    np.testing.assert_array_equal(filters.scale_levels(image, gain, offset), expected)
