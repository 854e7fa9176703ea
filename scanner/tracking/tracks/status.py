"""The status of a turn's cards when a new track starts. It distinguishes a Challenge from a new Clash."""

from collections.abc import Iterator, Sequence
from enum import IntEnum

from scanner.tracking.tracks.track import Track


class TrackStatus(IntEnum):
    PRESENT = 0
    MOVED = 1
    OCCLUDED = 2  # Undetected for less than `recent_occlusion_seconds`.
    LOST = 3  # Undetected for longer.
    REMOVED = 4  # The table has been bare at its position.


def _iterate_credible(track: Track) -> Iterator[Track]:
    """Yield the chain of `track`, except for weak detections elsewhere that began while it was visible."""
    for other in track.iterate_chain():
        if other is track or other.start_time > track.end_time or other.log_odds > 0 or track.is_near(other):
            yield other


def find_concurrent(track: Track, new: Track) -> Track | None:
    """Return the track of the same card, at any position, that is on the table together with `new`."""
    latest_start = min(new.end_time, new.start_time + new.parameters.max_occlusion_seconds)
    # A card that leaves just after `new` starts was already being removed.
    earliest_end = min(new.end_time, new.start_time + new.parameters.simultaneous_seconds)
    for other in _iterate_credible(track):
        if other.start_time > latest_start:
            break
        if other.is_visible or other.end_time >= earliest_end:
            return other
    return None


def get_statuses(tracks: Sequence[Track], new: Track) -> list[TrackStatus]:
    pairs = [(track, find_concurrent(track, new)) for track in tracks]
    shifts = [
        ((current.last_position if current is track else current.position) - track.position) / new.size
        for track, current in pairs
        if current
    ]
    # After a camera shift, or if the cards are pushed aside together, they all have the same displacement.
    tolerance = new.parameters.near_distance * 0.7
    is_rigid = len(shifts) == len(tracks) > 1 and all(abs(shift - shifts[0]) < tolerance for shift in shifts)
    return [_get_status(track, current, new, is_rigid) for track, current in pairs]


def _get_status(track: Track, current: Track | None, new: Track, is_rigid: bool) -> TrackStatus:
    margin = new.parameters.simultaneous_seconds
    if current:
        previous = current.previous if current is not track else None
        if previous and previous.bare_time < new.start_time < current.start_time - margin:
            return TrackStatus.REMOVED
        if is_rigid or track.is_near(current):
            return TrackStatus.PRESENT
        # A card that appears elsewhere only later may have been under the new card until then.
        if current.start_time < new.start_time + margin:
            return TrackStatus.MOVED
    *_, latest = track, *(other for other in _iterate_credible(track) if other.start_time <= new.start_time)
    if latest.bare_time <= new.start_time + margin or not track.is_near(latest):
        return TrackStatus.REMOVED
    is_recent = new.start_time - latest.end_time < new.parameters.recent_occlusion_seconds
    return TrackStatus.OCCLUDED if is_recent else TrackStatus.LOST
