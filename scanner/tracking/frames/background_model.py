"""A running estimate of the empty table, at the resolution of the thumbnail."""

import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from scanner.backend import Mask, Pixels
from scanner.results import Corner
from scanner.tracking.frames.look import Occupancy, Similarity
from scanner.tracking.frames.motion import match_exposure
from scanner.tracking.parameters import FrameParameters


@lru_cache(32)
def _create_inverted_disc(radius: int) -> Mask:
    y, x, _ = np.mgrid[-radius : radius + 1, -radius : radius + 1, :3]
    return np.asarray(x * x + y * y > radius * radius)


class BackgroundModel:
    def __init__(self, thumbnail: Pixels, scale: float, parameters: FrameParameters) -> None:
        self._background, self._scale, self._parameters = thumbnail.copy(), scale, parameters
        self._step_time = -math.inf

    def update(
        self, time: float, thumbnail: Pixels, corners: Iterable[Corner], level_scale: float = 1
    ) -> Occupancy:
        """Move the background one step towards `thumbnail`, except around `corners`."""
        parameters, old = self._parameters, self._background
        thumbnail = match_exposure(thumbnail, old)
        if time - self._step_time >= parameters.background_step_seconds:
            self._step_time, step = time, self._compute_step_limits(corners, level_scale)
            increase, decrease = np.maximum(thumbnail, old) - old, old - np.minimum(thumbnail, old)
            self._background = old + np.minimum(increase, step) - np.minimum(decrease, step)
        # The noise does not fall with the light, so these thresholds fall less than the levels do.
        bare, covered = (
            round(level * level_scale**0.7) for level in (parameters.bare_levels, parameters.covered_levels)
        )
        thresholds = parameters.patch_distance, bare, covered
        return Occupancy(thumbnail, self._background, Similarity(self._scale), *thresholds)

    def _compute_step_limits(self, corners: Iterable[Corner], level_scale: float) -> Pixels:
        is_free = np.ones(self._background.shape, bool)
        for corner in corners:
            radius = round(self._parameters.card_mask_distance * corner.size * self._scale)
            left, top = round(corner.x * self._scale) - radius, round(corner.y * self._scale) - radius
            disc = _create_inverted_disc(radius)[max(-top, 0) :, max(-left, 0) :]
            patch = is_free[max(top, 0) :, max(left, 0) :][: disc.shape[0], : disc.shape[1]]
            patch &= disc[: patch.shape[0], : patch.shape[1]]
        return is_free.view(np.uint8) * np.uint8(
            max(1, round(self._parameters.background_step_levels * level_scale))
        )
