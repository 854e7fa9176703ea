"""Finds the tracks at the start of a War that are no part of a turn, although they may resemble one."""

import math
from collections.abc import Sequence
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

from scanner.tracking.decoding.handled_group import Activity, HandledGroup
from scanner.tracking.decoding.handling import find_counted_cards
from scanner.tracking.decoding.hypothesis import Step
from scanner.tracking.decoding.opening_evidence import Evidence, count_slides, find_last_position
from scanner.tracking.parameters import HandlingParameters
from scanner.tracking.tracks.track import Track


class Exclusion(NamedTuple):
    """Tracks that are not play."""

    tracks: Sequence[Track] = ()
    activity: Activity | None = None
    """How they were handled, if that is evident."""


def _find_burst(tracks: Sequence[Track], parameters: HandlingParameters) -> list[Track]:
    """Return the cards that appeared together, if they are more than a Clash."""
    placed = [
        track for track in tracks if track.is_newly_placed and track.is_strong and not track.placement.source
    ]
    for first in placed:
        burst = [new for new in placed if 0 <= new.start_time - first.start_time < parameters.burst_seconds]
        if len({track.card for track in burst}) >= parameters.burst_card_count:
            return burst
    return []


def _follows_play(counted: Sequence[Track], evidence: Evidence) -> bool:
    """Whether the `counted` cards came after a turn. Sorting also has strays of the other army."""
    side, start_time = counted[0].card.side, counted[0].start_time
    others = [track for track in evidence.strays if track.card.side is not side]
    if evidence.cleared_count >= 1:
        return all(track.start_time < start_time for track in others)
    turns = (turn for turn in evidence.turns if turn.pairs)
    return not others and any(
        all(track.placement.removal_time < start_time for track in turn.tracks) for turn in turns
    )


def _find_counted(
    steps: Sequence[Step], evidence: Evidence, groups: Sequence[HandledGroup], parameters: HandlingParameters
) -> list[Track]:
    """Return the cards of one army that start a count after play began, or that continue the last count."""
    if (counted := find_counted_cards(steps, parameters)) and _follows_play(counted, evidence):
        return counted
    if not groups or (group := groups[-1]).activity is not Activity.COUNTING:
        return []
    first_time, last_time, *_ = group.extent
    is_continued = all(
        group.can_include_side(track.card.side)
        and first_time < track.start_time < last_time + parameters.max_pause_seconds
        for track in evidence.strays
    )
    return evidence.strays if is_continued else []


def _find_sorting_start(
    steps: Sequence[Step], evidence: Evidence, time: float, parameters: HandlingParameters
) -> list[Track]:
    """Return the tracks up to the last one that shows sorting. Each cleared turn raises the threshold."""
    _, cleared_count, strays, piled_up, *_ = evidence
    # A stray that has been removed again may also be a played card whose opponent was missed.
    weight = sum(1 if find_last_position(track).bare_time > time else 0.5 for track in strays)
    handled = piled_up if cleared_count < 1 else []
    if weight + len(set(piled_up)) / 2 >= parameters.stray_card_count + cleared_count:
        handled = piled_up + strays
    if not cleared_count and not any(step.hypothesis.war.turn.layers for step in steps):
        handled = handled + _find_burst([step.track for step in steps], parameters)
    end_time = max((track.start_time for track in handled), default=-math.inf)
    return [step.track for step in steps if step.track.start_time <= end_time]


def _is_abandoned(
    steps: Sequence[Step], evidence: Evidence, time: float, parameters: HandlingParameters
) -> bool:
    """Whether the table is empty again, and the cards were neither a single turn nor cleared as turns."""
    turns, cleared_count, strays, *_ = evidence
    if cleared_count or (len(turns) == 1 and turns[0].pairs and not strays):
        return False
    max_time = time - parameters.empty_table_seconds
    return all(find_last_position(step.track).bare_time < max_time for step in steps)


def _has_steady_interval(tracks: Sequence[Track], parameters: HandlingParameters) -> bool:
    """Whether four or more cards came at one interval, as when one person lays them out."""
    intervals = [new - old for old, new in pairwise(sorted(track.start_time for track in tracks))]
    return len(intervals) > 2 and max(intervals) < parameters.interval_tolerance_factor * min(intervals)


