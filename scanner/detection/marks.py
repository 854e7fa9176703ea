"""Decoding of the ArUco marks on cards from `attrition print`."""

import numpy as np

from attrition_tabletop.marks import get_card_by_mark
from scanner.backend import Floats, Mask, Pixels, get_backend
from scanner.detection.labels import LABEL_COUNT, MARK_SIZE_RATIO, SYMBOL_CLASS_COUNT, get_label
from scanner.detection.poses import compute_sizes
from scanner.detection.pyramid import Pyramid
from scanner.detection.reader import Detections

DecodedMark = tuple[int, Floats]
"""A mark's number, and its pose with the mark's side as the unit."""

CROP_PIXELS, MARK_SIDE_PIXELS = 112, 42
CROP_UNIT_PIXELS = round(MARK_SIDE_PIXELS * MARK_SIZE_RATIO)
# The least-squares fit of a pose to the four corners of its unit square.
CORNERS_TO_POSE = np.array([(-0.5, -0.5, 0.25), (0.5, -0.5, 0.25), (0.5, 0.5, 0.25), (-0.5, 0.5, 0.25)])
# These patterns equal their mirror images, so they do not show whether the image is mirrored.
SYMMETRIC_MARK_NUMBERS = frozenset({129, 884, 948})
# A proposal that exceeds the largest decoded mark by this factor is not a mark.
MAX_SIZE_RATIO = 2
# One mark could be a random pattern or a sticker. Naming a card needs its second mark or a matching index.
SINGLE_MARK_PRESENCE = 0.6
# The middle of a mark has at most this fraction of the brightness of the paper. Most indices have more.
MAX_MARK_BRIGHTNESS = 0.75


def select_dark_poses(pyramid: Pyramid, poses: Floats) -> Floats:
    """Return the poses that are dark enough for a mark. The test is much faster than decoding."""
    if not len(poses):
        return poses
    green = pyramid.extract_crops(poses, 24, 24, 17)[..., 1]
    paper_levels = np.sort(green.reshape(len(poses), -1))[:, -green[0].size // 10]
    return poses[np.flatnonzero(green[:, 6:18, 6:18].mean((1, 2)) < MAX_MARK_BRIGHTNESS * paper_levels)]


def _detect_markers(crop: Pixels, is_flipped: bool) -> list[tuple[int, Floats]]:
    """Return the number and outline of each marker. A mirrored marker decodes only if `is_flipped`."""
    if not is_flipped:
        return get_backend().detect_markers(crop)
    flipped = get_backend().detect_markers(np.ascontiguousarray(crop[:, ::-1]))
    return [(number, outline[[1, 0, 3, 2]] * (-1, 1) + (CROP_PIXELS - 1, 0)) for number, outline in flipped]


class MarkDecoder:
    """Collects the marks of one image. Those already decoded rule out most of the remaining attempts."""

    def __init__(self, pyramid: Pyramid) -> None:
        self.marks: list[DecodedMark] = []
        self._pyramid = pyramid
        self._flip_options: tuple[bool, ...] = (False, True)
        self._discs: list[tuple[complex, float]] = []
        """The centre and the radius of each decoded mark."""

    def decode_poses(self, poses: Floats) -> None:
        """Add the marks at `poses` to `marks`."""
        if self._discs:
            max_size = MAX_SIZE_RATIO * MARK_SIZE_RATIO * 2 * max(radius for _, radius in self._discs)
            poses = poses[(compute_sizes(poses) < max_size) & ~self.find_decoded(poses)]
        if not len(poses):
            return
        crops = self._pyramid.extract_crops(poses, CROP_PIXELS, CROP_PIXELS, CROP_UNIT_PIXELS)
        for pose, crop in zip(poses, crops, strict=True):
            if not self._is_known(pose):
                self._decode_crop(crop, pose)

    def find_decoded(self, poses: Floats) -> Mask:
        """Select the poses that lie on one of `marks`."""
        return np.array([self._is_known(pose) for pose in poses], bool)

    def _is_known(self, pose: Floats) -> bool:
        position = complex(*pose[:, 2].tolist())
        return any(abs(position - centre) <= radius for centre, radius in self._discs)

    def _decode_crop(self, crop: Pixels, crop_pose: Floats) -> None:
        for is_flipped in self._flip_options:
            for number, outline in (markers := _detect_markers(crop, is_flipped)):
                self._add_mark(number, outline, crop_pose)
                if number not in SYMMETRIC_MARK_NUMBERS:
                    self._flip_options = (is_flipped,)
            if markers:
                return

    def _add_mark(self, number: int, outline: Floats, crop_pose: Floats) -> None:
        corners = (outline - (CROP_PIXELS - 1) / 2) / CROP_UNIT_PIXELS @ crop_pose[:, :2].T + crop_pose[:, 2]
        pose = corners.T @ CORNERS_TO_POSE
        if not self._is_known(pose):
            self.marks.append((number, pose))
            self._discs.append((complex(*pose[:, 2].tolist()), float(compute_sizes(pose)) / 2))


def decode_marks(pyramid: Pyramid, poses: Floats) -> list[DecodedMark]:
    decoder = MarkDecoder(pyramid)
    decoder.decode_poses(poses)
    return decoder.marks


def convert_to_detections(marks: list[DecodedMark]) -> Detections:
    """Convert the marks of Attrition cards, so that they can be grouped with index detections."""
    cards = [(card, pose) for number, pose in marks if (card := get_card_by_mark(number))]
    probabilities = np.full((len(cards), LABEL_COUNT), 1e-12)
    probabilities[range(len(cards)), [get_label(card.rank.symbol, card.suit) for card, _ in cards]] = 1
    poses = np.reshape([pose for _, pose in cards], (-1, 2, 3))
    mirrored = np.full((len(cards), SYMBOL_CLASS_COUNT), 0.5)
    return Detections(poses, np.full(len(cards), SINGLE_MARK_PRESENCE), probabilities, mirrored)
