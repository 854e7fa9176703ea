"""Applies the tracker's moves to a table's log, which the players can also change at any time."""

import logging
import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from attrition_tabletop.core.cards import Card
from attrition_tabletop.errors import InputError
from attrition_tabletop.war import Phase
from companion_api.common.models import Model, generate_id
from companion_api.common.ports import Executor
from companion_api.games.campaigns.events import (
    Abandon,
    Concede,
    LeaveUnseen,
    NextWar,
    Resync,
    Show,
    SwapColours,
    WarEvent,
)
from companion_api.games.campaigns.state import Setup, State
from companion_api.games.campaigns.view import View
from companion_api.hands_free import announcements
from companion_api.hands_free.models import Announcement
from companion_api.hands_free.war_ending import EndingQuestion, ask_about_ending
from companion_api.tables.table import Table
from scanner.tracking import Look, Question, TrackerOptions
from scanner.tracking.decoding.moves import CatchUp, TurnEnd, WarMove, WarStart
from scanner.tracking.diagnostics import DiagnosticLog, LoggingTracker

logger = logging.getLogger(__name__)


def _convert_to_events(move: WarMove) -> list[Model]:
    match move:
        case TurnEnd():
            return [Concede() if move is TurnEnd.CONCEDE else LeaveUnseen()]
        case CatchUp(cards):
            return [Resync(cards=list(cards))]
        case WarStart(has_swapped_colours):
            return [NextWar(), SwapColours()] if has_swapped_colours else [NextWar()]
    return [Show(card=move)]


def _create_options(state: State, last_sight_time: float = math.inf) -> TrackerOptions:
    campaign = state.campaign
    war_count = campaign.rules.war_count - len(campaign.margins()) + (state.war.outcome is not None)
    return TrackerOptions(
        war_count,
        can_swap_colours=not campaign.solo,
        is_interactive=True,
        can_catch_up=not campaign.orders.fog_of_war,
        last_sight_time=last_sight_time,
    )


def _get_question_key(question: Question | EndingQuestion | None) -> object:
    """Ignore the order of the answers: it follows the costs, and buttons must not move on the screen."""
    if isinstance(question, EndingQuestion):
        return question
    return question and (question.track, question.text, frozenset(question.answers))