def _weigh_first_turns(evidence: Evidence, count: int, time: float, parameters: HandlingParameters) -> float:
    """Return the log odds that the first `count` turns are play. They are certain unless a pause follows."""
    first_turns, later_turns = evidence.turns[:count], evidence.turns[count:]
    tracks = [track for turn in first_turns for track in turn.tracks]
    end_time = max(track.latest_unmoved.end_time for track in tracks)
    pause_end_time = later_turns[0].tracks[0].start_time if later_turns else time
    if (extra_seconds := pause_end_time - end_time - parameters.min_pause_seconds) < 0:
        return math.inf
    later_clashes = [
        track for turn in later_turns if turn in evidence.cleared_turns for track in turn.tracks[:2]
    ]
    misplaced_count = bool(later_clashes) * sum(
        not any(track.is_near(other) for other in later_clashes if other.card.side is track.card.side)
        for track in tracks[:2]
    )
    uncleared_count = sum(
        all(_has_stayed(track, following.tracks[-1].start_time) for track in turn.tracks)
        for turn, following in pairwise(first_turns)
        if turn not in evidence.cleared_turns
    )
    gaps = (second.start_time - first.start_time for turn in first_turns for first, second in turn.pairs)
    return (
        parameters.play_log_odds
        + max(parameters.min_pause_log_odds, parameters.pause_log_odds_per_second * extra_seconds)
        + parameters.misplaced_log_odds * misplaced_count
        + parameters.cleared_log_odds * sum(turn in evidence.cleared_turns for turn in first_turns[:-1])
        + parameters.uncleared_log_odds * uncleared_count
        + parameters.stray_log_odds * sum(track.start_time < end_time for track in evidence.strays)
        + parameters.slide_log_odds * sum(count_slides(turn, parameters) for turn in first_turns)
        + parameters.steady_log_odds * _has_steady_interval(tracks, parameters)
        + parameters.slow_pair_log_odds * sum(gap > parameters.steady_clash_seconds for gap in gaps)
    )


def _has_stayed(track: Track, time: float) -> bool:
    """Whether the card of `track` was on the table at `time`, or had only been slid."""
    return track.latest_unmoved.end_time > time or track.placement.slide_time < math.inf


def _find_tracks_before_play(
    steps: Sequence[Step], evidence: Evidence, time: float, parameters: HandlingParameters
) -> list[Track]:
    """Return the tracks before play began: a card that was shown to check the framing, or a lay-out."""
    for count, start_time in enumerate([*(turn.start_time for turn in evidence.turns), time]):
        follows_stray = start_time == evidence.play_time and any(
            track.start_time < start_time for track in evidence.strays
        )
        if follows_stray or (count and _weigh_first_turns(evidence, count, time, parameters) < 0):
            return [step.track for step in steps if step.track.start_time < start_time]
    return []


def _find_sorted(
    steps: Sequence[Step],
    group: HandledGroup,
    time: float,
    evidence: Evidence,
    parameters: HandlingParameters,
) -> list[Track]:
    """Return the tracks that came during the sorting of `group`, whatever turns they resemble."""
    end_time = max(placement.start_time for placement in group.core)
    if not group.is_in_view(time):
        # One member may have been prolonged by a misclassified card of the first turn.
        seen_time = min(nlargest(2, (member.last.end_time for member in group.members)))
        end_time = min(seen_time, end_time + parameters.max_pause_seconds)
    elif evidence.play_time is not None:
        return []
    return [step.track for step in steps if step.track.start_time < end_time]


def find_false_start(
    steps: Sequence[Step],
    evidence: Evidence,
    groups: Sequence[HandledGroup],
    time: float,
    parameters: HandlingParameters,
) -> Exclusion:
    if counted := _find_counted(steps, evidence, groups, parameters):
        return Exclusion(counted, Activity.COUNTING)
    if handled := _find_sorting_start(steps, evidence, time, parameters):
        return Exclusion(handled, Activity.SORTING)
    if _is_abandoned(steps, evidence, time, parameters):
        return Exclusion([step.track for step in steps])
    sortings = [group for group in groups if group.activity is Activity.SORTING]
    if sortings and (tracks := _find_sorted(steps, sortings[-1], time, evidence, parameters)):
        return Exclusion(tracks)
    return Exclusion(_find_tracks_before_play(steps, evidence, time, parameters))
