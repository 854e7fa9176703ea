"""Players answer a question without the screen, by showing its card to the camera again."""

import math
from collections.abc import Sequence

from attrition_tabletop.war import Phase
from scanner.tracking.decoding.hypothesis import Step, get_last_turn
from scanner.tracking.decoding.questions import WHICH_CARD, Question
from scanner.tracking.parameters import SequenceParameters
from scanner.tracking.tracks.track import Track


def _is_shown_alone(step: Step, steps: Sequence[Step], question: Question, min_seconds: float) -> bool:
    """Whether the card of `step` was presented, and not played or merely uncovered."""
    track, latest = step.track, step.track.latest
    if track.is_in_boneyard or not (track.is_confident and track.is_newly_placed):
        return False
    if latest.end_time - track.start_time < min_seconds:
        return False
    if step.role is None:
        return True
    if step.role.phase is not Phase.CLASH or steps[-1].hypothesis.war.turn.unpaired_card is not track.card:
        return False
    # The first card of a Clash may also wait for its opponent, but it stays on the table.
    return not latest.is_visible or track.size > 1.3 * question.track.size


def _match_answer(question: Question, step: Step) -> tuple[Question, str] | None:
    """The scanner's candidates may all be wrong, so any unplayed card of the same colour is accepted."""
    card, role, war = step.track.card, question.default_role, step.war_before
    for label, other in question.answers.items():
        if other and other.card is card:
            return question, label
    is_known = card in war.dead or card in war.table or card in get_last_turn(war).cards
    if question.text != WHICH_CARD or role is None or card.side is not role.card.side or is_known:
        return None
    if question.track.latest.is_visible:
        return None
    return question._replace(answers=question.answers | {card.symbol: role._replace(card=card)}), card.symbol


class ShownAnswerDetector:
    """Listens for an answer to the newest question that has alternatives."""

    def __init__(self, parameters: SequenceParameters) -> None:
        self._parameters = parameters
        self.question: Question | None = None
        self._asked_time = self._open_time = -math.inf

    def update(self, questions: Sequence[Question], time: float) -> None:
        """The shown card may make the decoder withdraw the question, so the last question is kept."""
        if question := next((new for new in reversed(questions) if new.advice is None), None):
            if self.question is None or self.question.track is not question.track:
                self._asked_time = time
            self.question, self._open_time = question, time
        elif time - self._open_time > self._parameters.max_shown_seconds:
            self.question = None

    def find_answer(self, steps: Sequence[Step]) -> tuple[Question, str, Track] | None:
        """Return the question, the label of its answer and the track that gives it."""
        parameters, question = self._parameters, self.question
        min_time, max_time = self._asked_time + parameters.reaction_seconds, self._open_time
        for step in steps:
            track = step.track
            if question and min_time <= track.start_time <= max_time + parameters.reaction_seconds:
                is_shown = _is_shown_alone(step, steps, question, parameters.shown_seconds)
                if is_shown and (answer := _match_answer(question, step)):
                    self.question = None
                    return *answer, track
        return None
