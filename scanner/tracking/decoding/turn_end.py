"""Detects the end of a turn without a further card: a Concede, or hidden casualties that are not shown."""

from attrition_tabletop.war import Phase
from scanner.tracking.decoding.hypothesis import Hypothesis
from scanner.tracking.parameters import DecodingParameters
from scanner.tracking.tracks.track import Track


def is_table_cleared(leaf: Hypothesis, time: float, min_time: float, parameters: DecodingParameters) -> bool:
    """Whether the open turn's cards have been removed after `min_time`."""
    if all(track.latest.end_time < min_time for track in leaf.tracks):
        return False
    unmoved = [track.latest_unmoved for track in leaf.tracks]
    if any(track.is_visible for track in unmoved):
        return False
    remaining = [track for track in unmoved if not (track.next and track.next.starts_soon_after(track))]
    if not remaining:
        # The cards may have been pushed aside together, so their new positions decide.
        remaining = [track.latest for track in unmoved if not track.latest.is_visible]
    return bool(remaining) and all(
        time - track.bare_time >= parameters.cleared_bare_seconds
        or time - track.end_time > parameters.cleared_undetected_seconds
        for track in remaining
    )


def is_final_battle(leaf: Hypothesis) -> bool:
    """After the last Battle the players may neither clear the table nor show the casualties."""
    war, has_assignment = leaf.war, leaf.assignment is not None
    return has_assignment and war.phase is Phase.CASUALTIES and war.leave_unseen().phase is Phase.OVER


def may_be_late_casualty(leaf: Hypothesis, track: Track) -> bool:
    """Whether `track` has the colour of the Battle's loser, and both champions are still in position."""
    is_present = all(champion.latest_unmoved.is_visible for champion in leaf.tracks[-2:])
    return is_present and leaf.war.phase is Phase.CASUALTIES and track.card.side is not leaf.war.turn.winner
