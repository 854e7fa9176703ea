"""Recent observations, from which to estimate when a card that was detected late was put down."""

import math
from collections import deque
from collections.abc import Sequence

from scanner.results import Corner
from scanner.tracking.frames.look import Look
from scanner.tracking.parameters import TrackParameters
from scanner.tracking.tracks.track import Track


class OcclusionHistory:
    def __init__(self, parameters: TrackParameters) -> None:
        self._parameters = parameters
        self._samples: deque[tuple[Look, tuple[Track, ...]]] = deque(maxlen=parameters.occlusion_sample_count)

    def clear(self) -> None:
        self._samples.clear()

    def update(self, look: Look, active: Sequence[Track]) -> None:
        last_time = self._samples[0][0].time if self._samples else -math.inf
        if look.time - last_time >= self._parameters.occlusion_sample_seconds:
            self._samples.appendleft((look, tuple(active)))

    def was_always_bare(self, track: Track) -> bool:
        """Whether the table was bare under `track` from just before its start: it may be read late."""
        min_time = track.start_time - self._parameters.brief_seconds
        looks = [look for look, _ in self._samples if look.time > min_time]
        return bool(looks) and all(
            look.is_bare(corner.position, corner.size) for look in looks for corner in track.corners
        )

    def find_covered_time(self, track: Track, corner: Corner) -> float:
        """Return since when `corner` has been continuously covered by something other than a known card."""
        covered_time, near = math.inf, self._parameters.near_distance
        for look, tracks in self._samples:
            others = (other for other in tracks if other is not track)
            is_explained = any(abs(other.position - corner.position) <= near * other.size for other in others)
            if is_explained or not look.is_covered(corner.position, corner.size):
                return covered_time
            if any(look.is_bare(other.position, other.size) for other in track.corners):
                return covered_time
            covered_time = look.time
        # An object that is in every sample is a deck, or the edge of the Boneyard.
        return math.inf
