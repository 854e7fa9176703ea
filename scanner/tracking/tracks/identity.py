"""Identifies an uncertain track from a confident one: a deck has each card once, and cards do not vanish."""

from collections.abc import Sequence

from attrition_tabletop.core.cards import Card
from scanner.tracking.tracks.track import Track


def _is_separate_card(track: Track, other: Track) -> bool:
    """Whether both are visible as whole cards. One misclassified index of `other` is not."""
    is_whole = track.is_visible and track.has_both_ends and other.has_both_ends
    return is_whole and not track.is_near(other) and track.duration > track.parameters.brief_seconds


def _has_moved_to(track: Track, other: Track) -> bool:
    """Whether `other` is the card of `track` after a push, or after it was moved to the Boneyard."""
    if track.is_visible or not 0 < other.start_time - track.end_time < track.parameters.slide_seconds:
        return False
    previous = None if other.previous is track else other.previous
    if previous and (previous.is_in_boneyard or other.starts_soon_after(previous)):
        return False
    return other.is_in_boneyard or (track.is_near(other) and track.bare_time > other.start_time)


def find_remaining_candidates(track: Track, active: Sequence[Track]) -> list[Card]:
    """Return the candidates of `track` that the `active` tracks allow, if they exclude any."""
    if track.is_confident or track.is_in_boneyard or track.is_tentative or len(track.probabilities) < 2:
        return []
    for other in active:
        if other.card in track.probabilities and other.is_confident and not other.is_tentative:
            if _has_moved_to(track, other):
                return [other.card]
            if other.is_visible and _is_separate_card(track, other):
                return [card for card in track.probabilities if card is not other.card]
    return []
