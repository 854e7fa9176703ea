"""Connects the tracks stage and the decoding stage, across Wars and interruptions."""

import logging
import math
from collections import deque
from typing import NamedTuple

from attrition_tabletop import reports
from attrition_tabletop.core.cards import DECK, Card
from attrition_tabletop.war import Phase, War
from scanner.tracking.decoding.catch_up import Interruption
from scanner.tracking.decoding.handling import HandlingDetector
from scanner.tracking.decoding.hypothesis import get_last_turn
from scanner.tracking.decoding.moves import CatchUp, TurnEnd, WarMove, WarStart, format_move
from scanner.tracking.decoding.questions import Question
from scanner.tracking.decoding.shown_answers import ShownAnswerDetector
from scanner.tracking.decoding.succession import Successor, has_sorted_boneyard
from scanner.tracking.decoding.turn_end import may_be_late_casualty
from scanner.tracking.decoding.war_decoder import WarDecoder
from scanner.tracking.frames.look import Look
from scanner.tracking.parameters import DEFAULT_PARAMETERS, TrackerParameters
from scanner.tracking.tracks.pipeline import TrackPipeline
from scanner.tracking.tracks.track import Track

logger = logging.getLogger(__name__)
_NEW_WAR = War()


class TrackerOptions(NamedTuple):
    war_count: int | None = 1
    """The number of Wars to follow, the first included; None for no limit."""
    can_swap_colours: bool = True
    is_interactive: bool = False
    """Whether the players hear the questions, so that a card shown after one may be its answer."""
    can_catch_up: bool = True
    """False if the Boneyard stays face down."""
    last_sight_time: float = math.inf
    """When an earlier tracker last saw the table, on the clock of the looks."""
    can_revise: bool = True
    """Whether a later card may resolve a question about a committed turn."""


class WarRecord(NamedTuple):
    """A War that another has followed."""

    war: War
    questions: list[Question]
    is_followed_by_swap: bool


_DEFAULT_OPTIONS = TrackerOptions()


