"""The steps that the beam search no longer revisits, and the open questions about them."""

from collections.abc import Callable, Iterable, Sequence
from itertools import filterfalse

from attrition_tabletop.war import War
from scanner.tracking.decoding import revision
from scanner.tracking.decoding.consistency import ConsistencyChecker
from scanner.tracking.decoding.hypothesis import (
    Anomaly,
    Hypothesis,
    Step,
    collect_moves,
)
from scanner.tracking.decoding.moves import WarMove
from scanner.tracking.decoding.order_monitor import OrderMonitor
from scanner.tracking.decoding.order_review import OrderReview
from scanner.tracking.decoding.questions import WHICH_CARD, Question, ask_about_anomaly
from scanner.tracking.decoding.repair import Repair
from scanner.tracking.parameters import DecodingParameters
from scanner.tracking.tracks.track import Track


class CommittedHistory:
    def __init__(
        self,
        root: Hypothesis,
        parameters: DecodingParameters,
        can_revise: bool = True,
        dropped_tracks: Sequence[Track] = (),
    ) -> None:
        """`dropped_tracks` were taken for handling, and get no step. The caller may append to it."""
        self.hypothesis = self._root = root
        self._parameters, self._can_revise = parameters, can_revise
        self.moves: tuple[WarMove, ...] = ()
        self.steps: list[Step] = []
        self.questions: list[Question] = []
        self.deferred_questions: list[Question] = []
        """These are withheld until the War ends, because later cards will probably resolve them."""
        self._checker = ConsistencyChecker(parameters)
        self._review = OrderReview(self.steps, dropped_tracks, parameters)

    @property
    def order(self) -> OrderMonitor:
        return self._review.monitor

    @property
    def all_questions(self) -> list[Question]:
        return self.deferred_questions + self.questions

    @property
    def may_revise(self) -> bool:
        """Whether a later card may change a turn that has ended."""
        questions = self.all_questions
        # The last turn's casualty may still be read differently in the Boneyard.
        is_between_turns = not self.hypothesis.war.turn.cards
        has_doubt = any(map(revision.list_candidates, questions)) or bool(
            self._review.list_repairable_steps(questions)
        )
        return self._can_revise and (is_between_turns or has_doubt)

    def find_proven_answer(self, step: Step) -> tuple[Question, str] | None:
        """Return an open question that `step`, which is not yet committed, resolves, and its answer."""
        questions = self.all_questions if self._can_revise else []
        return revision.find_proven_answer(questions, step, self.order.is_order_kept)

    def take_repair(self) -> Repair | None:
        """Return the change that the deck order requires, if any, and drop the notices that it explains."""
        if not self._can_revise or (repair := self._review.find_repair(self.all_questions)) is None:
            return None
        self._drop_questions(self._is_explained)
        return repair

    def remove_question(self, question: Question) -> bool:
        """Return whether `question` was open."""
        is_open = question in self.all_questions
        self._drop_questions(lambda old: old == question)
        return is_open

    def commit_step(self, step: Step, question: Question | None = None, can_defer: bool = False) -> None:
        """`question` is the one about the role of `step`, if it has one."""
        self.hypothesis = step.hypothesis
        self.moves += step.moves
        self.steps.append(step)
        step.track.was_played |= step.role is not None
        if question is None and step.anomaly and step.anomaly is not Anomaly.LIVING_IN_SPREAD:
            question = ask_about_anomaly(step)
        if question:
            self._add_question(question, can_defer)
        self._add_findings(self._checker.check_step(step))
        self._review.add_step(step)
        if step.role:
            self.deferred_questions = list(filterfalse(self._review.refutes, self.deferred_questions))
            # An open question may be about the cause of an order error, and lead to a repair.
            self.questions = self.questions or self._review.ask_during_war(self.deferred_questions)

    def check_end(self, war: War, is_contradicted: bool = False) -> None:
        """Report the findings that were waiting for later cards.

        If `is_contradicted`, the record is known to be wrong.
        """
        self._add_findings(self._checker.check_end(war))
        is_contradicted |= len(self.questions) > 1
        self.questions += self._review.ask_after_war(self.all_questions, is_contradicted)

    def reopen(self, track: Track) -> list[Track]:
        """Remove the step of `track` and all later steps. Return their tracks."""
        tracks = [step.track for step in self.steps]
        index = tracks.index(track) if track in tracks else len(tracks)
        while index and self.steps[index - 1].hypothesis.deferred:
            index -= 1
        reopened = [other for other in dict.fromkeys(tracks[index:]) if other not in tracks[:index]]
        del self.steps[index:]
        self.hypothesis = self.steps[-1].hypothesis if self.steps else self._root
        self.moves = collect_moves(self.steps)
        self._drop_questions(lambda question: question.track in reopened)
        self._review.forget_tracks(reopened)
        self._checker = ConsistencyChecker(self._parameters)
        for step in self.steps:
            # This only rebuilds the checker's state: the findings have been reported already.
            list(self._checker.check_step(step))
        return reopened

    def _add_question(self, question: Question, can_defer: bool) -> None:
        (self.deferred_questions if can_defer and self._can_revise else self.questions).append(question)

    def _drop_questions(self, predicate: Callable[[Question], bool]) -> None:
        self.questions = list(filterfalse(predicate, self.questions))
        self.deferred_questions = list(filterfalse(predicate, self.deferred_questions))

    def _is_explained(self, question: Question) -> bool:
        """Whether `question` reports evidence of a missed card, in a turn that has been repaired."""
        return question.advice is not None and question.track in self._review.repaired_tracks

    def _add_findings(self, findings: Iterable[Question]) -> None:
        """Omit a finding if an open question, which is more specific, may be about its cause."""
        for finding in filterfalse(self._is_explained, findings):
            gaps = (abs(finding.track.start_time - old.track.start_time) for old in self.questions)
            if finding.suspect_turn_indices or all(gap > self._parameters.same_cause_seconds for gap in gaps):
                self._add_question(finding, can_defer=finding.affects_order or finding.text == WHICH_CARD)
