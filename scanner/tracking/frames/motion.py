"""Finds the regions of a frame that have changed and stopped moving. All masks are of the thumbnail."""

import math
from collections import deque
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scanner.backend import Floats, Mask, Pixels, get_backend
from scanner.detection.poses import SUIT_OFFSET
from scanner.detection.pyramid import Pyramid
from scanner.tracking.parameters import FrameParameters

MIN_GAIN_CHANGE = 0.012
RANK_CENTRE_SUIT = np.array([(0, 0, 0), (-SUIT_OFFSET, 0, SUIT_OFFSET), (1, 1, 1)])


@lru_cache(8)
def _compute_sample_indices(shape: tuple[int, ...]) -> NDArray[np.intp]:
    """Return the flat indices of a grid of 20 x 36 pixels."""
    rows, columns = np.arange(20) * shape[0] // 20, np.arange(36) * shape[1] // 36
    return np.arange(math.prod(shape)).reshape(shape)[rows][:, columns].ravel()


def match_exposure(image: Pixels, reference: Pixels) -> Pixels:
    """Scale `image` by the median ratio to `reference`. Auto-exposure changes whenever an arm enters."""
    indices = _compute_sample_indices(image.shape)
    ratios = (reference.take(indices) + np.float32(1)) / (image.take(indices) + np.float32(1))
    middle = len(ratios) // 2
    gain = min(1.6, max(0.6, float(np.partition(ratios, middle)[middle])))
    return image if abs(gain - 1) < MIN_GAIN_CHANGE else get_backend().scale_levels(image, gain)


class Region(NamedTuple):
    """A box of the frame, in pixels, in which to run detection."""

    left: int
    top: int
    right: int
    bottom: int
    is_second_pass: bool
    """The first pass may have been too early; now nothing in the box moves."""

    def contains(self, poses: Floats) -> Mask:
        x, y = poses[:, :, 2].T
        return np.asarray((self.left <= x) & (x < self.right) & (self.top <= y) & (y < self.bottom))


def find_clusters(mask: Mask, margin: int) -> list[tuple[slice, slice]]:
    """Return the rows and columns of each group of cells, with `margin` cells around it."""
    backend = get_backend()
    return backend.find_regions(backend.dilate(mask, margin)) if mask.any() else []


def convert_to_region(box: tuple[slice, slice], scale: float, is_second_pass: bool = False) -> Region:
    y, x = box
    return Region._make(
        (*(round(edge / scale) for edge in (x.start, y.start, x.stop, y.stop)), is_second_pass)
    )


class Change(NamedTuple):
    """The difference between a frame and the image at the last detection."""

    scale: float
    occluded: Mask
    """Changed, and moving."""
    replaced: Mask
    """Changed, and no longer moving."""
    regions: list[Region]
    unsteady_regions: list[Region]
    """Print that has been moving in one place for several frames."""
    has_moving_print: bool
    moving_ink: Mask
    """The cells of high contrast in `occluded`."""
    still_ink: Mask
    """The same in `replaced`."""

    def intersects(self, mask: Mask, poses: Floats) -> Mask:
        """For each pose, whether `mask` is set at its rank, centre or suit."""
        if not len(poses):
            return np.zeros(0, bool)
        points = (poses @ RANK_CENTRE_SUIT * self.scale).astype(int)
        cells = np.ravel_multi_index((points[:, 1], points[:, 0]), mask.shape, mode="clip")
        return np.asarray(mask.take(cells).any(1))


class Thumbnail(NamedTuple):
    colour: Pixels
    grey: Pixels

    @staticmethod
    def of(frame: Pyramid, scale: float) -> Thumbnail:
        colour = frame.resize(scale)
        return Thumbnail(colour, get_backend().convert_to_grey(colour))


