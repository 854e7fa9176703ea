"""Delays questions, because the next card resolves most ambiguities and a question interrupts the game."""

import math
from collections.abc import Container, Iterator, Sequence

from attrition_tabletop.war import War
from scanner.tracking.decoding.handling import HandlingDetector
from scanner.tracking.decoding.hypothesis import Anomaly, Role, Step, count_played
from scanner.tracking.decoding.questions import WHICH_CARD, Question, ask_about_anomaly, ask_whether_over
from scanner.tracking.decoding.revision import can_defer_identity
from scanner.tracking.parameters import DecodingParameters
from scanner.tracking.tracks.pipeline import TrackPipeline
from scanner.tracking.tracks.track import Track

# These wait longer, because the card may be the first of several that are being handled.
_SLOW_ANOMALIES = Anomaly.UNEXPLAINED, Anomaly.DEAD_CARD
# These wait until their step is committed. Confidence often rises when the card is moved, and a question
# about a living card among the casualties concerns an earlier step.
_DEFERRED_ANOMALIES = Anomaly.LOW_CONFIDENCE, Anomaly.LIVING_IN_SPREAD


def check_stalled_war(war: War, steps: Sequence[Step], answered: Container[Track]) -> Iterator[Question]:
    """Play has stopped. Ask whether the War is over, if one missed card would have ended it."""
    played = [step for step in steps if step.role]
    may_be_over = min(war.decks) <= 1 + war.rules.layer_size * bool(war.turn.cards)
    if war.outcome is None and may_be_over and played and played[-1].track not in answered:
        yield ask_whether_over(played[-1], war)


class QuestionScheduler:
    """Decides when to ask about an uncommitted step."""

    def __init__(
        self,
        parameters: DecodingParameters,
        pipeline: TrackPipeline,
        handling: HandlingDetector,
        can_defer: bool,
    ) -> None:
        self._parameters, self._pipeline, self._handling = parameters, pipeline, handling
        self._can_defer = can_defer
        self._anomaly_times: dict[Track, float] = {}
        self.asked_tracks: set[Track] = set()

    def find_deferred_identities(self, steps: list[Step]) -> dict[Track, Role | None]:
        """A card is asked about while it is on the table. Afterwards later cards are the better evidence."""
        return {
            step.track: step.role
            for index, step in enumerate(steps)
            if self._can_defer and step.anomaly and step.track not in self.asked_tracks
            if step.track.placement.removal_time < math.inf and can_defer_identity(steps[index:])
        }

    def can_defer(self, ambiguity: Question) -> bool:
        """Whether `ambiguity` can wait for the deck order, for as long as the players do not wait for it."""
        return self._can_defer and ambiguity.affects_order and ambiguity.track not in self.asked_tracks

    def is_due(self, ambiguity: Question, later_steps: list[Step]) -> bool:
        """`later_steps` start with that of `ambiguity`."""
        parameters, track, idle_seconds = self._parameters, ambiguity.track, self._pipeline.idle_seconds
        if ambiguity.text != WHICH_CARD:
            has_played_on = count_played(later_steps) >= parameters.question_card_count
            is_waiting = idle_seconds > parameters.question_seconds
            return is_waiting or (has_played_on and not self.can_defer(ambiguity))
        if self._can_defer and track not in self.asked_tracks and can_defer_identity(later_steps):
            return idle_seconds > parameters.identity_question_seconds
        # Later cards cannot identify this one, so ask while it is visible. A moved card may be reread.
        timeout = parameters.identity_question_seconds if track.is_visible else parameters.question_seconds
        return self._pipeline.time - track.start_time > timeout

    def can_ask(self, question: Question, open_questions: Sequence[Question]) -> bool:
        """A question waits while cards are arriving, or a group of them is in view: they may be handled."""
        track, time = question.track, self._pipeline.time
        if self._handling.is_undecided(track, time):
            return False
        is_debounced = time - self._handling.arrival_time >= self._parameters.question_debounce_seconds
        return (
            is_debounced or question.text == WHICH_CARD or any(old.track is track for old in open_questions)
        )

    def collect_due_anomalies(self, steps: Sequence[Step]) -> Iterator[Question]:
        """Yield a question for each anomaly that has stayed in the best hypothesis beyond its timeout."""
        time = self._pipeline.time
        anomalous = {step.track: step for step in steps if step.anomaly not in (None, *_DEFERRED_ANOMALIES)}
        self._anomaly_times = {track: self._anomaly_times.get(track, time) for track in anomalous}
        for track, step in anomalous.items():
            timeout = self._parameters.anomaly_seconds * (2 if step.anomaly in _SLOW_ANOMALIES else 1)
            if time - self._anomaly_times[track] >= timeout:
                yield ask_about_anomaly(step)
