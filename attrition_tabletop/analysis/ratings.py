"""The results of a review, and what follows from them: costs, accuracy, luck and the turning point."""

from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from attrition_tabletop.core.cards import RED, BySide, Card, Side

MIN_COST = 0.03
"""A smaller loss of chance is never an error, even if it is exact."""
MISTAKE_COST, BLUNDER_COST = 0.1, 0.25


class Rating(StrEnum):
    BEST = "best"
    CLOSE = "close"
    """Not the engine's choice, but within the margin of error of it."""
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


class KnownDeck(NamedTuple):
    """What a perfect memory knew of one deck."""

    slots: tuple[Card | None, ...]
    """Top first, with None for each card that was not certain."""
    unplaced: tuple[Card, ...]
    """The candidates for those slots, highest first."""


class Decision(NamedTuple):
    """One choice between Challenge and Concede. The chances are those of `side`, and a tie counts half."""

    turn: int
    side: Side
    own: Card
    enemy: Card
    challenged: bool
    win_if_challenge: float
    win_if_concede: float
    margin_of_error: float
    """That of the difference between the two chances, at 95 % confidence."""
    is_exact: bool
    memory_challenges: bool
    counting_challenges: bool
    is_order_known: bool
    reason: str
    decks: BySide[KnownDeck]
    reserves: int | None

    @property
    def cost(self) -> float:
        """The chance that the choice gave up, or 0 if that is too small to be sure of."""
        loss = (self.win_if_concede - self.win_if_challenge) * (1 if self.challenged else -1)
        return loss if loss > 0 and is_significant(loss, self.margin_of_error) else 0.0

    @property
    def rating(self) -> Rating:
        if not self.cost:
            return Rating.BEST if self.challenged == self.memory_challenges else Rating.CLOSE
        if self.cost < MISTAKE_COST:
            return Rating.INACCURACY
        return Rating.MISTAKE if self.cost < BLUNDER_COST else Rating.BLUNDER


def is_significant(difference: float, margin_of_error: float) -> bool:
    return abs(difference) > max(margin_of_error, MIN_COST)


class ReviewStep(NamedTuple):
    turn: int
    """0 for the start of the War."""
    red_chance: float
    """Red's chance after the turn."""
    decision: Decision | None = None


class TurningPoint(NamedTuple):
    turn: int
    red_change: float
    """The change of Red's chance during the turn."""
    is_error: bool
    """Whether at least half of the change is the cost of the turn's decision."""


class Review(NamedTuple):
    steps: tuple[ReviewStep, ...]
    """The start, then each turn. A result that was entered without its cards is one more step."""
    is_campaign: bool = False
    """Whether the chances are of winning the Campaign rather than the War."""

    @property
    def decisions(self) -> list[Decision]:
        return [step.decision for step in self.steps if step.decision]

    @property
    def turning_point(self) -> TurningPoint | None:
        """The turn that moved the chance furthest towards the side that gained over the whole War."""
        net_change = self.steps[-1].red_chance - self.steps[0].red_chance
        changes = [(after.red_chance - before.red_chance, after) for before, after in pairwise(self.steps)]
        if not self.decisions:
            return None
        change, step = max(changes, key=lambda item: item[0] * net_change or abs(item[0]))
        cost = step.decision.cost if step.decision and (step.decision.side is RED) == (change < 0) else 0
        return TurningPoint(step.turn, change, is_error=cost > 0 and cost >= abs(change) / 2)

    @property
    def first_counted_turn(self) -> int | None:
        """The first decision for which the record no longer gives the order of the decks."""
        return next((decision.turn for decision in self.decisions if not decision.is_order_known), None)

    def compute_accuracy(self, side: Side) -> float | None:
        """Return the share of the chance at stake that the decisions of `side` kept, or None if it had none.

        A decision's stake is the difference between its two chances, and at least `MIN_COST`.
        """
        decisions = [decision for decision in self.decisions if decision.side is side]
        stake = sum(max(abs(item.win_if_challenge - item.win_if_concede), MIN_COST) for item in decisions)
        return 1 - sum(decision.cost for decision in decisions) / stake if decisions else None

    def compute_skill(self, side: Side) -> float:
        """Return the chance that the enemy's errors gave `side`, minus the cost of its own."""
        return sum(decision.cost * (-1 if decision.side is side else 1) for decision in self.decisions)

    def compute_luck(self, side: Side) -> float:
        """Return the change of the chance of `side` over the War that no error explains."""
        red_change = self.steps[-1].red_chance - self.steps[0].red_chance
        return (red_change if side is RED else -red_change) - self.compute_skill(side)