class MotionDetector:
    def __init__(self, grey: Pixels, scale: float, parameters: FrameParameters) -> None:
        self._scale, self._parameters, self._backend = scale, parameters, get_backend()
        self._grey, self._contrast = grey, self._backend.compute_contrast(grey)
        self._reference: tuple[Pixels, Pixels] | None = None
        """The image at the last detection, and its contrast."""
        self._needs_second_pass = np.zeros(grey.shape, bool)
        self._moving_prints: deque[Mask] = deque(maxlen=parameters.unsteady_frame_count)
        self._level_scale = 1.0

    def update(self, grey: Pixels, margin_pixels: float, level_scale: float) -> Change:
        """Compare `grey` with the reference image, and copy the replaced cells into that."""
        backend, parameters, previous = self._backend, self._parameters, (self._grey, self._contrast)
        self._grey, self._contrast, self._level_scale = grey, backend.compute_contrast(grey), level_scale
        moving = backend.dilate(self._compare(*previous, parameters.motion_contrast_ratio), 2)
        still, margin = ~moving, math.ceil(margin_pixels * self._scale)
        if self._reference is None:
            self._reference, changed = (255 - grey, self._contrast), np.ones_like(still)
        else:
            changed = self._compare(*self._reference, parameters.change_contrast_ratio)
        replaced, is_ink = (
            changed & still,
            self._contrast > round(parameters.ink_contrast_levels * level_scale),
        )
        ink = backend.dilate(is_ink & still, 1)
        regions = self._select_regions(replaced & ink, ink, moving, margin)
        replaced = backend.dilate(replaced, 1)
        if replaced.any():
            reference = self._reference[0]
            np.copyto(reference, grey, where=replaced & still)
            self._reference = reference, backend.compute_contrast(reference)
        occluded = backend.dilate(changed, 1) & ~replaced
        unsteady_regions = self._find_unsteady_regions(is_ink, occluded, margin)
        inks = is_ink & occluded, is_ink & replaced
        return Change(
            self._scale, occluded, replaced, regions, unsteady_regions, bool(self._moving_prints), *inks
        )

    def _compare(self, grey: Pixels, contrast: Pixels, ratio: float) -> Mask:
        """A shift of one cell changes a cell by at most the local contrast, which sets the threshold."""
        current, noise = match_exposure(self._grey, grey), self._parameters.noise_levels * self._level_scale
        threshold = self._backend.scale_levels(np.minimum(self._contrast, contrast), ratio, noise)
        return np.maximum(current, grey) - np.minimum(current, grey) > threshold

    def _find_unsteady_regions(self, is_ink: Mask, occluded: Mask, margin: int) -> list[Region]:
        """Print is an area of high contrast. The outline of a hand is a line, which an erosion removes."""
        prints = ~self._backend.dilate(~is_ink, 2) & occluded
        if np.count_nonzero(prints) < self._parameters.min_region_cells:
            self._moving_prints.clear()
            return []
        self._moving_prints.append(self._backend.dilate(prints, 3))
        if len(self._moving_prints) < self._parameters.unsteady_frame_count:
            return []
        lasting = reduce(np.logical_and, self._moving_prints, prints)
        boxes = find_clusters(lasting, 2 * margin)
        min_cells = self._parameters.min_region_cells
        return [
            convert_to_region(box, self._scale)
            for box in boxes
            if np.count_nonzero(lasting[box]) >= min_cells
        ]

    def _select_regions(self, new_ink: Mask, ink: Mask, moving: Mask, margin: int) -> list[Region]:
        pending, min_cells, boxes = self._needs_second_pass, self._parameters.min_region_cells, []
        pending &= ink | moving
        for box in find_clusters(pending, margin):
            if not ((moving[box] | new_ink[box]) & pending[box]).any():
                if np.count_nonzero(pending[box]) >= min_cells:
                    boxes.append((box, True))
                pending[box] = False
        pending |= new_ink
        clusters = find_clusters(new_ink, margin)
        boxes += [(box, False) for box in clusters if np.count_nonzero(new_ink[box]) >= min_cells]
        return [convert_to_region(box, self._scale, is_second_pass) for box, is_second_pass in boxes]
