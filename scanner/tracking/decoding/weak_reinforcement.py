"""The evidence for a Reinforcement that is shown briefly, and of which only one index is read.

`Track.log_odds` counts such a track as a false positive. But the hand that shows a Reinforcement often
covers its other index, and skipping the track would record a Concede with no question.
"""

from attrition_tabletop.war import Phase
from scanner.tracking.decoding.hypothesis import Hypothesis
from scanner.tracking.decoding.moves import is_legal
from scanner.tracking.tracks.status import TrackStatus, get_statuses
from scanner.tracking.tracks.track import Track


def _outlasts(old: Track, brief: Track) -> bool:
    """Whether the card of `old` was detected at its position after the end of `brief`."""
    return any(
        later.end_time > brief.end_time + brief.parameters.simultaneous_seconds
        and later.starts_soon_after(brief)
        and old.is_near(later)
        for later in old.iterate_chain()
    )


def compute_log_odds(parent: Hypothesis, track: Track) -> float:
    """Return the log odds that `track` is a card, given the open turn of `parent`."""
    log_odds = track.log_odds
    if parent.war.phase is not Phase.CHALLENGE or (brief_log_odds := track.brief_log_odds) <= log_odds:
        return log_odds
    if track.is_inside_card and not any(_outlasts(old, track) for old in parent.tracks):
        # A false positive on a card's artwork vanishes with that card.
        return log_odds
    is_clash_present = max(get_statuses(parent.tracks, track), default=0) <= TrackStatus.OCCLUDED
    return brief_log_odds if is_clash_present and is_legal(parent.war, track.card) else log_odds
