"""Decides whether the first cards of a War are play. Any red and black card resemble a Clash.

The difference is in what follows. In play, each turn's survivors leave the table before the next turns.
Cards that are sorted or laid out stay on it, visible or under later cards.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

from scanner.tracking.decoding.false_starts import Exclusion, find_false_start
from scanner.tracking.decoding.handling import HandlingDetector
from scanner.tracking.decoding.hypothesis import STRAY_ANOMALIES, Anomaly, Step, get_last_turn
from scanner.tracking.decoding.opening_evidence import (
    Evidence,
    EvidenceCollector,
    OpeningTurn,
)
from scanner.tracking.parameters import HandlingParameters


def _may_be_laid_out(step: Step) -> bool:
    """Whether the anomaly of `step` is one that cards cause when they are laid out side by side."""
    if step.anomaly is Anomaly.ILLEGAL_CHALLENGE:
        return get_last_turn(step.war_before).challenger is not None
    return step.anomaly in STRAY_ANOMALIES


class OpeningGate:
    """Nothing is committed until play `is_established`, and nothing is entered unless the gate `is_open`."""

    def __init__(self, parameters: HandlingParameters, is_established: bool) -> None:
        self._parameters = parameters
        self.is_established = self.is_open = is_established
        self.follows_handling = False
        """Whether handling has been seen or is expected. The first Clash then needs more evidence."""
        self._opening_time = math.inf

    def is_due(self, time: float) -> bool:
        """Whether an `update` at `time` will open the gate, unless a track has changed."""
        return not self.is_open and time >= self._opening_time

    def establish(self) -> None:
        self.is_established = self.is_open = True

    def select_reportable(self, steps: Sequence[Step]) -> list[Step]:
        """Return the steps whose anomaly may cause a question."""
        return [step for step in steps if self.is_established or not _may_be_laid_out(step)]

    def update(
        self, steps: Sequence[Step], time: float, handling: HandlingDetector, is_final: bool
    ) -> Exclusion:
        evidence = EvidenceCollector(self._parameters).collect_evidence(steps, time)
        self._opening_time = math.inf
        exclusion = find_false_start(steps, evidence, handling.groups, time, self._parameters)
        if exclusion.tracks:
            return exclusion
        is_over = bool(steps) and steps[-1].hypothesis.war.outcome is not None
        if is_final and not is_over and not self._is_plausible_fragment(evidence):
            return Exclusion([step.track for step in steps])
        if is_final or (is_over and evidence.cleared_count):
            self.establish()
        else:
            self._weigh_evidence(evidence, time, handling.has_handled_cards(time))
        if self.is_established and evidence.play_time is not None:
            handling.end_sorting(evidence.play_time)
        return Exclusion()

    def _weigh_evidence(self, evidence: Evidence, time: float, has_handled_cards: bool) -> None:
        """`has_handled_cards` if any are still in view."""
        parameters, (turns, cleared_count, strays, *_) = self._parameters, evidence
        margin = cleared_count - len(strays) - has_handled_cards * parameters.handled_cards_turn_count
        # A slid card may yet reappear, so the last cleared turn counts only once another has begun.
        has_enough = (
            len(turns) > cleared_count and margin >= parameters.cleared_turn_count + self.follows_handling
        )
        is_long = len(turns) > parameters.max_opening_turn_count and cleared_count > 0 and not strays
        if has_enough or is_long or margin >= parameters.max_opening_turn_count / 2:
            self.establish()
        elif margin > 0:
            self.is_open = True
        elif not turns or strays or has_handled_cards:
            self.is_open = False
        elif len(turns[0].tracks) > 1:
            self._opening_time = self._compute_overdue_time(turns)
            self.is_open |= time >= self._opening_time

    def _compute_overdue_time(self, turns: Sequence[OpeningTurn]) -> float:
        """Return when the next card is overdue, if one person is laying out the cards of `turns`."""
        parameters = self._parameters
        times = sorted(track.start_time for turn in turns for track in turn.tracks)
        interval = max(new - old for old, new in pairwise(times))
        timeout = parameters.interval_tolerance_factor * interval + parameters.interval_tolerance_seconds
        if interval < parameters.clash_seconds:
            timeout = 0
        return times[-1] + max(timeout, parameters.steady_clash_seconds * self.follows_handling)

    def _is_plausible_fragment(self, evidence: Evidence) -> bool:
        """Whether the few turns before the end of a video are play."""
        turn_count, cleared_count = len(evidence.turns), evidence.cleared_count
        if self.follows_handling or evidence.strays:
            return cleared_count >= self._parameters.cleared_turn_count
        return turn_count < 2 or cleared_count > 0
