"""Stage 2 as a whole: observations to classified tracks."""

import logging
import math
from collections.abc import Sequence
from itertools import filterfalse

from attrition_tabletop.core.cards import Card, Side
from scanner.tracking.frames.look import Look
from scanner.tracking.parameters import TrackParameters
from scanner.tracking.tracks.camera_shift import CameraShiftEstimator
from scanner.tracking.tracks.layout import Layout
from scanner.tracking.tracks.manager import TrackManager
from scanner.tracking.tracks.occlusion_history import OcclusionHistory
from scanner.tracking.tracks.track import Track, link_placement
from scanner.tracking.tracks.unread_neighbours import UnreadNeighbourDetector

logger = logging.getLogger(__name__)


def _is_turned(track: Track) -> bool:
    if track.was_named or track.is_tentative or track.is_in_boneyard or not track.is_confident:
        return False
    if (previous := track.previous) is None or not previous.is_confident:
        return track.log_odds > 0
    return track.was_put_down_again or (track.is_newly_placed and not track.starts_soon_after(previous))


class TrackPipeline:
    def __init__(self, parameters: TrackParameters) -> None:
        self.manager, self.layout = TrackManager(parameters), Layout(parameters)
        self.time = -math.inf
        self._confused_sides: set[Side] = set()
        self._camera_shift = CameraShiftEstimator(parameters)
        self._occlusions = OcclusionHistory(parameters)
        self._neighbours = UnreadNeighbourDetector(parameters)

    @property
    def idle_seconds(self) -> float:
        """The time since a track last started, ended or resumed."""
        return self.time - self.manager.change_time

    def advance_time(self, time: float) -> None:
        self.time = max(self.time, time)

    def take_turned_cards(self) -> list[Card]:
        """Return the cards that have been put down and read with confidence since the last call."""
        turned = [track for track in self.manager.active if _is_turned(track)]
        for track in turned:
            track.was_named = True
        return [track.card for track in turned]

    def report_suit_confusion(self, side: Side, tracks: Sequence[Track]) -> bool:
        """Distrust the suits of `side` in `tracks` and in all later tracks. Return whether that is new."""
        if side in self._confused_sides:
            return False
        self._confused_sides.add(side)
        for track in tracks:
            track.is_suit_unreliable |= track.card.side is side
        return True

    def forget_unread_objects(self, tracks: Sequence[Track]) -> None:
        """Clear the evidence of undetected cards, because handled cards explain it."""
        self._neighbours.clear()
        self._occlusions.clear()
        self.layout.forget_unread_objects()
        for track in tracks:
            track.has_unread_neighbour = track.follows_unread_object = False

    def update(self, look: Look, open_clash: Sequence[Track]) -> list[Track]:
        """Return the tracks that `look` confirms. The surroundings of `open_clash` are sampled."""
        self.advance_time(look.time)
        look, shift_time = self._camera_shift.compensate(look)
        if shift_time is not None:
            logger.debug("Camera shift between %.1f s and %.1f s", shift_time, look.time)
            # The background model is of the old view, so it has reported objects where there are none.
            self._occlusions.clear()
        reported, active = self.manager.update(look), self.manager.active
        for side in Side:
            self.layout.mark_unread_objects(look, active, side)
        self._neighbours.update(look, active, open_clash)
        for track in reported:
            track.report_time = look.time
            track.is_suit_unreliable = track.card.side in self._confused_sides
            link_placement(track)
            self.layout.classify_position(track)
            if not track.is_in_boneyard:
                # A heap of casualties may have grown under a corner.
                corners = filterfalse(self.layout.is_beside_boneyard, track.corners)
                times = (self._occlusions.find_covered_time(track, corner) for corner in corners)
                track.covered_time = min(times, default=math.inf)
                if track.is_tentative and len(track.corners) == 1:
                    track.is_on_bare_table = self._occlusions.was_always_bare(track)
                if self.layout.is_unread_object(track, active):
                    track.start_time = track.placement.start_time = track.covered_time
        self.manager.resolve_identities(look.time)
        self._occlusions.update(look, active)
        return reported
