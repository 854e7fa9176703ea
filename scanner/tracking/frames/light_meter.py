"""Estimates the level of a card's white paper, with which the image thresholds scale."""

import numpy as np

from scanner.backend import Pixels
from scanner.tracking.parameters import FrameParameters

SAMPLE_STEP_CELLS = 5


class LightMeter:
    def __init__(self, parameters: FrameParameters) -> None:
        self._parameters = parameters
        self._white = self._table = 0.0
        self._time: float | None = None
        self._has_seen_object = self.is_blind = False

    def update(self, time: float, grey: Pixels) -> None:
        """The paper is the brightest thing in the recent frames."""
        parameters, samples = self._parameters, np.sort(grey[::SAMPLE_STEP_CELLS, ::SAMPLE_STEP_CELLS], None)
        middle, top = int(samples[len(samples) // 2]), int(samples[len(samples) * 997 // 1000])
        # A black cloth is also dark, but it does not become darker than it was.
        self.is_blind = top < min(
            parameters.max_blind_levels, max(parameters.min_blind_levels, self._table / 2)
        )
        if not self.is_blind:
            self._table = middle
            elapsed, self._time = time - (self._time or time), time
            # An empty dark table says nothing about the light.
            if top > 1.5 * middle:
                self._has_seen_object = True
                self._white *= 0.5 ** (elapsed / parameters.light_half_life_seconds)
            self._white = max(top, self._white)

    @property
    def level_scale(self) -> float:
        """The factor for a threshold in grey levels."""
        parameters = self._parameters
        return min(1.0, max(parameters.min_level_scale, self._white / parameters.good_white_levels))

    @property
    def is_noisy(self) -> bool:
        """Whether the sensor's noise can hide an index from the finder."""
        return self.level_scale < self._parameters.noisy_level_scale

    @property
    def is_dim(self) -> bool:
        """Whether the cards are too dark to be read reliably."""
        limit = self._parameters.dim_white_levels
        return self._white < (limit if self._has_seen_object else limit / 2)
