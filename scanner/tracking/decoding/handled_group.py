"""One act of handling, and the log odds that a placement belongs to it.

Handled cards arrive at regular intervals, are near each other, and leave together. The log odds are
recomputed as the cards leave, and the beam search weighs them against the roles that the rules allow.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from itertools import pairwise
from operator import attrgetter
from statistics import median_high
from typing import NamedTuple

from attrition_tabletop.core.cards import Side
from attrition_tabletop.war import Phase, War
from scanner.tracking.parameters import HandlingParameters
from scanner.tracking.tracks.track import Placement, Track, swap_suit


class Activity(Enum):
    SPREADING = auto()
    """The cards are the Boneyard's."""
    CATCHING_UP = auto()
    """The same, but any card may be a casualty of a turn that was not seen."""
    COUNTING = auto()
    """The cards are one army's."""
    SORTING = auto()
    """The cards may be any. This includes laying them out."""


def may_be_in_boneyard(war: War, track: Track) -> bool:
    """Whether `track` may be a casualty: a known one, an unknown one, or one that is misclassified."""
    card = track.card
    if card in war.dead or not (track.is_on_top and track.is_confident):
        return True
    if war.turn.winner is card.side.enemy and (war.phase is Phase.CASUALTIES or card in war.table):
        return True
    if swap_suit(card) in war.dead and track.confidence < track.parameters.max_confidence:
        return True
    candidate_sets = war.boneyard_state.list_candidate_sets(card.side)
    return card not in war.table and any(card in candidates for candidates in candidate_sets)


class Extent(NamedTuple):
    """When the members of a group were on the table."""

    first_arrival_time: float
    last_arrival_time: float
    last_seen_time: float
    removal_time: float

    @classmethod
    def measure(cls, members: Sequence[Placement], parameters: HandlingParameters) -> Extent:
        times = [member.start_time for member in members]
        last_seen_time = max(member.last.end_time for member in members)
        latest = [
            old for old in members if last_seen_time - old.last.end_time < parameters.joint_removal_seconds
        ]
        removal_time = min(
            last_seen_time + parameters.occlusion_seconds, *(old.removal_time for old in latest)
        )
        return cls(min(times), max(times), last_seen_time, max(removal_time, last_seen_time))