class Tracker:
    """Follows one War or several. After each `see`, read `war`, `questions`, and `war_moves` or `moves`.

    Moves are usually only appended, but later cards can cause earlier ones to be replaced.
    """

    def __init__(
        self,
        war: War = _NEW_WAR,
        parameters: TrackerParameters = DEFAULT_PARAMETERS,
        options: TrackerOptions = _DEFAULT_OPTIONS,
    ) -> None:
        self._parameters = parameters.decoding
        self.options = options
        self._pipeline = TrackPipeline(parameters.tracks)
        self._tracks_after_end: deque[Track] = deque(maxlen=len(DECK))
        self._sight_time = options.last_sight_time
        self.turned_cards: list[Card] = []
        """The cards that the latest look shows for the first time, whether they are played or not."""
        self.interruption_count = 0
        """How often the camera could not see for long enough to miss a turn of a War in progress."""
        self._successor: Successor | None
        self._interruption: Interruption | None
        self._start_decoding(war, HandlingDetector(self._parameters.handling))

    def restart(
        self, war: War, keep_from_time: float = math.inf, options: TrackerOptions | None = None
    ) -> None:
        """Continue from a War that the players changed. Drop the tracks reported before `keep_from_time`."""
        self.options = options or self.options
        old, interruption = self._latest_decoder, self._interruption
        kept = [track for track in old.uncommitted if track.report_time >= keep_from_time]
        handling = old.handling
        if not (war.history or war.turn.cards):
            leftovers = (
                track for track in self._pipeline.manager.active if track.report_time < keep_from_time
            )
            handling.ignore_tracks(leftovers)
        self._start_decoding(war, handling)
        self._interruption, self._decoder.uncommitted = interruption, kept
        self._decoder.inherit_questions(old)
        if kept:
            self._decoder.decode_tracks()

    @property
    def war(self) -> War:
        """The latest War that has begun."""
        return self._latest_decoder.war

    @property
    def earlier_wars(self) -> list[War]:
        """The Wars before `war`."""
        wars = [record.war for record in self.earlier_records]
        return [*wars, self._decoder.war] if self._visible_successor else wars

    @property
    def war_moves(self) -> tuple[WarMove, ...]:
        moves = self._earlier_moves + self._decoder.war_moves
        if successor := self._visible_successor:
            return (*moves, WarStart(successor.has_swapped_colours), *successor.decoder.war_moves)
        return moves

    @property
    def moves(self) -> tuple[str, ...]:
        """`war_moves` as text. Within one War, each is in the form that `notation.play` takes."""
        return tuple(map(format_move, self.war_moves))

    @property
    def questions(self) -> list[Question]:
        successor = self._successor
        if successor and successor.is_visible:
            return self._decoder.questions + successor.decoder.questions
        if successor and not successor.follows_end and successor.list_revived_turns():
            return list(self._decoder.history.questions)
        return self._decoder.questions

    @property
    def deferred_questions(self) -> list[Question]:
        """The questions that are withheld from `questions`, because later cards may resolve them."""
        return self._latest_decoder.list_deferred_questions()

    @property
    def committed_war(self) -> War:
        """The part of the War after `earlier_records` that no later card will change, unless `may_revise`."""
        return self._decoder.history.hypothesis.war

    @property
    def may_revise(self) -> bool:
        """Whether a later card may still change `committed_war`."""
        return self._decoder.history.may_revise

    @property
    def committed_questions(self) -> list[Question]:
        """The questions about `committed_war`."""
        return self._earlier_questions + self._decoder.history.all_questions

    @property
    def is_over(self) -> bool:
        """Whether the last War to follow has ended, and no track has changed for `war_over_seconds`."""
        return self._decoder.is_over and not self._expects_next_war

    @property
    def is_awaiting_boneyard(self) -> bool:
        """Whether turns may have been played during an interruption, and the Boneyard has not been read."""
        return self._interruption is not None and not self._interruption.is_caught_up

    @property
    def cards_after_end(self) -> list[Card]:
        """The living cards that were put down after the last War to follow ended."""
        tracks = (track for track in self._tracks_after_end if not track.is_in_boneyard)
        cards = (track.card for track in tracks if track.log_odds > self._parameters.costs.reportable)
        old_cards = {*self.war.dead, *get_last_turn(self.war).cards}
        return [card for card in dict.fromkeys(cards) if card not in old_cards]

    def find_turn_number(self, question: Question) -> int | None:
        """Return the number of the turn that `question` is about, unless that is the latest turn."""
        decoder = self._find_decoder(question)
        if (step := decoder.find_step(question.track)) is None:
            return None
        number = len(step.war_at_play.turns) + 1
        return number if number < len(decoder.war.turns) + bool(decoder.war.turn.cards) else None

    def see(self, look: Look) -> None:
        self.turned_cards = []
        if look.is_blind:
            return self._advance_time(look.time)
        self._pipeline.advance_time(look.time)
        if look.time - self._sight_time > self._parameters.sequence.interruption_seconds:
            self._begin_catching_up()
        self._sight_time = self._pipeline.time
        reported = self._pipeline.update(look, self._latest_decoder.open_clash)
        self.turned_cards = self._pipeline.take_turned_cards()
        if self._decoder.war.phase is not Phase.OVER:
            self._tracks_after_end.clear()
        elif not self._expects_next_war:
            self._tracks_after_end.extend(reported)
        if self._successor:
            self._successor.add_tracks(reported)
        if any(map(self._is_after_end, reported)):
            self._decoder.close()
        self._decoder.add_tracks(reported)
        return self._update_sequence()

    def advance_time(self, time: float) -> None:
        """Apply the timeouts when there is no new observation. `LoggingTracker` logs each call."""
        self._advance_time(time)

    def answer(self, question: Question, label: str) -> None:
        """Resolve `question` with one of its `answers`, and decode the later tracks again."""
        self._find_decoder(question).answer(question, label)
        self._update_sequence()

    def finish(self) -> None:
        """Commit every step at the end of the video. Unresolved questions stay in `questions`."""
        if self._interruption:
            self._pipeline.advance_time(
                self._pipeline.time + self._parameters.sequence.settled_spread_seconds
            )
            self._catch_up(self._interruption)
        if (successor := self._successor) and successor.follows_end:
            successor.decoder.finish()
            if successor.decoder.war_moves:
                self._adopt(successor)
        self._successor = None
        self._decoder.finish()

    @property
    def _visible_successor(self) -> Successor | None:
        return self._successor if self._successor and self._successor.is_visible else None

    @property
    def _latest_decoder(self) -> WarDecoder:
        successor = self._visible_successor
        return successor.decoder if successor else self._decoder

    @property
    def _expects_next_war(self) -> bool:
        return self.options.war_count is None or len(self.earlier_records) + 1 < self.options.war_count

    def _start_decoding(self, war: War, handling: HandlingDetector) -> None:
        self._decoder = WarDecoder(war, self._pipeline, self._parameters, handling, self.options.can_revise)
        self._successor = self._interruption = None
        self._earlier_moves: tuple[WarMove, ...] = ()
        self._earlier_questions: list[Question] = []
        self.earlier_records: list[WarRecord] = []
        self._shown_answers = ShownAnswerDetector(self._parameters.sequence)
        self._over_time, self._examined_activity_time = math.inf, handling.activity_time

    def _advance_time(self, time: float) -> None:
        self._pipeline.advance_time(time)
        self._decoder.apply_timeouts()
        if self._successor:
            self._successor.decoder.apply_timeouts()
        self._update_sequence()

    def _find_decoder(self, question: Question) -> WarDecoder:
        successor = self._visible_successor
        is_new = successor and question.track in successor.decoder.uncommitted
        return successor.decoder if successor and is_new else self._decoder

    def _is_after_end(self, track: Track) -> bool:
        """The cards of the last turn can still show that the War is not over. Other cards cannot."""
        # After a final Battle, a card that is being sorted would be taken for a hidden casualty.
        has_unseen_end = self._decoder.war_moves[-1:] == (TurnEnd.LEAVE_UNSEEN,)
        if has_unseen_end and may_be_late_casualty(self._decoder.best_hypothesis, track):
            return False
        closing_seconds = 0 if has_unseen_end else self._parameters.sequence.closing_seconds
        if track.start_time < self._over_time + closing_seconds:
            return False
        is_late = track.start_time > self._over_time + self._parameters.war_over_seconds
        return is_late or track.card not in get_last_turn(self._decoder.war).cards

    def _update_sequence(self) -> None:
        if self.options.is_interactive:
            self._accept_shown_answer()
        if self._interruption:
            self._catch_up(self._interruption)
        is_over = self._decoder.war.phase is Phase.OVER
        self._over_time = min(self._over_time, self._pipeline.time) if is_over else math.inf
        if self._decoder.is_over and not self._decoder.is_ambiguous:
            self._decoder.close()
        may_have_ended = not is_over and (self._has_new_sorting() or self._has_new_empty_table())
        if (successor := self._successor) and not may_have_ended:
            successor.update_initial_war()
            if successor.is_confirmed:
                self._adopt(successor)
            elif successor.is_refuted:
                self._successor = None
        elif self._expects_next_war and (is_over or may_have_ended):
            can_swap = self.options.can_swap_colours
            self._successor = Successor(self._decoder, self._pipeline, self._parameters, can_swap)
        self._decoder.holds_commits = (
            self._successor is not None and self._successor.is_decoding and not is_over
        )

    def _has_new_sorting(self) -> bool:
        activity_time = self._decoder.handling.activity_time
        is_new, self._examined_activity_time = activity_time > self._examined_activity_time, activity_time
        return is_new and has_sorted_boneyard(self._decoder, self._parameters)

    def _has_new_empty_table(self) -> bool:
        """The cards may be being sorted out of view."""
        pipeline, successor = self._pipeline, self._successor
        if pipeline.manager.active or pipeline.idle_seconds < self._parameters.sequence.empty_table_seconds:
            return False
        if successor is None:
            war = self._decoder.war
            return min(war.army_sizes) <= self._parameters.sequence.nearly_over_fraction * war.rules.army_size
        return not successor.is_decoding and successor.decoder.start_time < pipeline.manager.change_time

    def _adopt(self, successor: Successor) -> None:
        old, new = self._decoder, successor.decoder
        logger.debug("A new War has begun: %r, after %r", new.war, old.war)
        old.drop_tracks([track for track in old.uncommitted if track.start_time >= new.start_time])
        old.finish(has_successor=True)
        record = WarRecord(old.war, self._earlier_questions + old.questions, successor.has_swapped_colours)
        self.earlier_records.append(record)
        self._earlier_moves += (*old.war_moves, WarStart(successor.has_swapped_colours))
        self._decoder, self._successor, self._interruption, self._earlier_questions = new, None, None, []
        self._over_time, new.holds_commits = math.inf, False
        self._pipeline.layout.clash_directions.clear()

    def _begin_catching_up(self) -> None:
        war = self._decoder.war
        if war.phase is not Phase.OVER and (war.history or war.turn.cards):
            self.interruption_count += 1
            if self.options.can_catch_up:
                self._interruption = Interruption(self._decoder, self._pipeline, self._parameters.sequence)

    def _catch_up(self, interruption: Interruption) -> None:
        old = self._decoder
        if old.war.phase is Phase.OVER or not old.handling.expects_unrecorded_casualties:
            self._interruption = None
        elif cards := interruption.update(old):
            old.opening.establish()
            old.finish()
            self._earlier_moves += (*old.war_moves, CatchUp(cards))
            self._earlier_questions += old.history.questions
            war = reports.resync(old.war, cards)
            self._decoder = WarDecoder(war, self._pipeline, self._parameters, old.handling, old.can_revise)
            self._decoder.inherit_questions(old)
            self._successor = None

    def _accept_shown_answer(self) -> None:
        self._shown_answers.update(self.questions, self._pipeline.time)
        if question := self._shown_answers.question:
            decoder = self._find_decoder(question)
            if answer := self._shown_answers.find_answer(decoder.best_steps):
                decoder.accept_shown_answer(*answer)
