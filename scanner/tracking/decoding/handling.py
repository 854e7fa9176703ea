"""Finds the acts of handling: spreading the Boneyard, counting a deck, and sorting or laying out cards.

Each starts as a `HandledGroup` of a few cards that play cannot explain.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from attrition_tabletop.core.cards import Side
from attrition_tabletop.war import Phase, War
from scanner.tracking.decoding.handled_group import Activity, HandledGroup
from scanner.tracking.decoding.hypothesis import Step, get_last_turn
from scanner.tracking.parameters import HandlingParameters
from scanner.tracking.tracks.track import Placement, Track

MAX_GROUP_COUNT = 16


class Membership(NamedTuple):
    log_odds: float
    group: HandledGroup


def _is_unused(step: Step, final_war: War) -> bool:
    """Whether the track of `step` is a living card that is new on the table, and has no opponent."""
    track, war = step.track, step.war_before
    if step.role and step.role.phase is Phase.CASUALTIES:
        # Casualties are usually turned before the Battle is cleared.
        battle = (other for other in step.hypothesis.tracks if other.card in war.turn.cards)
        return not track.is_in_boneyard and all(
            old.latest_unmoved.bare_time < track.start_time for old in battle
        )
    if step.role:
        return final_war.turn.cards == (track.card,)
    if track.card in war.dead or track.log_odds <= track.parameters.single_frame_log_odds:
        return False
    if track.card in war.table or track.card in get_last_turn(war).cards:
        # A survivor is in the deck again.
        return track.was_put_down_again and not track.is_in_boneyard
    return track.is_newly_placed and (not track.is_in_boneyard or track.has_both_ends or bool(step.anomaly))


def _was_cleared_as_turn(tracks: Sequence[Track], following: Track) -> bool:
    """Whether two `tracks` were on the table together, and left before `following`. A counted pile stays."""
    if len(tracks) != 2 or tracks[0].end_time < tracks[1].start_time + following.parameters.brief_seconds:
        return False
    return all(track.bare_time < following.start_time for track in tracks)


def find_counted_cards(steps: Sequence[Step], parameters: HandlingParameters) -> list[Track]:
    """Return a run of one army's cards that have no role: a deck that is counted face up."""
    runs: dict[Side, list[Step]] = {side: [] for side in Side}
    for step in (step for step in steps if _is_unused(step, steps[-1].hypothesis.war)):
        run = runs[step.track.card.side]
        has_paused = run and step.track.start_time - run[-1].track.start_time > parameters.max_gap_seconds
        if has_paused or _was_cleared_as_turn([old.track for old in run], step.track):
            run.clear()
        run.append(step)
        skipped = [other.track for other in run if other.role is None]
        if skipped and len({other.track.card for other in run}) >= parameters.counted_card_count:
            return skipped
    return []


def _is_latest_casualty(war: War, track: Track) -> bool:
    return track.card in (war.turn if war.turn.winner else get_last_turn(war)).casualties


def _may_be_living(war: War, track: Track) -> bool:
    """Whether `track` is uncertain between a casualty and a living card."""
    return not track.is_confident and 0 < len(war.dead.intersection(track.probabilities)) < len(
        track.probabilities
    )


def _has_been_put_away(placement: Placement, time: float, parameters: HandlingParameters) -> bool:
    """Whether the card soon left `placement`, and did not appear at another position."""
    last, removal_time = placement.last, placement.removal_time
    if removal_time - placement.start_time > parameters.max_pause_seconds or last.has_outlasted_turn:
        return False
    return (
        min(time, last.next.start_time if last.next else math.inf)
        > removal_time + last.parameters.slide_seconds
    )


def _count_cards(placements: Iterable[Placement]) -> int:
    return len({placement.first.card for placement in placements})


