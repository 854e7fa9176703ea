"""Stage 3 for one War: tracks to moves and questions."""

import logging
import math
from collections.abc import Collection, Iterable, Sequence
from itertools import takewhile

from attrition_tabletop.core.turn import Turn
from attrition_tabletop.war import Phase, War
from scanner.tracking.decoding.beam_search import BeamSearch
from scanner.tracking.decoding.colour_swap import measure_clash_direction
from scanner.tracking.decoding.commit_policy import count_committable_steps
from scanner.tracking.decoding.false_starts import Exclusion
from scanner.tracking.decoding.handled_group import Activity
from scanner.tracking.decoding.handling import HandlingDetector, find_counted_cards
from scanner.tracking.decoding.history import CommittedHistory
from scanner.tracking.decoding.hypothesis import Anomaly, Hypothesis, Step, collect_moves, count_played
from scanner.tracking.decoding.missed_cards import infer_earlier_tracks
from scanner.tracking.decoding.moves import TURN_END_BY_PHASE, WarMove, end_open_turn, end_turn
from scanner.tracking.decoding.opening import OpeningGate
from scanner.tracking.decoding.question_scheduler import QuestionScheduler, check_stalled_war
from scanner.tracking.decoding.questions import (
    Question,
    ask_about_anomaly,
    convert_to_notice,
    find_first_ambiguity,
)
from scanner.tracking.decoding.revision import drop_relabelled
from scanner.tracking.decoding.turn_end import is_final_battle, is_table_cleared
from scanner.tracking.parameters import DecodingParameters
from scanner.tracking.tracks.pipeline import TrackPipeline
from scanner.tracking.tracks.track import Track

logger = logging.getLogger(__name__)


def _sort_tracks(tracks: Iterable[Track]) -> list[Track]:
    return sorted(tracks, key=lambda track: (track.start_time, track.position.real))


def _replaces(new: Track, old: Track) -> bool:
    """Whether `old` was only a glimpse of the card of `new` on its way to the table."""
    if not old.is_tentative or new.card is not old.card or new.is_in_boneyard:
        return False
    return old.needs_confirmation or new.start_time - old.end_time < new.parameters.replay_seconds


