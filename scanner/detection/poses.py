"""The position, size and orientation of a card's corner index in an image.

A pose is a 2 x 3 affine map from index coordinates to pixels. In index coordinates the origin is the centre
of the index, y runs from the rank to the suit, and the index has length 1. Functions take arrays of poses.
"""

import numpy as np

from scanner.backend import Floats, Mask

SUIT_OFFSET = 0.3
"""The y of the suit in index coordinates. The rank is at the opposite value."""
MIRROR_SIGNS = np.array([[1, -1, -1], [-1, 1, 1]], np.float32)
"""The factors that turn a pose or a delta into that of the same index after x is negated."""
ADJUGATE_SIGNS = np.array([[1, -1], [-1, 1]], np.float32)


def _compute_determinants(poses: Floats) -> Floats:
    return poses[..., 0, 0] * poses[..., 1, 1] - poses[..., 0, 1] * poses[..., 1, 0]


def _invert_linear_parts(poses: Floats) -> Floats:
    """For a few 2 x 2 matrices, `np.linalg.inv` takes three times as long."""
    return poses[..., ::-1, 1::-1].mT * ADJUGATE_SIGNS / _compute_determinants(poses)[..., None, None]


def compute_sizes(poses: Floats) -> Floats:
    return np.sqrt(np.abs(_compute_determinants(poses)))


def compute_angles(poses: Floats) -> Floats:
    """Return the clockwise rotations, in radians."""
    return np.arctan2(poses[..., 1, 0] - poses[..., 0, 1], poses[..., 0, 0] + poses[..., 1, 1])


def _stack_matrices(*entries: Floats) -> Floats:
    return np.array(entries).T.reshape(-1, 2, 2)


def compose_poses(centres: Floats, size: Floats, angle: Floats, skew: Floats) -> Floats:
    """Return poses that rotate, then foreshorten by the two components of `skew`."""
    cos, sin, a, b = np.cos(angle), np.sin(angle), skew[:, 0], skew[:, 1]
    norm = np.sqrt(1 + a * a + b * b)
    rotation, stretch = _stack_matrices(cos, -sin, sin, cos), _stack_matrices(norm + a, b, b, norm - a)
    return np.concatenate([size[:, None, None] * stretch @ rotation, centres[:, :, None]], -1)


def compute_skews(poses: Floats) -> Floats:
    """Return the `skew` argument of `compose_poses`."""
    angle = compute_angles(poses)
    cos, sin = np.cos(angle), np.sin(angle)
    stretch = poses[:, :, :2] @ _stack_matrices(cos, sin, -sin, cos) / compute_sizes(poses)[:, None, None]
    return np.stack([(stretch[:, 0, 0] - stretch[:, 1, 1]) / 2, stretch[:, 0, 1]], -1)


def scale_poses(poses: Floats, factor: float | Floats) -> Floats:
    """Return the same poses in an image resized by `factor`. Integer coordinates are pixel centres."""
    scaled = poses * factor
    scaled[..., 2:] += (factor - 1) / 2
    return scaled


def apply_deltas(poses: Floats, deltas: Floats) -> Floats:
    """Adjust each pose by a 2 x 3 delta in its own index coordinates."""
    return np.asarray(poses + poses[..., :2] @ deltas)


def compute_deltas(poses: Floats, targets: Floats) -> Floats:
    """The inverse of `apply_deltas`."""
    return np.asarray(_invert_linear_parts(poses) @ (targets - poses))


def compute_relative_poses(poses: Floats) -> Floats:
    """Entry `[a, b]` is `poses[b]` in the index coordinates of `poses[a]`."""
    return compute_deltas(poses[:, None], poses[None]) + np.eye(2, 3)


def find_overlaps(poses: Floats, radius: float, others: Floats | None = None, aligned: bool = False) -> Mask:
    """Entry `[a, b]` is true if b's centre is within `radius` across a, or twice that along a.

    With `aligned`, the two must also have a similar rotation and size.
    """
    others = poses if others is None else others
    inverse = _invert_linear_parts(poses)
    centres = inverse @ (others[:, :, 2].T - poses[:, :, 2:])
    is_near: Mask = centres[:, 0] ** 2 + (centres[:, 1] / 2) ** 2 < radius**2
    if aligned:
        rows, columns = is_near.nonzero()
        relative = inverse[rows] @ others[columns]
        is_similar_size = np.abs(np.log(compute_sizes(relative))) < 0.45
        is_near[rows, columns] = (np.abs(compute_angles(relative)) < 0.6) & is_similar_size
    return is_near


def find_unsuppressed(overlaps: Mask) -> Mask:
    """Select the columns that no earlier row overlaps, for non-maximum suppression."""
    indices = np.arange(len(overlaps))
    return np.asarray(~(overlaps & (indices[:, None] < indices)).any(0))
