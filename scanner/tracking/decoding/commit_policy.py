"""Decides how many steps of the best hypothesis later cards have confirmed."""

from scanner.tracking.decoding.hypothesis import (
    STRAY_ANOMALIES,
    Step,
    count_played,
)
from scanner.tracking.parameters import DecodingParameters


def count_committable_steps(
    best: list[Step], others: list[list[Step]] | None, time: float, parameters: DecodingParameters
) -> int:
    """Steps on which the `others` agree are committed sooner. They are None if not known."""
    count = 0
    if any(step.anomaly in STRAY_ANOMALIES for step in best):
        # The latest cards may be the start of handling that has not been identified yet.
        best = [step for step in best if time - step.track.start_time > parameters.anomalous_commit_seconds]
    for index, (track, *_, hypothesis) in enumerate(best):
        later = best[index + 1 :]
        if hypothesis.deferred or (later and later[0].track.start_time < track.start_time):
            continue
        is_old = time - track.start_time > parameters.min_commit_seconds
        is_unanimous = (
            is_old
            and others is not None
            and all(
                len(steps) > index and steps[index].hypothesis.assignment_hash == hypothesis.assignment_hash
                for steps in others
            )
        )
        required = parameters.commit_card_count if is_unanimous else parameters.forced_commit_card_count
        # A run of one army's cards may be a counted deck, whatever roles it has so far.
        has_both_sides = len({step.role.card.side for step in later if step.role}) > 1
        is_confirmed = has_both_sides and count_played(later) >= required
        if is_confirmed or len(later) >= parameters.forced_commit_step_count:
            count = index + 1
    return count
