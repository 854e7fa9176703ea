"""Uses the deck order to verify the committed turns, to repair one, or to name the suspect ones."""

from collections.abc import Container, Iterable, Sequence

from attrition_tabletop.core.cards import Side
from scanner.tracking.decoding.hypothesis import (
    Step,
)
from scanner.tracking.decoding.order_monitor import OrderMonitor
from scanner.tracking.decoding.questions import Question, ask_about_deck_order
from scanner.tracking.decoding.record import split_into_turns
from scanner.tracking.decoding.repair import Repair, find_repair, is_clue, may_have_extra_card
from scanner.tracking.decoding.suspect_turns import find_suspect_turns
from scanner.tracking.parameters import DecodingParameters
from scanner.tracking.tracks.track import Track


class OrderReview:
    def __init__(
        self, steps: Sequence[Step], dropped_tracks: Sequence[Track], parameters: DecodingParameters
    ) -> None:
        """The caller changes both sequences. `dropped_tracks` were taken for handling, and have no step."""
        self._steps, self._dropped_tracks, self._parameters = steps, dropped_tracks, parameters
        self.monitor = OrderMonitor(parameters.order)
        self.repaired_tracks: set[Track] = set()
        """Those of the turns that have been repaired."""
        self._clues: set[Track] = set()
        """The tracks that cause no question, but may cause a repair."""
        self._questions: list[Question] = []
        """Those about the order, answered or not."""
        self._reviewed_step_count = 0

    def add_step(self, step: Step) -> None:
        if is_clue(step):
            self._clues.add(step.track)
        if step.role:
            self.monitor.decks[step.role.card.side].add_draw(step)

    def forget_tracks(self, reopened: Container[Track]) -> None:
        """Rebuild the state from the steps that remain."""
        self._questions = [old for old in self._questions if old.track not in reopened]
        self.monitor, self._reviewed_step_count = OrderMonitor(self._parameters.order), 0
        for step in self._steps:
            self.add_step(step)

    def refutes(self, question: Question) -> bool:
        """Whether the deck order has excluded every answer to `question` but the default."""
        if not question.affects_order:
            return False
        step = next(step for step in self._steps if step.track is question.track)
        return self.monitor.is_verified(step.turn_index) and not may_have_extra_card(
            self._steps, step.turn_index + 1
        )

    def list_repairable_steps(self, questions: Iterable[Question]) -> list[Step]:
        """Return the steps that may be about a missed or a false card, given the open `questions`."""
        tracks = self._collect_doubted_tracks(questions) - self.repaired_tracks
        steps = (step for step in (self._steps if tracks else ()) if step.track in tracks)
        return [step for step in steps if not self.monitor.is_verified(step.turn_index)]

    def find_repair(self, questions: Iterable[Question]) -> Repair | None:
        """Return the change that explains every draw that was out of order. The caller must apply it."""
        if not (indices := self.monitor.error_turn_indices):
            return None
        has_many_errors = len(indices) >= self._parameters.order.repair_error_count
        turns = split_into_turns(self._steps)
        for step in self.list_repairable_steps(questions):
            is_clear = step.track.has_both_ends and step.track.log_odds > 0
            is_plausible = step.turn_index <= min(indices) and (has_many_errors or is_clear)
            if is_plausible and (repair := find_repair(step, turns, self._parameters)):
                self.repaired_tracks.update(
                    old.track for old in self._steps if old.turn_index == step.turn_index
                )
                return repair
        return None

    def ask_during_war(self, questions: Sequence[Question]) -> list[Question]:
        """Return at most one question in a War, once a few draws have followed an error."""
        if self._questions or self.monitor.is_shuffled:
            return []
        sides = [side for side, deck in self.monitor.decks.items() if deck.has_full_window]
        return self._ask_about_errors(sides[:1], questions)

    def ask_after_war(self, questions: Sequence[Question], is_contradicted: bool) -> list[Question]:
        """If `is_contradicted`, the record is known to be wrong, so that shuffling is no explanation."""
        if self._reviewed_step_count == len(self._steps) or (
            self.monitor.is_shuffled and not is_contradicted
        ):
            return []
        self._reviewed_step_count = len(self._steps)
        return self._ask_about_errors(
            [side for side, deck in self.monitor.decks.items() if deck.errors], questions
        )

    def _collect_doubted_tracks(self, questions: Iterable[Question]) -> set[Track]:
        return self._clues | {question.track for question in questions if not question.suspect_turn_indices}

    def _ask_about_errors(self, sides: Sequence[Side], questions: Sequence[Question]) -> list[Question]:
        """Ask for each of `sides`, unless an earlier question has named its most suspect turn."""
        old_count = len(self._questions)
        for side in sides:
            suspects = self._find_suspect_turns(side, questions)
            if all(suspects[0] not in old.suspect_turn_indices for old in self._questions):
                self._questions.append(
                    ask_about_deck_order(self.monitor.decks[side].errors[0], sorted(suspects))
                )
        return self._questions[old_count:]

    def _find_suspect_turns(self, side: Side, questions: Iterable[Question]) -> list[int]:
        deck = self.monitor.decks[side]
        indices = range(deck.verified_turn_count, deck.errors[0].turn_index + 1)
        unused = [*self._dropped_tracks, *(step.track for step in self._steps if step.role is None)]
        unused.sort(key=lambda track: track.start_time)
        doubted = self._collect_doubted_tracks(questions) | self.repaired_tracks
        turns = split_into_turns(self._steps)
        return find_suspect_turns(turns, side, indices, unused, doubted, self._parameters.order)