class TrackerSynchronizer:
    """The tracker runs only in `executor`. `on_answer` must schedule a call of `update`."""

    def __init__(
        self,
        table: Table[Setup, Any, State, View],
        executor: Executor,
        on_answer: Callable[[], object],
        log: DiagnosticLog,
        last_sight_time: float = math.inf,
    ) -> None:
        self._table, self._executor, self._on_answer = table, executor, on_answer
        self._tracker = LoggingTracker(table.state.war, _create_options(table.state, last_sight_time), log)
        self._applied: list[tuple[WarMove, bool]] = []
        """The tracker's moves that the table has, and whether each has a log entry."""
        self._revision = table.revision
        self._question: Question | EndingQuestion | None = None
        self._answers: list[tuple[Question, str]] = []
        self._restart_state: State | None = None
        self._ending_questions: dict[int, EndingQuestion] = {}
        """The unanswered questions about Wars that are not over, by the index of the next `WarStart`."""
        self._endings: dict[int, WarEvent] = {}
        """The players' answers to them."""
        self._valid_move_count: int | None = None
        """How many of `_applied` precede an assumed ending that the players have corrected."""
        self._shows_deferred_questions = False
        self._interruption_count, self._was_awaiting_boneyard = 0, False
        self._sentences: list[str] = []
        self._turned_cards: list[Card] = []

    async def update(self, time: float, looks: Sequence[Look] = ()) -> None:
        """Decode `looks`, or only advance to `time`, and apply the result. Calls must not overlap."""
        while True:
            if self._table.revision != self._revision:
                # A change by the players has priority, and the tracker continues from it.
                self._request_restart()
                self._sentences = [announcements.compose_announcement(self._table.state)]
            await self._executor.run(self._run_tracker, time, looks)
            if self._table.revision == self._revision:
                self._apply_moves()
                return self._publish_announcement()
            logger.debug("Revision %d became stale during decoding", self._revision)
            looks = ()

    def show_deferred_questions(self) -> None:
        """Call this when the camera stops, because no later card will resolve them."""
        self._shows_deferred_questions = True
        if self._tracker.deferred_questions and self._table.revision == self._revision:
            self._show_question()

    def _run_tracker(self, time: float, looks: Sequence[Look]) -> None:
        if state := self._restart_state:
            # After a stale result, the cards that this frame confirmed still have to be entered.
            self._tracker.restart(state.war, keep_from_time=time, options=_create_options(state))
            self._restart_state = None
        while self._answers:
            self._tracker.answer(*self._answers.pop(0))
        for look in looks:
            self._tracker.see(look)
            self._turned_cards += self._tracker.turned_cards
        if not looks:
            self._tracker.advance_time(time)

    def _request_restart(self) -> None:
        self._restart_state, self._revision = self._table.state, self._table.revision
        self._applied, self._answers, self._question = [], [], None
        self._ending_questions, self._endings, self._valid_move_count = {}, {}, None
        self._table.withdraw_question()

    def _apply_moves(self) -> None:
        moves, applied = self._tracker.war_moves, tuple(move for move, _ in self._applied)
        is_correction = moves[: len(applied)] != applied or self._valid_move_count is not None
        if is_correction or (moves != applied and not self._is_awaiting_ending):
            if is_correction:
                self._sentences.append("Correction.")
            try:
                self._rewrite_log(moves)
            except InputError as error:
                self._request_restart()
                text = f"The camera saw something that cannot be: {error}."
                return self._table.ask_question(text, {"Carry on": lambda: None})
            self._revision = self._table.revision
            if self._is_awaiting_ending:
                return self._show_question()
            self._sentences.append(announcements.compose_announcement(self._table.state))
            war, tracked = self._table.state.war, self._tracker.war
            if war != tracked and not (tracked.may_challenge and war == tracked.concede()):
                return self._request_restart()
            if Abandon() in self._endings.values():
                # An abandoned War does not count, so the tracker has one more to follow.
                return self._request_restart()
        self._report_interruption(has_moved=moves != applied)
        return self._show_question()

    @property
    def _is_awaiting_ending(self) -> bool:
        """The tracker goes on meanwhile, and its moves are entered after the answer."""
        return len(self._applied) in self._ending_questions

    def _undo_all_except(self, moves: tuple[WarMove, ...]) -> None:
        """Undo the applied moves from the first that differs from `moves`."""
        while tuple(move for move, _ in self._applied) != moves[: len(self._applied)]:
            _, is_logged = self._applied.pop()
            if is_logged:
                self._table.undo()
        self._ending_questions = {
            index: question
            for index, question in self._ending_questions.items()
            if index < len(self._applied)
        }

    def _rewrite_log(self, moves: tuple[WarMove, ...]) -> None:
        self._undo_all_except(moves[: self._valid_move_count])
        self._valid_move_count = None
        for index, move in enumerate(moves[len(self._applied) :], len(self._applied)):
            events, war = _convert_to_events(move), self._table.state.war
            if isinstance(move, WarStart) and war.outcome is None:
                if index not in self._endings:
                    self._ending_questions[index] = ask_about_ending(war)
                if (ending := self._endings.get(index) or self._ending_questions[index].assumed) is None:
                    return
                events.insert(0, ending)
            # In solo play the commander concedes at once, before the table is cleared.
            is_logged = move is not TurnEnd.CONCEDE or war.phase is Phase.CHALLENGE
            if is_logged:
                self._table.apply_action(events)
            self._applied.append((move, is_logged))
            if isinstance(move, WarStart):
                state = self._table.state
                self._sentences.append(announcements.describe_war_start(state, move.has_swapped_colours))

    def _accept_ending(self, index: int, ending: WarEvent) -> None:
        self._endings[index] = ending
        if self._ending_questions.pop(index).assumed not in (None, ending):
            self._valid_move_count = index
        self._on_answer()

    def _report_interruption(self, has_moved: bool) -> None:
        tracker, state = self._tracker, self._table.state
        if tracker.interruption_count > self._interruption_count:
            self._sentences.append(announcements.describe_interruption(state))
        elif self._was_awaiting_boneyard and not (
            tracker.is_awaiting_boneyard or has_moved or state.war.outcome
        ):
            self._sentences.append(announcements.NOTHING_MISSED)
        self._interruption_count = tracker.interruption_count
        self._was_awaiting_boneyard = tracker.is_awaiting_boneyard

    def _publish_announcement(self) -> None:
        words, names = " ".join(filter(None, self._sentences)), [card.label for card in self._turned_cards]
        self._sentences, self._turned_cards = [], []
        if words or names:
            announcement = Announcement(id=generate_id(), revision=self._revision, words=words, cards=names)
            self._table.publish_notice("camera", announcement)

    def _show_question(self) -> None:
        """Show the newest question, because its cards may still be on the table."""
        deferred = self._tracker.deferred_questions if self._shows_deferred_questions else []
        ending_questions = list(self._ending_questions.values())
        tracker_questions = [] if self._is_awaiting_ending else deferred + self._tracker.questions
        questions: list[Question | EndingQuestion] = [*ending_questions, *tracker_questions]
        question = questions[-1] if questions else None
        if _get_question_key(question) == _get_question_key(self._question):
            return
        self._question = question
        if question is None:
            self._table.withdraw_question()
        elif isinstance(question, EndingQuestion):
            accept = partial(self._accept_ending, max(self._ending_questions))
            answers = {label: partial(accept, ending) for label, ending in question.endings.items()}
            self._table.ask_question(question.text, answers)
        else:
            answers = {label: partial(self._queue_answer, question, label) for label in question.answers}
            prefix = f"Turn {number}: " if (number := self._tracker.find_turn_number(question)) else ""
            self._table.ask_question(f"{prefix}{question.text} {question.instruction}", answers)

    def _queue_answer(self, question: Question, label: str) -> None:
        self._answers.append((question, label))
        self._on_answer()
