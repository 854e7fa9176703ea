"""Compensates for a sudden movement of the camera, which moves every card in the frame by one transform."""

import cmath
import math
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from attrition_tabletop.core.cards import Card
from scanner.backend import Mask
from scanner.results import Sighting
from scanner.tracking.frames.look import Coverage, Look, Similarity, Surface
from scanner.tracking.parameters import TrackParameters
from scanner.tracking.tracks.geometry import Corners, compute_angle_difference, have_common_corner

Points = NDArray[np.complexfloating]


class _TransformedSurface(NamedTuple):
    surface: Surface
    to_frame: Similarity

    def get_coverage(self, position: complex, size: float) -> Coverage:
        factor, offset = self.to_frame
        return self.surface.get_coverage(position * factor + offset, size * abs(factor))


@lru_cache(256)
def _map_corners(corners: Corners, transform: Similarity) -> Corners:
    """Cached, because a stationary card has the same `corners` in every frame."""
    return tuple(map(transform.map_corner, corners))


def _transform_look(look: Look, transform: Similarity) -> Look:
    if transform == Similarity():
        return look
    cards = tuple(
        Sighting(old.card, old.confidence, _map_corners(old.corners, transform)) for old in look.cards
    )
    unsure = tuple(replace(old, corners=_map_corners(old.corners, transform)) for old in look.unsure)
    occupancy = look.occupancy and _TransformedSurface(look.occupancy, transform.invert())
    return look._replace(cards=cards, unsure=unsure, occupancy=occupancy)


def _fit_similarity(sources: Points, targets: Points, tolerance: float) -> tuple[Similarity, Mask]:
    """Find the largest consensus set among the transforms of all point pairs, and fit it by least squares."""
    first, second = np.triu(sources[:, None] != sources).nonzero()
    factors = (targets[first] - targets[second]) / (sources[first] - sources[second])
    errors = np.abs((sources - sources[first, None]) * factors[:, None] + targets[first, None] - targets)
    is_inlier = max(errors <= tolerance, key=np.count_nonzero, default=np.zeros(len(sources), bool))
    design = np.column_stack([sources, np.ones(len(sources))])
    return Similarity(*np.linalg.lstsq(design[is_inlier], targets[is_inlier])[0].tolist()), is_inlier


class CameraShiftEstimator:
    def __init__(self, parameters: TrackParameters) -> None:
        self._parameters, self._transform = parameters, Similarity()
        self._reference: dict[Card, Sighting] = {}
        # A still image is not sent, so the reference can be much older than the first look that differs.
        self._reference_time, self._mismatch_time = -math.inf, math.inf

    def compensate(self, look: Look) -> tuple[Look, float | None]:
        """Return `look` in the original coordinates and, after a new shift, the last time before it."""
        corrected, shift_time = _transform_look(look, self._transform), None
        self._mismatch_time = min(self._mismatch_time, look.time)
        is_recent = look.time - self._mismatch_time < self._parameters.max_shift_seconds
        if is_recent and self._reference and not any(map(self._is_unmoved, corrected.cards)):
            if (shift := self._estimate_shift(corrected)) is None:
                return corrected, None
            self._transform, shift_time = self._transform.compose(shift), self._reference_time
            corrected = _transform_look(look, self._transform)
        self._reference = {new.card: self._restore_occluded_corners(new) for new in corrected.cards}
        self._reference_time, self._mismatch_time = look.time, math.inf
        return corrected, shift_time

    def _is_unmoved(self, sighting: Sighting) -> bool:
        old, distance = self._reference.get(sighting.card), self._parameters.same_corner_distance
        return old is not None and have_common_corner(sighting.corners, old.corners, distance)

    def _restore_occluded_corners(self, sighting: Sighting) -> Sighting:
        old = self._reference.get(sighting.card, sighting)
        return old if len(old.corners) > len(sighting.corners) and self._is_unmoved(sighting) else sighting

    def _estimate_shift(self, look: Look) -> Similarity | None:
        """Return the transform that maps at least two cards back to their reference positions, if any."""
        parameters = self._parameters
        pairs = [
            (sighting.card, new, old)
            for sighting in look.cards
            if sighting.card in self._reference
            for new in sighting.corners
            for old in self._reference[sighting.card].corners
            if compute_angle_difference(new, old) < parameters.max_shift_degrees
            and abs(new.position - old.position) < parameters.max_shift_distance * old.size
        ]
        if len(pairs) < parameters.min_shift_corner_count:
            return None
        sources, targets = np.array([(new.position, old.position) for _, new, old in pairs]).T
        tolerance = parameters.shift_inlier_distance * pairs[0][2].size
        shift, is_inlier = _fit_similarity(sources, targets, tolerance)
        cards = [pairs[index][0] for index in np.flatnonzero(is_inlier)]
        if len(cards) < parameters.min_shift_corner_count or len(set(cards)) < 2:
            return None
        is_small_roll = abs(math.degrees(cmath.phase(shift.factor))) < parameters.max_shift_degrees
        is_small_zoom = 1 / parameters.max_shift_scale < abs(shift.factor) < parameters.max_shift_scale
        return shift if is_small_roll and is_small_zoom else None
