"""Infers a played card that was never detected in its turn, from a later sighting or the deck order."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from attrition_tabletop.core.cards import Card
from scanner.tracking.decoding.deck_order import measure_displacement, measure_order_error
from scanner.tracking.decoding.hypothesis import (
    STRAY_ANOMALIES,
    Anomaly,
    Step,
    get_current_turn,
    get_last_turn,
)
from scanner.tracking.decoding.moves import begin_next_clash
from scanner.tracking.parameters import DecodingParameters
from scanner.tracking.tracks.status import TrackStatus, get_statuses
from scanner.tracking.tracks.track import InferredTrack, Track, swap_suit


def _is_undetected_casualty(step: Step) -> bool:
    """Whether a living card has been put on the Boneyard, and was not on the table just before."""
    track, war = step.track, step.war_before
    if not (track.is_in_boneyard and track.is_on_top and track.is_confident and track.is_newly_placed):
        return False
    is_known = track.card in war.dead or track.card in war.table or track.card in get_last_turn(war).cards
    return not is_known and not (track.previous and track.starts_soon_after(track.previous))


def find_misread_casualty(step: Step) -> Track | None:
    """Return the track of the latest turn's casualty, if the Boneyard shows the other suit in its stead."""
    track, turn = step.track, get_current_turn(step.war_before)
    if track.placement.was_handled or not _is_undetected_casualty(step):
        return None
    for old in step.hypothesis.tracks:
        is_candidate = old.card is swap_suit(track.card) and old.card in turn.casualties
        if is_candidate and not old.latest.is_in_boneyard:
            return old if track.starts_soon_after(old.latest) and track.confidence >= old.confidence else None
    return None


def may_be_unread_reinforcement(step: Step, parameters: DecodingParameters) -> bool:
    """Whether the skipped track of `step` is a living card that a side put away just after it conceded."""
    track, others = step.track, step.hypothesis.tracks
    if step.war_before.may_challenge is not track.card.side or track.placement.was_handled or not others:
        return False
    removal_time = max(other.latest_unmoved.end_time for other in others)
    return _is_undetected_casualty(step) and track.start_time - removal_time < parameters.put_away_seconds


def is_uncounted_card(step: Step, parameters: DecodingParameters) -> bool:
    """Whether the skipped track of `step` is a clear, living card that was among the cards of a turn.

    If it was detected only after the others, no role fits it, and skipping it can cost less than an anomaly.
    """
    track, war, others = step.track, step.war_before, step.hypothesis.tracks
    if (
        step.anomaly
        or track.placement.was_handled
        or not (track.is_in_play_area and track.is_newly_placed and others)
    ):
        return False
    if track.card in war.dead or track.card in war.table or track.card in get_last_turn(war).cards:
        return False
    is_clear = track.log_odds > parameters.uncounted_log_odds and track.bare_time < math.inf
    return is_clear and set(get_statuses(others, track)) == {TrackStatus.PRESENT}


def _list_removed_tracks(steps: Sequence[Step], index: int, max_seconds: float) -> list[Track]:
    """Return the tracks of the turn that was cleared before `steps[index]`, if a card is unexplained."""
    removed = [
        step
        for step in steps[:index]
        if (step.role or step.anomaly) and not step.track.is_in_boneyard
        if 0 < steps[index].track.start_time - step.track.latest_unmoved.end_time < max_seconds
    ]
    # Otherwise the casualty may be misclassified, or be an unknown one of an earlier Battle.
    is_unexplained = any(step.anomaly in STRAY_ANOMALIES for step in (*removed, *steps[index:]))
    return [step.track for step in removed if is_unexplained]


def _is_unpaired(steps: Sequence[Step], index: int) -> bool:
    """Whether the card of `steps[index]` has left the table, and no opponent was seen with it."""
    step, track = steps[index], steps[index].track
    if track.latest_unmoved.bare_time == math.inf or not (track.is_on_top and track.is_in_play_area):
        return False
    following = next((later for later in steps[index + 1 :] if later.role), None)
    if step.role and step.hypothesis.war.turn.cards == (step.role.card,):
        return following is None or following.anomaly is Anomaly.NOT_TOGETHER
    return step.anomaly is Anomaly.UNEXPLAINED


def _find_due_opponent(step: Step) -> Card | None:
    """Return the card that the deck order puts against that of `step` in a new Clash, if it is certain."""
    card, war = step.track.card, begin_next_clash(step.war_before)
    if war is None or measure_order_error(war, card):
        return None
    living = (other for other in war.rules.armies.of(card.side.enemy) if other not in war.dead)
    return next((other for other in living if measure_displacement(war, other) == 0), None)


def infer_earlier_tracks(
    steps: Sequence[Step], is_order_kept: bool, parameters: DecodingParameters
) -> Iterator[tuple[Track, list[InferredTrack]]]:
    """Yield each track that is evidence of an undetected card, with that card's possible placements."""
    for index, step in enumerate(steps):
        if is_order_kept and _is_unpaired(steps, index) and (opponent := _find_due_opponent(step)):
            time = step.track.start_time + parameters.reaction_seconds
            yield step.track, [InferredTrack(opponent, step.track, time, parameters.costs.undetected)]
        if _is_undetected_casualty(step):
            tracks = _list_removed_tracks(steps, index, parameters.put_away_seconds)
            cost = parameters.costs.undetected
        elif step.role is None and is_uncounted_card(step, parameters):
            tracks, cost = list(step.hypothesis.tracks), parameters.costs.detected_late
        else:
            continue
        if tracks := sorted(tracks, key=lambda track: track.start_time):
            yield step.track, list(_fill_pauses(step.track.card, tracks, cost))


def _fill_pauses(card: Card, tracks: Sequence[Track], cost: float) -> Iterator[InferredTrack]:
    """A longer pause is proportionally more likely to be the one."""
    times = [*(track.start_time for track in tracks), tracks[-1].latest_unmoved.end_time]
    for track, (start, end) in zip(tracks, pairwise(times), strict=True):
        if end > start:
            pause_cost = math.log((times[-1] - times[0]) / (end - start))
            yield InferredTrack(card, track, (start + end) / 2, cost + pause_cost)
