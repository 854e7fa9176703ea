"""Compares the tracker's output with a scenario's ground truth."""

import math
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import chain, zip_longest
from typing import NamedTuple

import numpy as np

from attrition_tabletop.core.cards import Card
from attrition_tabletop.core.turn import Turn
from attrition_tabletop.war import War
from benchmarks.synthetic.scene import Scenario, rewind_war
from scanner.tracking import Look, Question, Tracker, TrackerOptions
from scanner.tracking.decoding.moves import TurnEnd, WarMove

MAX_NAMED_TURN_COUNT = 3
"""A question that gives a longer range of turns does not count as naming one of them."""


class Evaluation(NamedTuple):
    wars: list[War]
    is_exact: bool
    questions: tuple[str, ...]
    """The text of every question that was open at any time."""
    silent_error_count: int
    """The wrong Wars that end with no open question about a card of the first faulty turn, or that turn."""
    retraction_count: int
    entry_times: dict[tuple[int, Card], float]


def _normalize_turn(turn: Turn | None) -> tuple[object, ...] | None:
    """The order within a pair, and among hidden casualties, is not significant."""
    return turn and (turn.comparisons, sorted(map(str, turn.hidden)))


def is_same_record(war: War, other: War) -> bool:
    turns, other_turns = list(map(_normalize_turn, war.turns)), list(map(_normalize_turn, other.turns))
    return war.outcome == other.outcome and turns == other_turns and war.reserves == other.reserves


def _names_turn(question: Question, index: int) -> bool:
    """Whether the number of the turn at `index` is shown before the question, or in its text."""
    role, suspects = question.default_role, question.suspect_turn_indices
    return (role is not None and role.turn_index == index) or (
        index in suspects and len(suspects) <= MAX_NAMED_TURN_COUNT
    )


def _count_silent_errors(scenario: Scenario, wars: list[War], questions: Collection[Question]) -> int:
    count, turn_offset, has_earlier_fault = 0, 0, False
    for expected, actual in zip_longest(scenario.wars, wars, fillvalue=War()):
        if not is_same_record(expected, actual):
            pairs = zip_longest(expected.turns, actual.turns)
            faults = (
                i for i, (one, other) in enumerate(pairs) if _normalize_turn(one) != _normalize_turn(other)
            )
            index = next(faults, None)
            # Reserves carry over, so an earlier War's fault can be the only difference in this one.
            is_inherited, has_earlier_fault = index is None and has_earlier_fault, True
            index = index or 0
            start, end, war_end = (
                min(
                    (time for turn, _, time in scenario.plays if turn == turn_offset + step), default=math.inf
                )
                for step in (index, index + 1, len(expected.turns))
            )
            count += not is_inherited and not any(
                start <= question.track.start_time < (war_end if _names_turn(question, index) else end)
                for question in questions
            )
        turn_offset += len(expected.turns)
    return count


def evaluate_tracker(scenario: Scenario, looks: Iterable[Look]) -> Evaluation:
    first_war, retraction_count = scenario.wars[0], 0
    tracker = Tracker(rewind_war(first_war), options=TrackerOptions(war_count=None))
    moves: tuple[WarMove, ...] = ()
    questions: dict[tuple[str, float], Question] = {}
    entry_times: dict[tuple[int, Card], float] = {}
    for look in looks:
        tracker.see(look)
        questions |= {(question.text, question.track.start_time): question for question in tracker.questions}
        if (new_moves := tracker.war_moves) != moves:
            has_fewer_concedes = new_moves.count(TurnEnd.CONCEDE) < moves.count(TurnEnd.CONCEDE)
            retraction_count += has_fewer_concedes or not set(moves) <= set(new_moves)
            moves, war = new_moves, tracker.war
            turn_offset = sum(len(earlier.turns) for earlier in tracker.earlier_wars)
            for turn_index, turn in list(enumerate((*war.turns, war.turn), turn_offset))[-4:]:
                for card in filter(None, turn.cards + turn.hidden):
                    entry_times.setdefault((turn_index, card), look.time)
    tracker.finish()
    final_questions = list(
        chain(tracker.questions, *(record.questions for record in tracker.earlier_records))
    )
    questions |= {(question.text, question.track.start_time): question for question in final_questions}
    wars = [*tracker.earlier_wars, tracker.war]
    is_exact = len(wars) == len(scenario.wars) and all(map(is_same_record, wars, scenario.wars, strict=True))
    silent_count = _count_silent_errors(scenario, wars, final_questions)
    texts = tuple(f"{text} ({time:.0f} s)" for text, time in questions)
    return Evaluation(wars, is_exact, texts, silent_count, retraction_count, entry_times)


def compute_entry_delays(scenario: Scenario, evaluation: Evaluation) -> list[float]:
    """Return the seconds from each card's being stationary and uncovered to its being entered."""
    return [
        max(0, evaluation.entry_times[turn, card] - ready_time)
        for turn, card, landing_time in scenario.plays
        if (turn, card) in evaluation.entry_times
        and (ready_time := scenario.find_uncovered_time(card, landing_time)) is not None
    ]


class Result(NamedTuple):
    name: str
    evaluation: Evaluation
    delays: list[float]


def run_scenario(name: str, scenario: Scenario, looks: Iterable[Look]) -> Result:
    evaluation = evaluate_tracker(scenario, looks)
    return Result(name, evaluation, compute_entry_delays(scenario, evaluation))


def print_report(results: Iterable[Result]) -> None:
    counts, delays = Counter[str](), []
    for name, evaluation, scenario_delays in results:
        verdict = "exact" if evaluation.is_exact else "SILENT" if evaluation.silent_error_count else "wrong"
        counts.update(
            [verdict], retractions=evaluation.retraction_count, silent=evaluation.silent_error_count
        )
        if evaluation.is_exact:
            counts.update(unasked=not evaluation.questions, needless=len(evaluation.questions))
        delays += scenario_delays
        print(
            f"  {name}: {verdict}; asked {len(evaluation.questions)}", *evaluation.questions[:2], flush=True
        )
    print(
        f"Exact with no tap: {counts['exact']}, of which {counts['unasked']} with no question"
        f" ({counts['needless']} needless questions)\n"
        f"Wrong: {counts['wrong']} with a question about the faulty turn, and {counts['SILENT']} without"
        f" ({counts['silent']} Wars)\n"
        f"Entries taken back by the tracker itself: {counts['retractions']}"
    )
    if not delays:
        return
    prompt_fraction = np.mean(np.array(delays) <= 0.5)
    print(
        f"Cards entered within half a second of lying still: {prompt_fraction:.1%} of {len(delays)}"
        f" (median {np.median(delays):.2f} s, 99th percentile {np.percentile(delays, 99):.2f} s)"
    )
