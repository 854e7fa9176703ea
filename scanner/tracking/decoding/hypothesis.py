"""A hypothesis assigns each track so far a role in the War, or none, at a total cost."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from attrition_tabletop.core.cards import Card
from attrition_tabletop.core.turn import Turn
from attrition_tabletop.war import Phase, War
from scanner.tracking.decoding.moves import TURN_END_BY_PHASE, WarMove, end_turn, show_card
from scanner.tracking.tracks.track import Track


def get_last_turn(war: War) -> Turn:
    last = war.history[-1] if war.history else None
    return last if isinstance(last, Turn) else Turn()


def get_current_turn(war: War) -> Turn:
    """Return the open turn or, between turns, the last one."""
    return war.turn if war.turn.cards else get_last_turn(war)


class Role(NamedTuple):
    """When a card is played. It does not depend on the order of the two cards of a pair."""

    card: Card
    turn_index: int
    phase: Phase
    layer_count: int


class Anomaly(Enum):
    DEAD_CARD = auto()
    ILLEGAL_CHALLENGE = auto()
    UNEXPLAINED = auto()
    NOT_TOGETHER = auto()
    WRONG_SUIT = auto()
    IMMEDIATE_RETURN = auto()
    LOW_CONFIDENCE = auto()
    LIVING_IN_SPREAD = auto()


STRAY_ANOMALIES = Anomaly.UNEXPLAINED, Anomaly.NOT_TOGETHER
"""These are also what the first cards of an act of handling cause."""


class Assignment(NamedTuple):
    track: Track
    role: Role | None = None
    """None if the track is skipped: it is not a card being played."""
    moves: tuple[WarMove, ...] = ()
    anomaly: Anomaly | None = None


class Hypothesis(NamedTuple):
    war: War
    tracks: tuple[Track, ...] = ()
    """The tracks of the open turn or, between turns, of the last one."""
    cost: float = 0.0
    assignment_hash: int = 0
    """Equal for hypotheses with the same set of roles."""
    deferred: Track | None = None
    """A track to assign after the next played card, which may have been put down first."""
    assignment: Assignment | None = None
    parent: Hypothesis | None = None

    def skip_track(self, track: Track, cost: float, anomaly: Anomaly | None = None) -> Hypothesis:
        skip, total = Assignment(track, anomaly=anomaly), self.cost + cost
        return Hypothesis(self.war, self.tracks, total, self.assignment_hash, self.deferred, skip, self)

    def defer_track(self, track: Track, cost: float) -> Hypothesis:
        return self._replace(cost=self.cost + cost, deferred=track, assignment=None, parent=self)

    def play_track(self, track: Track, card: Card, cost: float, ended: War | None = None) -> Hypothesis:
        """Play `track` as `card`. If it starts a new turn, `ended` is the War after `end_turn`."""
        war, moves = (self.war, ()) if ended is None else (ended, (TURN_END_BY_PHASE[self.war.phase],))
        role = Role(card, len(war.history), war.phase, war.turn.layers)
        tracks = (*self.tracks, track) if war.turn.cards else (track,)
        play, new_hash = Assignment(track, role, (*moves, card)), self.assignment_hash ^ hash(role)
        return Hypothesis(show_card(war, card), tracks, self.cost + cost, new_hash, self.deferred, play, self)

    def add_cost(self, cost: float) -> Hypothesis:
        return self._replace(cost=self.cost + cost)

    def set_anomaly(self, anomaly: Anomaly | None) -> Hypothesis:
        return self._replace(assignment=self.assignment and self.assignment._replace(anomaly=anomaly))

    def list_steps(self, ancestor: Hypothesis) -> list[Step]:
        """Return the steps from `ancestor` to this hypothesis, in the order of play."""
        steps, hypothesis = [], self
        while hypothesis is not ancestor and hypothesis.parent is not None:
            if hypothesis.assignment:
                steps.append(Step(*hypothesis.assignment, hypothesis.parent.war, hypothesis))
            hypothesis = hypothesis.parent
        return steps[::-1]


class Step(NamedTuple):
    """An `Assignment`, with the War before it and the hypothesis after it."""

    track: Track
    role: Role | None
    moves: tuple[WarMove, ...]
    anomaly: Anomaly | None
    war_before: War
    hypothesis: Hypothesis

    @property
    def cost(self) -> float:
        parent = self.hypothesis.parent
        return self.hypothesis.cost - (parent.cost if parent else 0)

    @property
    def turn_index(self) -> int:
        """A skipped track belongs to the open turn or, between turns, to the next one."""
        return self.role.turn_index if self.role else len(self.war_before.history)

    @property
    def war_at_play(self) -> War:
        """`war_before`, with its turn ended if this step starts a new one."""
        return end_turn(self.war_before) if self.moves[1:] else self.war_before


def count_played(steps: Sequence[Step]) -> int:
    return sum(step.role is not None for step in steps)


def collect_moves(steps: Sequence[Step]) -> tuple[WarMove, ...]:
    return tuple(move for step in steps for move in step.moves)