class WarDecoder:
    """Moves are usually only appended, but later cards can cause earlier ones to be replaced."""

    def __init__(
        self,
        war: War,
        pipeline: TrackPipeline,
        parameters: DecodingParameters,
        handling: HandlingDetector,
        can_revise: bool,
    ) -> None:
        """If `can_revise`, a later card may resolve a question about a committed turn."""
        self._pipeline, self._parameters, self.handling = pipeline, parameters, handling
        self.can_revise = can_revise
        self._search = BeamSearch(parameters, handling)
        self._scheduler = QuestionScheduler(parameters, pipeline, handling, can_defer=can_revise)
        self._dropped_tracks: list[Track] = []
        self.opening = OpeningGate(parameters.handling, is_established=bool(war.history or war.turn.cards))
        self.uncommitted: list[Track] = []
        self._late_tracks: set[Track] = set()
        self.is_ambiguous = False
        self.holds_commits = self.is_closed = self._has_successor = False
        self.start_time, self._decode_time = pipeline.time, -math.inf
        self._activity_time = handling.activity_time
        self.set_initial_war(war)

    def set_initial_war(self, war: War) -> None:
        """Discard the committed steps. The uncommitted tracks are kept."""
        self.initial_war = self.war = war
        self.war_moves: tuple[WarMove, ...] = ()
        self.questions: list[Question] = []
        tracks = filter(None, map(self._pipeline.manager.latest_by_card.get, war.table))
        cutoff = self._pipeline.time - self._parameters.idle_seconds
        root = Hypothesis(war, tuple(old for old in tracks if old.is_visible or old.end_time > cutoff))
        self.history = CommittedHistory(root, self._parameters, self.can_revise, self._dropped_tracks)
        self.best_steps: list[Step] = []
        """The uncommitted steps of the best hypothesis."""
        self._unambiguous_count = 0

    def inherit_questions(self, previous: WarDecoder) -> None:
        """Ask the deferred questions of `previous` now, if their turns are still in the record."""
        turns = {index: turn for index, turn in enumerate(self.initial_war.history) if isinstance(turn, Turn)}
        for question in previous.list_deferred_questions():
            step = previous.find_step(question.track)
            if step is None or (turn := turns.get(step.turn_index)) is None:
                continue
            if step.role is None or step.role.card in (*turn.cards, *turn.hidden):
                self.history.questions.append(convert_to_notice(question, self.initial_war, step.turn_index))
        self.questions = list(self.history.questions)

    def list_deferred_questions(self) -> list[Question]:
        deferred = self._scheduler.find_deferred_identities(self.best_steps)
        uncommitted = [ask_about_anomaly(step) for step in self.best_steps if step.track in deferred]
        return self.history.deferred_questions + uncommitted

    def find_step(self, track: Track) -> Step | None:
        return next((step for step in (*self.history.steps, *self.best_steps) if step.track is track), None)

    @property
    def is_over(self) -> bool:
        """Whether the War has ended, and no track has changed for `war_over_seconds`."""
        return (
            self.war.phase is Phase.OVER and self._pipeline.idle_seconds > self._parameters.war_over_seconds
        )

    @property
    def best_hypothesis(self) -> Hypothesis:
        return self._get_hypothesis(self.best_steps)

    @property
    def open_clash(self) -> Sequence[Track]:
        war, tracks, *_ = self.best_hypothesis
        return tracks if war.turn.cards and war.phase in (Phase.CLASH, Phase.CHALLENGE) else ()

    def add_tracks(self, reported: Sequence[Track]) -> None:
        """Take the tracks of the latest look, if there are any, and decode if the result can have changed."""
        if self.is_closed:
            return
        if reported:
            kept = [old for old in self.uncommitted if not any(_replaces(new, old) for new in reported)]
            self.uncommitted = _sort_tracks([*kept, *reported])
            self.handling.add_tracks(reported, self.best_hypothesis.war)
        dead = self.history.hypothesis.war.dead
        has_new_evidence = any(
            not (track.is_in_boneyard and dead.issuperset(track.probabilities)) for track in reported
        )
        if has_new_evidence or self._pipeline.manager.improvement_time == self._pipeline.time:
            self.decode_tracks()
        else:
            self.apply_timeouts()

    def drop_tracks(self, tracks: Collection[Track]) -> None:
        self.uncommitted = [track for track in self.uncommitted if track not in tracks]
        self._dropped_tracks += tracks

    def apply_timeouts(self) -> None:
        if self.is_closed:
            return
        parameters, time, change_time = (
            self._parameters,
            self._pipeline.time,
            self._pipeline.manager.change_time,
        )
        interval = (
            parameters.decode_interval_seconds if self._is_uncertain else parameters.check_interval_seconds
        )
        has_just_stalled = self._decode_time <= change_time + parameters.stalled_seconds < time
        if has_just_stalled or (self.is_ambiguous and time - change_time < interval):
            self.decode_tracks()
        elif self._decode_time < change_time + parameters.idle_seconds:
            if time - self._decode_time >= interval or self.opening.is_due(time):
                self.decode_tracks()
            else:
                self._publish_moves(time)

    def answer(self, question: Question, label: str) -> None:
        self.opening.establish()
        if self.is_closed and question.answers[label] == question.default_role:
            self._search.answers[question.track] = question.default_role
            self.history.remove_question(question)
            self.questions = [old for old in self.questions if old != question]
            return
        self.is_closed = False
        self._apply_answer(question, label)
        self.decode_tracks()

    def _apply_answer(self, question: Question, label: str) -> None:
        self._search.answers[question.track] = role = question.answers[label]
        if not (role == question.default_role and self.history.remove_question(question)):
            self.uncommitted = _sort_tracks(self.history.reopen(question.track) + self.uncommitted)

    def accept_shown_answer(self, question: Question, label: str, shown: Track) -> None:
        """`shown` is the card of `question`, presented again. It is not played a second time."""
        chain = list(shown.iterate_chain())
        self.drop_tracks(chain)
        if question.track not in (*self.uncommitted, *(step.track for step in self.history.steps)):
            # It was tentative, and `shown` has replaced it.
            self.uncommitted.append(question.track)
        self.handling.ignore_tracks(chain)
        self.answer(question, label)

    def finish(self, has_successor: bool = False) -> None:
        """Commit every step. Unresolved questions stay in `questions`."""
        self.holds_commits, self._has_successor = False, has_successor
        self.decode_tracks(is_final=True)
        while self.is_ambiguous:
            self.decode_tracks(is_final=True)

    def close(self) -> None:
        """Finish a War that is over, and ignore later tracks: its cards are about to be used again."""
        if self.is_closed:
            return
        after_last_card = takewhile(lambda step: step.role is None, reversed(self.best_steps))
        self.drop_tracks([step.track for step in after_last_card if step.anomaly is Anomaly.DEAD_CARD])
        self.finish()
        self.is_closed = self.war.phase is Phase.OVER

    def decode_tracks(self, is_final: bool = False) -> None:
        if self.is_closed:
            return None
        self._decode_time = time = self._pipeline.time
        steps, alternatives = self._search_play(is_final)
        answers, idle_seconds = self._search.answers, self._pipeline.idle_seconds
        deferred = self._scheduler.find_deferred_identities(steps)
        ambiguity = find_first_ambiguity(steps, drop_relabelled(alternatives, deferred), answers)
        self.is_ambiguous = ambiguity is not None
        unambiguous_count = [step.track for step in steps].index(ambiguity.track) if ambiguity else len(steps)

        due = list(self._scheduler.collect_due_anomalies(self.opening.select_reportable(steps)))
        if ambiguity and self._scheduler.is_due(ambiguity, steps[unambiguous_count:]):
            due.append(ambiguity)
        has_ended = is_final or (self.is_over and not ambiguity)
        count = len(steps) if has_ended else self._count_committable_steps(steps)
        if ambiguity and self._has_final_turn(steps[unambiguous_count:]):
            # No later card will resolve it, and the next War must be followed.
            count = len(steps)
        count = min(count, unambiguous_count + 1)
        while count and steps[count - 1].hypothesis.deferred:
            count += 1
        for step in steps[:count]:
            if self._revise_history(step):
                return self.decode_tracks(is_final)
            if ambiguity and ambiguity.track is step.track:
                self._commit_step(step, ambiguity, self._scheduler.can_defer(ambiguity))
            else:
                self._commit_step(step, None, step.track in deferred)
            is_confused = step.anomaly is Anomaly.WRONG_SUIT
            if is_confused and self._pipeline.report_suit_confusion(step.track.card.side, self.uncommitted):
                return self.decode_tracks(is_final)
        # A casualty that is played again is not asked about, if it answers an earlier question.
        revived = (step for step in steps[count:] if step.anomaly in (Anomaly.DEAD_CARD, Anomaly.WRONG_SUIT))
        if any(map(self._can_ask, due)) and any(map(self._revise_history, revived)):
            return self.decode_tracks(is_final)
        if count and self._repair_history():
            return self.decode_tracks(is_final)
        self.best_steps, self._unambiguous_count = steps[count:], max(0, unambiguous_count - count)
        self._publish_moves(time + self._parameters.idle_seconds * is_final)
        if has_ended and not ambiguity:
            self.history.check_end(self.war, is_contradicted=self._has_successor and self.war.outcome is None)
        committed = self.history.all_questions if has_ended else self.history.questions
        self.questions = committed + [new for new in due if self._can_ask(new)]
        self._scheduler.asked_tracks.update(question.track for question in self.questions)
        if is_final or (idle_seconds > self._parameters.stalled_seconds and not self.questions):
            self.questions += check_stalled_war(self.war, steps, answers)
        return None

    def _repair_history(self) -> bool:
        """Return whether committed steps have been reopened, to add or remove a card."""
        if (repair := self.history.take_repair()) is None:
            return False
        logger.debug("The deck order requires %r", repair)
        first_track, track, role, adds_turn = repair
        self.uncommitted = _sort_tracks(
            dict.fromkeys([*self.history.reopen(first_track), track, *self.uncommitted])
        )
        if adds_turn:
            self._search.postpone_answers(self.uncommitted)
        self._search.answers[track] = role
        return True

    def _insert_earlier_tracks(self, steps: list[Step]) -> bool:
        """Return whether tracks have been added for a card that was detected too late to have a role."""
        for late, tracks in infer_earlier_tracks(steps, self.history.order.is_order_kept, self._parameters):
            if late not in self._late_tracks:
                self._late_tracks.add(late)
                self.uncommitted = _sort_tracks([*self.uncommitted, *tracks])
                return True
        return False

    def _revise_history(self, step: Step) -> bool:
        """Apply the answer that `step` proves, if any. Return whether that has reopened committed steps."""
        if (proof := self.history.find_proven_answer(step)) is None:
            return False
        question, label = proof
        logger.debug("%r resolves the question about %r as %s", step.track, question.track, label)
        self._apply_answer(question, label)
        return question.answers[label] != question.default_role

    @property
    def _is_uncertain(self) -> bool:
        has_anomaly = any(step.anomaly for step in self.best_steps)
        return self.is_ambiguous or has_anomaly or not self.opening.is_established

    def _has_final_turn(self, steps: list[Step]) -> bool:
        """Whether `steps` go on to a later turn that has been cleared and that ends the War."""
        leaf, turn_indices = steps[-1].hypothesis, {step.role.turn_index for step in steps if step.role}
        war = end_open_turn(leaf.war)
        if len(turn_indices) < 2 or war.phase is not Phase.OVER:
            return False
        return is_table_cleared(leaf, self._pipeline.time, self.start_time, self._parameters)

    def _can_ask(self, question: Question) -> bool:
        is_open = question.track in self.uncommitted and self.opening.is_open
        return is_open and self._scheduler.can_ask(question, self.questions)

    def _search_play(self, is_final: bool) -> tuple[list[Step], list[list[Step]]]:
        """Search, and remove handled cards until the best hypothesis shows no more.

        Return its steps, and those of the hypotheses of similar cost.
        """
        root, time, handling = self.history.hypothesis, self._pipeline.time, self.handling
        self._search.expander.is_order_kept = self.history.order.is_order_kept
        while True:
            self._drop_handled()
            best, *others = self._search.find_close_hypotheses(root, self.uncommitted, time)
            steps = best.list_steps(root)
            unhandled = [step for step in steps if step.role or not handling.is_probably_handled(step.track)]
            if self.opening.is_established:
                if self._insert_earlier_tracks(unhandled):
                    continue
                exclusion = Exclusion(
                    find_counted_cards(unhandled, self._parameters.handling), Activity.COUNTING
                )
            else:
                exclusion = self.opening.update(unhandled, time, handling, is_final)
            if not exclusion.tracks:
                max_cost = best.cost + self._parameters.ambiguity_cost
                return steps, [other.list_steps(root) for other in others if other.cost < max_cost]
            logger.debug("Ignored, as no part of a turn: %r, %s", *exclusion)
            self.drop_tracks(exclusion.tracks)
            if exclusion.activity:
                handling.add_seeds(exclusion.activity, exclusion.tracks)

    def _drop_handled(self) -> None:
        handling, war = self.handling, self.history.hypothesis.war
        handling.update(self._pipeline.time)
        if handled := [track for track in self.uncommitted if handling.is_certainly_unplayed(track, war)]:
            logger.debug("Handled, not played: %r", handled)
            self.drop_tracks(handled)
        if handling.activity_time > self._activity_time:
            self._activity_time = handling.activity_time
            self.opening.follows_handling |= not handling.groups[-1].is_boneyard
            self._pipeline.forget_unread_objects(self.uncommitted)

    def _count_committable_steps(self, steps: list[Step]) -> int:
        """The alternatives need a full search, which is repeated only when another card has been played."""
        if self.holds_commits or not self.opening.is_established:
            return 0
        time, alternatives = self._pipeline.time, None
        if count_played(steps) > max(self._parameters.commit_card_count, count_played(self.best_steps)):
            root = self.history.hypothesis
            leaves = self._search.find_hypotheses(root, self.uncommitted, time)
            alternatives = [leaf.list_steps(root) for leaf in leaves]
        return count_committable_steps(steps, alternatives, time, self._parameters)

    def _commit_step(self, step: Step, question: Question | None, can_defer: bool) -> None:
        track, role, layout = step.track, step.role, self._pipeline.layout
        logger.debug("Committing %r as %s, anomaly %s", track, role, step.anomaly)
        track.placement.was_handled = self.handling.is_probably_handled(track)
        self.history.commit_step(step, question, can_defer)
        if track in self.uncommitted:
            self.uncommitted.remove(track)
            if direction := measure_clash_direction(step):
                layout.clash_directions.append(direction)
            if role and role.phase is not Phase.CASUALTIES:
                layout.add_played(track, role.card.side if role.phase is Phase.CLASH else None)
            elif not role and track.card in self.war.dead and not track.placement.was_handled:
                layout.add_dead(track)

    def _get_hypothesis(self, steps: list[Step]) -> Hypothesis:
        return steps[-1].hypothesis if steps else self.history.hypothesis

    def _publish_moves(self, time: float) -> None:
        """Set `war` and `war_moves` to the unambiguous steps, and end the turn if the table is cleared."""
        if not self.opening.is_open:
            self.war, self.war_moves = self.initial_war, ()
            return
        parameters, steps = self._parameters, self.best_steps[: self._unambiguous_count]
        hypothesis = self._get_hypothesis(steps)
        war, moves = hypothesis.war, self.history.moves + collect_moves(steps)
        best_moves = self.history.moves + collect_moves(self.best_steps)
        is_idle = time - self._pipeline.manager.change_time >= parameters.final_casualties_seconds
        if war.phase in TURN_END_BY_PHASE and (
            is_table_cleared(hypothesis, time, self.start_time, parameters)
            or (is_idle and is_final_battle(hypothesis))
        ):
            turn_end = TURN_END_BY_PHASE[war.phase]
            if best_moves[len(moves) : len(moves) + 1] in ((), (turn_end,)):
                war, moves = end_turn(war), (*moves, turn_end)
        # A new ambiguity retracts no published move for as long as the best hypothesis contains that move.
        is_retraction = len(moves) < (count := len(self.war_moves)) and best_moves[:count] == self.war_moves
        if not (self.is_ambiguous and is_retraction):
            self.war, self.war_moves = war, moves
