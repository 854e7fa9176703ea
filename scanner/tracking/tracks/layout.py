"""Learns where the players put the cards in play, and where they keep the Boneyard."""

import math
from collections import deque
from collections.abc import Sequence

from attrition_tabletop.core.cards import Side
from scanner.results import Corner
from scanner.tracking.frames.look import Look
from scanner.tracking.parameters import TrackParameters
from scanner.tracking.tracks.track import Track


def _measure_nearest(track: Track, others: deque[Track]) -> float:
    return min(map(track.measure_distance, others), default=math.inf)


class Layout:
    def __init__(self, parameters: TrackParameters) -> None:
        self._parameters = parameters
        self._played: deque[Track] = deque(maxlen=parameters.layout_track_count)
        self._boneyard: deque[Track] = deque(maxlen=parameters.layout_track_count)
        self._clash_tracks = {side: deque[Track](maxlen=parameters.usual_track_count) for side in Side}
        self.clash_directions: deque[complex] = deque(maxlen=parameters.direction_count)
        """The unit vector from Black's card to Red's, in the latest Clashes."""
        # When each side's usual position was last uncovered, unless a card has been detected there since.
        self._uncovered_times = dict.fromkeys(Side, math.inf)

    def classify_position(self, track: Track) -> None:
        play, boneyard = _measure_nearest(track, self._played), _measure_nearest(track, self._boneyard)
        near = self._parameters.near_distance
        track.is_in_boneyard = boneyard < min(near, play - 1) or boneyard < min(2 * near, play / 2.5)
        track.is_in_play_area = play < near and play < boneyard - near

    def is_beside_boneyard(self, corner: Corner) -> bool:
        max_offset = 2 * self._parameters.near_distance * corner.size
        return any(abs(track.position - corner.position) < max_offset for track in self._boneyard)

    def add_played(self, track: Track, clash_side: Side | None) -> None:
        """`clash_side` is the side of the card, if it was played in a Clash."""
        if track.is_strong:
            self._played.append(track)
            if clash_side is not None:
                history = self._clash_tracks[clash_side]
                if history and not track.is_near(history[-1]):
                    # That time is of the previous position.
                    self._uncovered_times[clash_side] = math.inf
                history.append(track)

    def add_dead(self, track: Track) -> None:
        """Count a dead card's track as the Boneyard if it lasted, and is not where cards are played."""
        is_brief = track.bare_time < math.inf or track.duration < self._parameters.brief_seconds
        if not is_brief and not any(map(track.is_near, self._played)):
            self._boneyard.append(track)

    def forget_unread_objects(self) -> None:
        self._uncovered_times = dict.fromkeys(Side, math.inf)

    def mark_unread_objects(self, look: Look, active: Sequence[Track], side: Side) -> None:
        """Set `follows_unread_object`. An undetected Clash card still covers its side's usual position."""
        parameters, history = self._parameters, self._clash_tracks[side]
        if not history:
            return
        usual, visible = history[-1], [track for track in active if track.is_visible]
        nearby = [track for track in visible if usual.measure_distance(track) < parameters.usual_distance]
        if not all(track.is_tentative for track in nearby):
            # Existing flags are kept: a card that is detected there only now may have been there first.
            self._uncovered_times[side] = math.inf
            return
        if not look.is_covered(usual.position, usual.size):
            self._uncovered_times[side] = look.time
        for track in visible:
            if track.card.side is side and track not in nearby:
                was_covered = self._uncovered_times[side] < track.start_time - parameters.hand_seconds
                track.follows_unread_object = was_covered and self._has_usual_position(side)

    def is_unread_object(self, track: Track, active: Sequence[Track]) -> bool:
        """Whether the new `track` is the object at its side's usual position that a later card followed."""
        side, history = track.card.side, self._clash_tracks[track.card.side]
        later = (other for other in active if other.follows_unread_object and other.card.side is side)
        was_first = any(track.covered_time < other.start_time < track.start_time for other in later)
        return was_first and track.is_confident and track.is_near(history[-1])

    def _has_usual_position(self, side: Side) -> bool:
        """Whether the latest Clash cards of `side` were at one position, except for one outlier."""
        history = self._clash_tracks[side]
        min_count = min(len(history), self._parameters.usual_track_count - 1)
        return sum(map(history[-1].is_near, history)) >= min_count
