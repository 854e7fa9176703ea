"""Checks the committed steps for evidence of a card that was never detected, or always misclassified."""

from collections.abc import Iterator

from attrition_tabletop.core.cards import Card
from attrition_tabletop.war import Phase, War
from scanner.tracking.decoding import questions
from scanner.tracking.decoding.hypothesis import Anomaly, Step, get_last_turn
from scanner.tracking.decoding.missed_cards import (
    find_misread_casualty,
    is_uncounted_card,
    may_be_unread_reinforcement,
)
from scanner.tracking.decoding.questions import Question
from scanner.tracking.parameters import DecodingParameters
from scanner.tracking.tracks.status import TrackStatus, get_statuses
from scanner.tracking.tracks.track import Track


def _was_present_first(reinforcement: Track, tracks: tuple[Track, ...]) -> bool:
    others = [track for track in tracks if track is not reinforcement]
    if reinforcement.has_both_ends and any(map(reinforcement.is_near, others)):
        # It lies on that card, which was what covered its position.
        return False
    allies = (track for track in others if track.card.side is reinforcement.card.side)
    time, margin = reinforcement.covered_time, reinforcement.parameters.hand_seconds
    return any(time < track.start_time - margin for track in allies)


def _was_turned_unseen(casualty: Step) -> bool:
    """Whether only this hidden casualty was first seen in the Boneyard, after the Battle had been removed."""
    track, others = casualty.track, casualty.hypothesis.tracks[:-1]
    if not (track.is_in_boneyard and casualty.war_before.turn.hidden) or others[-1].is_in_boneyard:
        return False
    return all(other.latest_unmoved.end_time < track.start_time for other in others)


def _is_on_unread_object(step: Step) -> bool:
    """Whether the skipped track of `step` is a weak detection of the loser's colour on an unknown object."""
    track, war = step.track, step.war_before
    if war.phase is not Phase.CHALLENGE or track.card.side is war.turn.winner or track.card in war.table:
        return False
    is_clash_present = set(get_statuses(step.hypothesis.tracks, track)) == {TrackStatus.PRESENT}
    return is_clash_present and not track.is_confident and track.is_newly_placed and track.was_on_object


class ConsistencyChecker:
    def __init__(self, parameters: DecodingParameters) -> None:
        self._parameters = parameters
        self._reported_cards: set[Card] = set()
        self._last_plays: dict[Card, Step] = {}
        self._last_step: Step | None = None
        self._has_reported_neighbour = self._has_skipped_object = False

    def check_step(self, step: Step) -> Iterator[Question]:
        if step.anomaly is Anomaly.LIVING_IN_SPREAD and step.track.card not in self._reported_cards:
            self._reported_cards.add(step.track.card)
            yield questions.ask_about_living_casualty(self._last_plays.get(step.track.card, step))
        if step.role is None:
            if is_uncounted_card(step, self._parameters):
                yield questions.ask_about_uncounted_card(step)
            elif (misread := find_misread_casualty(step)) and (play := self._last_plays.get(misread.card)):
                yield questions.ask_about_suit(play)
            elif may_be_unread_reinforcement(step, self._parameters):
                yield questions.ask_about_uncounted_casualty(step)
            self._has_skipped_object |= _is_on_unread_object(step)
            return
        track, card, war = step.track, step.role.card, step.war_at_play
        self._last_plays[card] = step
        if war is not step.war_before:
            yield from self._check_turn_end(war)
        self._has_skipped_object = False
        follows_object = track.follows_unread_object and track.duration > track.parameters.brief_seconds
        if war.phase is Phase.CLASH and war.turn.cards and follows_object:
            yield questions.ask_about_unread_object(step, f"in {track.card.side.label}'s place before")
        if war.phase is Phase.CHALLENGE and _was_present_first(track, step.hypothesis.tracks):
            yield questions.ask_about_reinforcement_order(step)
        # This is reported once: a repeated object is probably a deck that its owner puts down.
        if track.has_unread_neighbour and not self._has_reported_neighbour:
            self._has_reported_neighbour = True
            yield questions.ask_about_unread_object(step, "next to")
        if war.phase is Phase.CASUALTIES and _was_turned_unseen(step):
            yield questions.ask_about_casualty_role(step)
        self._last_step = step

    def check_end(self, war: War) -> Iterator[Question]:
        """Report the findings that were waiting for later cards."""
        if self._last_step and war.history != self._last_step.hypothesis.war.history:
            yield from self._check_turn_end(war)
        self._last_step = None

    def _check_turn_end(self, war: War) -> Iterator[Question]:
        """Check the last turn of `war`, which has ended with a Concede or with unknown casualties."""
        if self._last_step is None:
            return
        if self._has_skipped_object:
            yield questions.ask_about_unread_object(self._last_step, "next to")._replace(affects_order=True)
        # Players show either all of a Battle's hidden casualties or none.
        if any((turn := get_last_turn(war)).hidden) and not all(turn.hidden):
            yield questions.ask_about_missed_casualty(self._last_step, turn)
