"""Indices that lie side by side, as in a fan of cards."""

import numpy as np

from scanner.backend import Floats, Mask
from scanner.detection.poses import find_overlaps
from scanner.detection.reader import CERTAIN_CONFIDENCE, Detections

NEIGHBOUR_RADIUS = 1.2
# The reader gives a partly covered index a low presence. Beside a certain index, it is rarely anything else.
FANNED_PRESENCE_ODDS = 3.0


def _find_neighbours(poses: Floats) -> Mask:
    """Entry `[a, b]` is true if b is another pose that is beside a and aligned with it."""
    is_neighbour = find_overlaps(poses, NEIGHBOUR_RADIUS, aligned=True)
    np.fill_diagonal(is_neighbour, False)
    return is_neighbour


def select_fanned(poses: Floats) -> Floats:
    """Return the poses that have an aligned neighbour."""
    return poses[np.flatnonzero(_find_neighbours(poses).any(1))]


def raise_fanned_presence(indices: Detections) -> Detections:
    is_fanned = _find_neighbours(indices.poses)[indices.confidence > CERTAIN_CONFIDENCE].any(0)
    return indices.weigh_presence(np.where(is_fanned, FANNED_PRESENCE_ODDS, 1))
