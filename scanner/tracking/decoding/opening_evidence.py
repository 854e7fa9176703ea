"""Which cards of a War's first turns were cleared as in play, and which stayed or were slid."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, zip_longest
from typing import NamedTuple

from scanner.tracking.decoding.hypothesis import Anomaly, Step
from scanner.tracking.decoding.record import split_into_turns
from scanner.tracking.parameters import HandlingParameters
from scanner.tracking.tracks.status import find_concurrent
from scanner.tracking.tracks.track import Track


class OpeningTurn(NamedTuple):
    tracks: list[Track]
    survivors: list[Track]
    pairs: list[tuple[Track, Track]]
    """The Clash cards, and the champions of each layer."""

    @property
    def start_time(self) -> float:
        return min(track.start_time for track in self.tracks)


class Evidence(NamedTuple):
    turns: list[OpeningTurn]
    cleared_count: float
    """The turns whose survivors have left the table. A turn counts half if no bare table confirmed that."""
    strays: list[Track]
    """The cards that did not behave as in play."""
    piled_up: list[Track]
    cleared_turns: list[OpeningTurn]

    @property
    def play_time(self) -> float | None:
        """When the first cleared turn began."""
        return self.cleared_turns[0].start_time if self.cleared_turns else None


def find_last_position(track: Track) -> Track:
    """Follow the card of `track` through occlusions and slides, but not into a deck that is counted."""
    for following in (other for other in islice(track.iterate_chain(), 1, None) if other.log_odds > 0):
        if not following.starts_soon_after(track):
            break
        is_brief = not following.is_visible and following.duration < following.parameters.slide_seconds
        if is_brief and following.is_newly_placed and following.placement.source is None:
            break
        track = following
    return track


def _split_into_turns(steps: Sequence[Step]) -> Iterator[OpeningTurn]:
    for turn in split_into_turns(steps):
        pairs = [
            (old.track, new.track) for old, new in pairwise(turn.steps) if new.war_before.turn.unpaired_card
        ]
        yield OpeningTurn(
            turn.tracks, [track for track in turn.tracks if track.card.side is turn.result.winner], pairs
        )


def _is_removed_with(survivors: list[Track], strays: list[Track], max_seconds: float) -> bool:
    """Whether the `survivors` left together with a card that was no part of their turn."""
    return any(
        stray.is_strong and abs(find_last_position(stray).end_time - track.end_time) < max_seconds
        for stray in strays
        for track in survivors
    )


def _was_put_aside(first: Track, opponent: Track) -> bool:
    """Whether `first` had left its position before `opponent` came."""
    current = find_concurrent(first, opponent)
    return first.bare_time < opponent.start_time and not (current and first.is_near(current))


def count_slides(turn: OpeningTurn, parameters: HandlingParameters) -> int:
    """Count how often the cards were pushed about after the last one came, and before any survivor left."""
    end_time = min((find_last_position(track).bare_time for track in turn.survivors), default=math.inf)
    placements = {later.placement for track in turn.tracks for later in track.iterate_chain()}
    return sum(
        bool(placement.source)
        and turn.tracks[-1].start_time < placement.start_time < end_time - parameters.absence_seconds
        and placement.removal_time < end_time + parameters.turn_removal_seconds
        for placement in placements
    )


class EvidenceCollector:
    def __init__(self, parameters: HandlingParameters) -> None:
        self._parameters = parameters

    def collect_evidence(self, steps: Sequence[Step], time: float) -> Evidence:
        turns = list(_split_into_turns(steps))
        strays = [step.track for step in steps if step.anomaly is Anomaly.UNEXPLAINED]
        # A player may try one Challenge that the rules forbid, but not several.
        if len(illegal := [step.track for step in steps if step.anomaly is Anomaly.ILLEGAL_CHALLENGE]) > 1:
            strays += illegal
        for step in steps:
            if step.anomaly is Anomaly.NOT_TOGETHER:
                strays += step.hypothesis.tracks[-2:]
        piled_up: list[Track] = []
        cleared_count, cleared_turns = 0.0, []
        for turn, following, third in zip_longest(turns, turns[1:], turns[2:]):
            if len(turn.tracks) > 1 and (
                _was_put_aside(*turn.tracks[:2])
                or count_slides(turn, self._parameters) >= self._parameters.slide_count
            ):
                strays += turn.tracks[:1]
                continue
            cleared_count += (weight := self._weigh_clearing(turn, following, strays, time))
            if weight:
                cleared_turns.append(turn)
            else:
                strays += self._find_unremoved_survivors(turn, following, third)[:1]
                if following and self._is_piled_up(turn, following, third, time):
                    piled_up += turn.tracks + following.tracks
        return Evidence(turns, cleared_count, strays, piled_up, cleared_turns)

    def _weigh_clearing(
        self, turn: OpeningTurn, following: OpeningTurn | None, strays: list[Track], time: float
    ) -> float:
        parameters, survivors = self._parameters, list(map(find_last_position, turn.survivors))
        if not survivors or any(track.is_visible for track in survivors):
            return 0
        # A pile also becomes bare, but only when it is finally picked up.
        deadline = min(self._compute_deadline(following), time - parameters.absence_seconds)
        if following and self._is_too_fast(turn, following):
            deadline = min(deadline, following.tracks[0].start_time)
        is_removed = any(track.bare_time < deadline for track in survivors)
        if is_removed and not _is_removed_with(survivors, strays, parameters.turn_removal_seconds):
            return 1
        if following is None or self._is_too_fast(turn, following):
            return 0
        start_time = following.tracks[0].start_time - parameters.absence_seconds
        unmoved = [last for track in turn.tracks if track.is_near(last := find_last_position(track))]
        is_gone = all(track.end_time < start_time for track in unmoved)
        # The casualties may be cleared while a survivor is forgotten until the next turn is.
        casualties = [track for track in turn.tracks if track not in turn.survivors]
        is_gone |= all(track.placement.removal_time < start_time for track in casualties)
        return 0.5 * (is_gone and set(survivors) <= set(unmoved))

    def _find_unremoved_survivors(
        self, turn: OpeningTurn, following: OpeningTurn | None, third: OpeningTurn | None
    ) -> list[Track]:
        """Return the survivors that were slid elsewhere and left there, or were not removed for two turns."""
        unremoved = []
        for track in turn.survivors:
            last = find_last_position(track)
            is_slid = not track.is_near(last) and last.duration > self._parameters.late_clearing_seconds
            has_stayed = following is not None and last.end_time > following.tracks[0].start_time
            if is_slid or (has_stayed and third and last.bare_time > third.tracks[0].start_time):
                unremoved.append(track)
        return unremoved

    def _is_piled_up(
        self, turn: OpeningTurn, following: OpeningTurn, third: OpeningTurn | None, time: float
    ) -> bool:
        """Whether every card of `turn` was still in its position well into the next turn."""
        deadline, later = self._compute_deadline(following), following.tracks
        if third:
            deadline = min(deadline, third.tracks[0].start_time)
        positions = [(track, find_last_position(track)) for track in turn.tracks]
        return (
            time >= deadline
            and all(track.is_near(last, 2) and last.partly_bare_time > deadline for track, last in positions)
            and (
                self._is_too_fast(turn, following)
                or any(last.end_time > later[0].start_time for _, last in positions)
            )
            and all(track.is_strong for track in later[:2])
        )

    def _is_too_fast(self, turn: OpeningTurn, following: OpeningTurn) -> bool:
        return following.tracks[0].start_time - turn.tracks[0].start_time < self._parameters.min_turn_seconds

    def _compute_deadline(self, following: OpeningTurn | None) -> float:
        """Return the time by which the turn before `following` should have been cleared."""
        if following is None:
            return math.inf
        grace_seconds, (first, *others) = self._parameters.late_clearing_seconds, following.tracks
        pair_time = others[0].start_time if others else math.inf
        return min(pair_time, first.start_time + grace_seconds) + grace_seconds
