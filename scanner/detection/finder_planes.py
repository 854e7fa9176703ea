"""Runs the finder network on an image of any size, in one vertical strip for each thread."""

from collections.abc import Awaitable
from itertools import pairwise

import numpy as np

from scanner.backend import Floats, Pixels, get_backend
from scanner.detection.proposals import STRIDE

# The finder's input has a multiple of this many rows and columns.
BLOCK_PIXELS = 16
# The receptive field to each side of a block. With these margins, strips give exactly the image's planes.
LEFT_MARGIN_PIXELS, RIGHT_MARGIN_PIXELS = 64, 48
MIN_STRIP_PIXELS = 160
PADDING_LEVEL = 128


def _pad_to_blocks(image: Pixels) -> Pixels:
    height, width = image.shape[:2]
    padded = np.empty((height + -height % BLOCK_PIXELS, width + -width % BLOCK_PIXELS, 3), np.uint8)
    padded[:height, :width] = image
    padded[height:] = padded[:, width:] = PADDING_LEVEL
    return padded


async def _join_strips(strips: list[tuple[Awaitable[Floats], slice]]) -> Floats:
    return np.concatenate([(await run)[0, :, :, columns] for run, columns in strips], 2)


def start_finder(image: Pixels) -> Awaitable[Floats]:
    """Return the planes for `decode_proposals`. Other work can be started before they are awaited."""
    backend, width = get_backend(), image.shape[1]
    block_count = -(-width // BLOCK_PIXELS)
    strip_count = max(1, min(backend.thread_count, width // MIN_STRIP_PIXELS))
    edges = [block_count * index // strip_count * BLOCK_PIXELS for index in range(strip_count + 1)]
    strips = []
    for left, right in pairwise(edges):
        start = max(0, left - LEFT_MARGIN_PIXELS)
        pixels = _pad_to_blocks(image[:, start : right + RIGHT_MARGIN_PIXELS])
        columns = slice((left - start) // STRIDE, (right - start) // STRIDE)
        strips.append((backend.run_network("finder", pixels[None]), columns))
    return _join_strips(strips)