class HandlingDetector:
    def __init__(self, parameters: HandlingParameters, leftovers: Iterable[Track] = ()) -> None:
        """`leftovers` are the cards that are on the table before the War begins."""
        self._parameters = parameters
        self.groups: list[HandledGroup] = []
        self.memberships: dict[Placement, Membership] = {}
        self.expects_unrecorded_casualties = False
        """Set while turns may have been missed, so that any card may be in the Boneyard."""
        self._recent: dict[Placement, War] = {}
        self._casualties: dict[Placement, War] = {}
        """Those of `_recent` that are casualties outside the Boneyard, and in no group."""
        self._ignored: set[Placement] = set()
        self.ignore_tracks(leftovers)

    @property
    def activity_time(self) -> float:
        """When a card was last handled."""
        return max((group.extent.last_arrival_time for group in self.groups), default=-math.inf)

    @property
    def arrival_time(self) -> float:
        """When a card was last put down outside the Boneyard."""
        times = (new.start_time for new in self._recent if not new.first.is_in_boneyard)
        return max(times, default=-math.inf)

    def has_handled_cards(self, time: float) -> bool:
        """Whether any handled or ignored card is in view."""
        is_any_visible = any(placement.last.is_visible for placement in self._ignored)
        return is_any_visible or any(group.is_in_view(time) for group in self.groups)

    def is_probably_handled(self, track: Track) -> bool:
        return (membership := self.memberships.get(track.placement)) is not None and membership.log_odds > 0

    def is_certainly_unplayed(self, track: Track, war: War) -> bool:
        """Whether `track` can be left out of a search that starts from `war`."""
        if track.placement in self._ignored:
            return True
        if track.card in war.dead and not (track.is_in_play_area and _may_be_living(war, track)):
            spreads = (group for group in self.groups if group.is_boneyard)
            return self.is_probably_handled(track) or any(group.spans(track.start_time) for group in spreads)
        if (membership := self.memberships.get(track.placement)) is None:
            return False
        return (
            membership.group.activity is not Activity.SPREADING and track.placement in membership.group.core
        )

    def is_among_casualties(self, track: Track) -> bool:
        """Whether another casualty was laid out at about the same time. Two are not played by mistake."""
        return any(
            abs(other.start_time - track.start_time) < self._parameters.max_gap_seconds
            and other.last.end_time > track.start_time
            and other.first.card is not track.card
            and other.first.card in war.dead
            and other.first.log_odds > 0
            and other.first.is_newly_placed
            and not (other.first.is_in_boneyard or (other.source and not other.source.first.is_in_boneyard))
            for other, war in self._recent.items()
        )

    def is_undecided(self, track: Track, time: float) -> bool:
        """Whether `track` may belong to a group whose departure, which is still to come, will decide that."""
        if (membership := self.memberships.get(track.placement)) is None:
            return False
        is_recent = time - membership.group.extent.last_arrival_time < self._parameters.history_seconds
        return is_recent and membership.group.is_in_view(time)

    def ignore_tracks(self, tracks: Iterable[Track]) -> None:
        """Ignore these cards until they are removed. They make no other card more likely to be handled."""
        self._ignored.update(track.placement for track in tracks)

    def end_sorting(self, time: float) -> None:
        """Record that play began at `time`, although sorted cards may still be in view."""
        for group in self.groups:
            if group.activity is Activity.SORTING:
                group.max_start_time = min(group.max_start_time, time)

    def add_tracks(self, reported: Iterable[Track], war: War) -> None:
        for track in reported:
            placement = track.placement
            if placement.source in self._ignored:
                self._ignored.add(placement)
            elif placement.first is track and placement not in self._ignored:
                self._recent[placement] = war
                is_casualty = track.card in war.dead or _is_latest_casualty(war, track)
                if not track.is_in_boneyard and (
                    is_casualty or (self.expects_unrecorded_casualties and not war.dead)
                ):
                    self._casualties[placement] = war

    def add_seeds(self, activity: Activity, tracks: Sequence[Track]) -> None:
        """Record that `tracks` are certainly handled."""
        placements = [track.placement for track in tracks]
        if group := self._find_open_group(activity, min(track.start_time for track in tracks)):
            group.core |= dict.fromkeys(placements)
        else:
            self.groups.append(group := HandledGroup(activity, placements, self._parameters))
        group.update(self._recent)

    def update(self, time: float) -> None:
        """Set `memberships` from the current state of the tracks."""
        parameters = self._parameters
        min_time = time - parameters.history_seconds
        self._recent = {old: war for old, war in self._recent.items() if old.start_time > min_time}
        for group in self.groups:
            if any(member.last.end_time > time - parameters.max_pause_seconds for member in group.members):
                group.update(self._recent)
                self._detect_sorting(group)
        self._detect_spread(time)
        del self.groups[:-MAX_GROUP_COUNT]
        self.memberships = {}
        for group in self.groups:
            for placement, log_odds in group.log_odds.items():
                other = self.memberships.get(placement)
                is_better = log_odds > (other.log_odds if other else parameters.min_log_odds)
                if is_better and group.can_include_side(placement.first.card.side):
                    self.memberships[placement] = Membership(log_odds, group)

    def _find_open_group(self, activity: Activity, time: float) -> HandledGroup | None:
        """Return the group of `activity` that was still growing at `time`."""
        for group in reversed(self.groups):
            is_growing = time - group.extent.last_arrival_time < self._parameters.max_pause_seconds
            if (
                group.activity is activity
                and is_growing
                and time <= min(group.extent.removal_time, group.gathered_time)
            ):
                return group
        return None

    def _is_laid_out(self, placement: Placement, war: War, time: float) -> bool:
        """Whether a casualty of `war` has been taken from the Boneyard, and is not on its way there."""
        track, previous = placement.first, placement.first.previous
        if not track.is_newly_placed or track.log_odds <= 0:
            return False
        # A played card may have been misclassified as a casualty in its first frames.
        is_doubtful = track.card not in war.dead or (track.is_in_play_area and not track.is_confident)
        if is_doubtful and not (_is_latest_casualty(war, track) or self.expects_unrecorded_casualties):
            return False
        if previous is None or not track.starts_soon_after(previous):
            return True
        is_handled = self.is_probably_handled(previous)
        if placement.source and (is_handled or track.is_near(previous)):
            # It has been pushed, or returned to the Boneyard.
            return False
        if is_handled or previous.is_in_boneyard or previous.placement in self._casualties:
            return True
        return _is_latest_casualty(war, track) and _has_been_put_away(placement, time, self._parameters)

    def _detect_spread(self, time: float) -> None:
        parameters, is_catching_up = self._parameters, self.expects_unrecorded_casualties
        activity = Activity.CATCHING_UP if is_catching_up else Activity.SPREADING
        self._casualties = {
            placement: war
            for placement, war in self._casualties.items()
            if placement in self._recent and not any(placement in group.core for group in self.groups)
        }
        seeds = [new for new, war in self._casualties.items() if self._is_laid_out(new, war, time)]
        for index, seed in enumerate(seeds):
            group = self._find_open_group(activity, seed.start_time)
            if group and seed.removal_time > group.extent.first_arrival_time:
                self.add_seeds(activity, [seed.first])
                continue
            covered_time = min(seed.removal_time, seed.last.end_time + parameters.occlusion_seconds)
            max_time = min(covered_time, seed.start_time + parameters.max_pause_seconds)
            together = [other for other in seeds[index:] if other.start_time <= max_time]
            if _count_cards(together) > 1 or is_catching_up:
                (group := HandledGroup(activity, together, parameters)).update(self._recent)
                if _count_cards(group.members) >= self._get_min_spread_size(self._recent[seed]):
                    self.groups.append(group)

    def _get_min_spread_size(self, war: War) -> int:
        """With no casualty in `war` to identify it, a spread must be larger than a turn."""
        count = self._parameters.spread_card_count
        if self.expects_unrecorded_casualties:
            return count + (not war.dead)
        return min(count, len(war.boneyard) + len(war.table))

    def _detect_sorting(self, group: HandledGroup) -> None:
        """A supposed spread with several living cards is the whole deck: the War may have ended unnoticed."""
        parameters = self._parameters
        living = [
            placement
            for placement, war in self._recent.items()
            if group.log_odds.get(placement, 0) >= parameters.interior_log_odds
            if placement.removal_time == math.inf and not group.can_include(war, placement.first)
        ]
        if group.activity is Activity.SPREADING and _count_cards(living) >= parameters.sorted_card_count:
            group.activity = Activity.SORTING
