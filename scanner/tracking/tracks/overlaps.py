"""A track that overlaps a more confident one may be a misclassified part of that card."""

import math
from collections.abc import Sequence

from scanner.tracking.parameters import TrackParameters
from scanner.tracking.tracks.track import Track, swap_suit


def mark_overlaps(active: Sequence[Track], parameters: TrackParameters) -> None:
    """Set `is_inside_card` on single-corner tracks, and `conflicting_track` on the cards that they are on."""
    cards = [track for track in active if track.is_visible and len(track.corners) > 1]
    for track in active:
        if len(track.corners) > 1 or not track.is_visible:
            continue
        if track.frame_count <= parameters.confirmation_frame_count:
            distances = (abs(track.corners[0].position - card.position) / card.size for card in cards)
            track.is_inside_card = min(distances, default=math.inf) < parameters.near_distance
        elif track.presence > parameters.suit_confidence:
            for card in cards:
                if card.card is swap_suit(track.card) and card.is_near(track):
                    card.conflicting_track = track


def mark_false_positives(active: Sequence[Track], ended: Sequence[Track]) -> list[Track]:
    """Set `is_false_positive`, and return the tracks on which it has just been set."""
    tracks = (track for track in (*active, *ended) if not track.is_false_positive)
    candidates = [track for track in tracks if track.confidence < track.parameters.max_confidence]
    cards = [track for track in active if track.is_visible and track.is_confident] if candidates else []
    for track in candidates:
        track.is_false_positive = track.bare_time == math.inf and any(
            _is_part_of(track, card) and track.is_near(card, 2) and _was_present_at(card, track.start_time)
            for card in cards
            if card.confidence > track.confidence and card.card is not track.card
        )
    return [track for track in candidates if track.is_false_positive]


def _is_part_of(track: Track, card: Track) -> bool:
    if not track.is_visible:
        return all(card.shares_corner((corner,)) for corner in track.corners)
    # A card's artwork is rotationally symmetric, so a pattern that resembles an index appears at both ends.
    if track.is_confident or not (track.has_both_ends and card.has_both_ends and len(card.corners) > 1):
        return False
    return abs(track.last_position - card.last_position) < card.parameters.concentric_distance * card.size


def _was_present_at(track: Track, time: float) -> bool:
    while track.previous and track.continues(track.previous):
        track = track.previous
    return track.start_time < time + track.parameters.simultaneous_seconds
