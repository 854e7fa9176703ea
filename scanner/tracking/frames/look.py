"""A `Look` is the observation of one frame. It holds data only, so that it can be saved and replayed."""

import cmath
import math
from enum import IntEnum
from typing import NamedTuple, Protocol

import numpy as np

from attrition_tabletop.core.cards import Rank
from scanner.backend import Pixels
from scanner.results import Corner, Doubt, Sighting


class Similarity(NamedTuple):
    """The transform `position * factor + offset`: a rotation, a uniform scale and a translation."""

    factor: complex = 1
    offset: complex = 0

    def map_corner(self, corner: Corner) -> Corner:
        position = corner.position * self.factor + self.offset
        angle = corner.angle + math.degrees(cmath.phase(self.factor))
        return Corner(position.real, position.imag, corner.size * abs(self.factor), angle, corner.tilt)

    def compose(self, second: Similarity) -> Similarity:
        return Similarity(self.factor * second.factor, self.offset * second.factor + second.offset)

    def invert(self) -> Similarity:
        return Similarity(1 / self.factor, -self.offset / self.factor)


class Coverage(IntEnum):
    BARE = 0
    """The table's surface is visible."""
    UNKNOWN = 1
    COVERED = 2


class Surface(Protocol):
    def get_coverage(self, position: complex, size: float) -> Coverage:
        """Return the state of the table in the area of an index of length `size`."""


class Occupancy(NamedTuple):
    """A thumbnail and the empty table, as rows x columns x channels. The rest is from `FrameParameters`."""

    thumbnail: Pixels
    background: Pixels
    to_thumbnail: Similarity
    patch_distance: float
    bare_levels: int
    covered_levels: int

    def get_coverage(self, position: complex, size: float) -> Coverage:
        difference = self.measure_difference(position, size)
        if difference < self.bare_levels:
            return Coverage.BARE
        return Coverage.COVERED if difference > self.covered_levels else Coverage.UNKNOWN

    def measure_difference(self, position: complex, size: float) -> float:
        """Compare the two images in a patch around `position`, in grey levels. Return NaN outside them."""
        factor, offset = self.to_thumbnail
        point, radius = position * factor + offset, round(size * self.patch_distance * abs(factor))
        x, y = round(point.real), round(point.imag)
        if not (0 <= x < self.thumbnail.shape[1] and 0 <= y < self.thumbnail.shape[0]):
            return math.nan
        patch = np.s_[max(0, y - radius) : y + radius + 1, max(0, x - radius) : x + radius + 1]
        current, empty = self.thumbnail[patch], self.background[patch]
        if not radius:
            return max(abs(new - old) for new, old in zip(current.tobytes(), empty.tobytes(), strict=True))
        # The largest and the mean difference decide most cases.
        differences = np.subtract(current, empty, dtype=np.int16)
        if (bound := int(np.abs(differences).max())) < self.bare_levels:
            return bound
        if (mean := abs(int(differences.sum())) / differences.size) > self.covered_levels:
            return mean
        # On a white table a card has nearly the table's mean colour, but its ink raises the deviation.
        samples = np.array((current, empty), float).reshape(2, -1, current.shape[2])
        weights = np.full(samples.shape[1], 1 / samples.shape[1])
        means = weights @ samples
        deviations = np.sqrt(np.abs(weights @ samples**2 - means**2))
        return float(max(map(abs, (means[0] - means[1]).tolist() + (deviations[0] - deviations[1]).tolist())))


class Look(NamedTuple):
    time: float
    """In seconds, on any clock."""
    cards: tuple[Sighting, ...] = ()
    unsure: tuple[Doubt, ...] = ()
    occupancy: Surface | None = None
    is_blind: bool = False
    """The frame shows nothing: the lens is covered, or the light is off."""
    is_dim: bool = False
    v_rank: Rank | None = None
    """The rank of a V, once that is known, if an earlier look had to leave it open."""

    def is_bare(self, position: complex, size: float) -> bool:
        return self.occupancy is not None and self.occupancy.get_coverage(position, size) is Coverage.BARE

    def is_covered(self, position: complex, size: float) -> bool:
        return self.occupancy is not None and self.occupancy.get_coverage(position, size) is Coverage.COVERED