class HandledGroup:
    def __init__(
        self, activity: Activity, seeds: Iterable[Placement], parameters: HandlingParameters
    ) -> None:
        self.activity, self._parameters = activity, parameters
        self.core = dict.fromkeys(seeds)
        """The placements that are certainly handled, as an ordered set."""
        self.members = list(self.core)
        """`core`, and the placements that are probably handled."""
        self.log_odds: dict[Placement, float] = {}
        self.max_start_time = math.inf
        """No later placement can join."""
        self.gathered_time = math.inf
        """When most of the `core` was removed together. Only a card that was slid can join later."""
        self._candidates: dict[Placement, War] = {}
        self.extent = Extent.measure(self.members, parameters)

    @property
    def is_boneyard(self) -> bool:
        return self.activity in (Activity.SPREADING, Activity.CATCHING_UP)

    def is_in_view(self, time: float) -> bool:
        return time < self.extent.last_seen_time + self._parameters.occlusion_seconds

    def spans(self, time: float) -> bool:
        """Whether cards were being added at `time`, or had been recently and were still in view."""
        first_time, last_time, last_seen_time, _ = self.extent
        return first_time <= time <= min(last_seen_time, last_time + self._parameters.max_pause_seconds)

    def can_include_side(self, side: Side) -> bool:
        return self.activity is not Activity.COUNTING or side is self.members[0].first.card.side

    def can_include(self, war: War, track: Track) -> bool:
        if self.activity is Activity.SPREADING:
            return may_be_in_boneyard(war, track)
        return self.can_include_side(track.card.side)

    def update(self, recent: Mapping[Placement, War]) -> None:
        """Grow `members` from `core` again. `recent` has the placements, each with the War at its start."""
        parameters, self.members = self._parameters, list(self.core)
        self.extent = Extent.measure(self.members, parameters)
        self.gathered_time = self._find_gathered_time()
        self._select_candidates(recent)
        candidates = list(self._candidates)
        # Cards in the Boneyard are uncovered at any time, and stay after the others have left.
        joinable = {
            placement
            for placement in candidates
            if placement.first.log_odds > 0
            if self.activity is Activity.SORTING or not placement.first.is_in_boneyard
            if self.can_include(self._candidates[placement], placement.first)
        }
        interval = self._estimate_interval(joinable)
        while True:
            scores = {placement: self._compute_log_odds(placement, interval) for placement in candidates}
            self.log_odds |= scores
            # The most probable join first, because each may raise the log odds of the next.
            best = max((scores[new] for new in candidates if new in joinable), default=-math.inf)
            if best <= parameters.member_log_odds:
                break
            min_log_odds = min(best, parameters.regular_log_odds)
            joined = [new for new in candidates if new in joinable and scores[new] >= min_log_odds]
            self.members += joined
            self.extent = Extent.measure(self.members, parameters)
            candidates = [placement for placement in candidates if placement not in joined]
        if self.activity is not Activity.SPREADING:
            # Only the first and last few can be part of the turn before or after.
            ordered = sorted(self.members, key=attrgetter("start_time"))
            self.core |= dict.fromkeys(ordered[parameters.edge_card_count : -parameters.edge_card_count])
        self.log_odds |= dict.fromkeys(self.core, parameters.core_log_odds)

    def _find_gathered_time(self) -> float:
        parameters = self._parameters
        times = sorted(member.last.bare_time for member in self.core if member.last.bare_time < math.inf)
        count = max(parameters.gathered_card_count, len(times) // 2)
        for first_time, last_time in zip(times, times[count - 1 :], strict=False):
            if last_time - first_time < parameters.joint_removal_seconds:
                return last_time
        return math.inf

    def _select_candidates(self, recent: Mapping[Placement, War]) -> None:
        """Keep an older candidate for as long as its departure can matter."""
        parameters = self._parameters
        min_time = self.extent.first_arrival_time - parameters.max_pause_seconds
        kept = {
            old: war for old, war in self._candidates.items() if self.log_odds[old] > parameters.min_log_odds
        }
        self._candidates = {
            placement: war
            for placement, war in (*kept.items(), *recent.items())
            if min_time < placement.start_time < self.max_start_time and placement not in self.core
        }

    def _estimate_interval(self, others: Iterable[Placement]) -> float:
        """Return the usual time between two arrivals, of the core and of the `others` among it."""
        parameters, (first_time, last_time, *_) = self._parameters, self.extent
        if self.activity is Activity.SORTING:
            # Sorting is irregular, and does not directly precede a turn.
            return parameters.max_gap_seconds
        times = sorted(new.start_time for new in (*self.core, *others))
        gaps = [new - old for old, new in pairwise(times) if first_time <= old and new <= last_time]
        return min(parameters.interval_seconds, median_high(gaps or [math.inf]))

    def _compute_log_odds(self, placement: Placement, interval: float) -> float:
        is_after_end = placement.start_time > self.gathered_time and placement.source not in self.members
        if is_after_end or not self.is_in_view(placement.start_time):
            return -math.inf
        return self._weigh_arrival(placement, interval) + self._weigh_departure(placement, interval)

    def _weigh_arrival(self, placement: Placement, interval: float) -> float:
        parameters, track, time = self._parameters, placement.first, placement.start_time
        gap = min(abs(time - member.start_time) for member in self.members)
        delay = max(
            0, gap - parameters.interval_tolerance_factor * interval - parameters.interval_tolerance_seconds
        )
        if not delay and self.extent.first_arrival_time <= time <= self.extent.last_arrival_time:
            return parameters.interior_log_odds
        log_odds = parameters.regular_log_odds - parameters.delay_log_odds_per_second * delay
        distance = min(track.measure_distance(member.first) for member in self.members)
        distance_log_odds = parameters.distant_log_odds * (distance > parameters.neighbour_distance)
        if time < self.extent.first_arrival_time:
            is_open_clash = self.is_boneyard and track.is_in_play_area
            log_odds = max(log_odds, parameters.early_log_odds)
            return log_odds + (parameters.distant_log_odds if is_open_clash else distance_log_odds)
        if placement.source in self.members:
            return parameters.regular_log_odds
        log_odds = max(log_odds, parameters.late_log_odds) + distance_log_odds
        # A partly covered index can be uncovered, or misclassified, at any time.
        is_among_members = distance < parameters.overlap_distance and not track.has_both_ends
        return max(log_odds, parameters.uncovered_log_odds) if is_among_members else log_odds

    def _weigh_departure(self, placement: Placement, interval: float) -> float:
        parameters, extent = self._parameters, self.extent
        end_time, removal_time = placement.last.end_time, placement.removal_time
        is_early = placement.start_time < extent.first_arrival_time
        # The cards of a spread stay visible. Those of a pile are covered by the next one.
        if is_early and (removal_time if not self.is_boneyard else end_time) < extent.first_arrival_time:
            return parameters.separate_log_odds
        is_sorting, joint_removal_seconds = (
            self.activity is Activity.SORTING,
            parameters.joint_removal_seconds,
        )
        together = parameters.sorted_together_log_odds if is_sorting else parameters.together_log_odds
        removed = [member for member in self.members if member.removal_time < math.inf]
        if end_time > extent.removal_time + joint_removal_seconds:
            # The members may have been under it.
            if is_sorting and any(
                abs(member.removal_time - removal_time) < joint_removal_seconds for member in removed
            ):
                return together
            is_next = placement.start_time - extent.last_arrival_time < interval + parameters.max_gap_seconds
            return 0 if is_next and self._replaces_member(placement) else parameters.separate_log_odds
        if placement.last.is_visible:
            return 0
        companions = [
            member for member in removed if abs(member.last.end_time - end_time) < joint_removal_seconds
        ]
        if (
            min(removal_time, end_time + parameters.occlusion_seconds) + joint_removal_seconds
            > extent.last_seen_time
        ):
            return together if companions else 0
        # The others have stayed. They may be gathered one at a time, or this card may be covered.
        companions += (
            member for member in removed if abs(member.removal_time - removal_time) < joint_removal_seconds
        )
        if removal_time == math.inf or any(member in self.core for member in companions):
            return 0
        if placement.slide_time == math.inf or self._is_cleared_with_another(placement):
            return parameters.separate_log_odds
        return parameters.separate_log_odds / 2 * self.is_boneyard

    def _is_cleared_with_another(self, slid: Placement) -> bool:
        """Whether another card left the table when `slid` was moved, as a survivor does with a casualty."""
        removal_time = slid.removal_time
        return any(
            other.slide_time == math.inf
            and abs(other.removal_time - removal_time) < self._parameters.occlusion_seconds
            and other.first.is_strong
            for other in self._candidates
        )

    def _replaces_member(self, placement: Placement) -> bool:
        """Whether `placement` covers a member, or follows it where the cards are shown one at a time."""
        parameters, time = self._parameters, placement.start_time
        are_shown_singly = any(old.removal_time < self.extent.last_arrival_time for old in self.members)
        return any(
            time - member.last.end_time < parameters.occlusion_seconds
            and member.last.end_time < time + parameters.joint_removal_seconds
            and (are_shown_singly or member.removal_time > time)
            and placement.first.measure_distance(member.first) < parameters.overlap_distance
            for member in self.members
        )
