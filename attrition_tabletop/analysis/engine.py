"""The analysis engine: each side's chance of winning, from the public history of a War alone."""

from collections.abc import Iterable
from contextlib import suppress
from math import hypot, sqrt
from random import Random
from typing import NamedTuple

from attrition_tabletop.analysis.calibration import compute_calibrated_mean, compute_log_odds_scale
from attrition_tabletop.analysis.endgame import EndgameSolver, SearchLimitError
from attrition_tabletop.analysis.knowledge import (
    RESERVE_COST,
    Knowledge,
    ReinforcementOdds,
    compute_reinforcement_odds,
    infer_knowledge,
)
from attrition_tabletop.analysis.memory import Memory
from attrition_tabletop.analysis.objective import Objective, build_objective
from attrition_tabletop.analysis.replay import get_initial_reserves
from attrition_tabletop.analysis.tree_search import (
    TREE_STANDARD_ERROR,
    SearchSize,
    is_tree_useful,
    run_search,
)
from attrition_tabletop.campaign import Score
from attrition_tabletop.core.cards import RED, BySide, Side
from attrition_tabletop.intervals import Z_SCORE_95
from attrition_tabletop.strategy import SINGLE_WAR_SCORE
from attrition_tabletop.war import CLASH, RuleError, War

EXACT_TOLERANCE = 1e-9
"""Exact chances that differ by less than this differ only by rounding."""
LAST_STAND_CARD_COUNT = 4
MEMORY_PRIOR_WEIGHT, COUNTING_PRIOR_WEIGHT = 0.5, 6.0
"""The standard errors that one expected casualty is worth. With no order to plan by, it explains most."""


class Effort(NamedTuple):
    search_size: SearchSize
    endgame_work_limit: int
    max_endgame_card_count: int
    """With more cards in both armies, the solver would seldom finish, and is not tried."""


PLAY_EFFORT = Effort(SearchSize(3, 300, 400), 2_000, 26)
REVIEW_EFFORT = Effort(SearchSize(6, 500, 1500), 30_000, 24)
COUNTING_EFFORT = Effort(SearchSize(0, 0, 600), 0, 0)


class Evaluation(NamedTuple):
    """The chances of the side that lost a Clash, from 0 to 1. A tie counts half."""

    win_if_challenge: float
    win_if_concede: float
    standard_error: float
    """That of the difference between the two chances."""
    is_exact: bool

    @property
    def chances(self) -> tuple[float, float]:
        return self.win_if_challenge, self.win_if_concede

    @property
    def margin_of_error(self) -> float:
        return Z_SCORE_95 * self.standard_error

    @property
    def challenge_gain(self) -> float:
        return self.win_if_challenge - self.win_if_concede


def orient_chance(chance: float, side: Side) -> float:
    """Convert Red's chance to that of `side`, or the reverse."""
    return chance if side is RED else 1 - chance


class Engine:
    """Analyses one state of a War, which is between turns or at a lost Clash. `score` is Red's.

    The results depend only on the arguments. The chances are of winning the Campaign if
    `objective.is_campaign`, and otherwise of winning the War.
    """

    def __init__(
        self,
        war: War,
        *,
        score: Score = SINGLE_WAR_SCORE,
        memory: Memory = Memory.PERFECT,
        effort: Effort = REVIEW_EFFORT,
        seed: int = 1,
    ) -> None:
        if not (war.may_challenge or (war.phase is CLASH and not war.turn.cards)):
            raise RuleError("the engine analyses a War between turns, or at a lost Clash", code="wrong_phase")
        self._war, self._memory, self._effort = war, memory, effort
        self._seed = f"{seed}/{len(war.history)}"
        self.knowledge: Knowledge = infer_knowledge(war, memory)
        self.objective: Objective = build_objective(war.rules, score, get_initial_reserves(war))

    @property
    def reinforcement_odds(self) -> ReinforcementOdds:
        return compute_reinforcement_odds(self._war, self.knowledge)

    def estimate_chance(self) -> float:
        """Return Red's chance, if both sides choose as well as the engine does from here."""
        if side := self._war.may_challenge:
            return orient_chance(max(self.evaluate_choices().chances), side)
        if solver := self._create_solver():
            with suppress(SearchLimitError):
                return min(solver.solve_turn(), 1.0)
        (chance,), _ = self._sample_chances(BySide(self._memory, self._memory))
        return chance

    def evaluate_choices(self) -> Evaluation:
        """Return the chances at the lost Clash, if both sides choose as well as the engine does after it."""
        return self.solve_choices() or self.sample_choices(self._memory)

    def solve_choices(self, enemy_memory: Memory = Memory.PERFECT) -> Evaluation | None:
        """Return the exact chances at the lost Clash, or None if the endgame is too large."""
        counting_side = self._get_loser().enemy if enemy_memory is Memory.COUNTING else None
        if solver := self._create_solver(counting_side):
            with suppress(SearchLimitError):
                return self._build_evaluation(solver.solve_choices(), 0.0, is_exact=True)
        return None

    def sample_choices(self, enemy_memory: Memory) -> Evaluation:
        """Return estimates of the chances at the lost Clash, against an opponent with `enemy_memory`."""
        memories = BySide(enemy_memory, enemy_memory).with_value(self._get_loser(), self._memory)
        red_chances, standard_error = self._sample_chances(memories)
        if is_tree_useful(self.knowledge):
            standard_error = hypot(standard_error, TREE_STANDARD_ERROR)
        return self._build_evaluation(red_chances, standard_error, is_exact=False)

    def should_challenge(self, evaluation: Evaluation) -> bool:
        """Return the better choice. If the chances are too close, the expected casualties decide."""
        balance = self.reinforcement_odds.gain
        if self._war.reserves.of(self._get_loser()) is not None:
            balance -= RESERVE_COST
        prior_weight = COUNTING_PRIOR_WEIGHT if self._memory is Memory.COUNTING else MEMORY_PRIOR_WEIGHT
        return (
            evaluation.challenge_gain
            + balance * max(prior_weight * evaluation.standard_error, EXACT_TOLERANCE)
            > 0
        )

    def _create_solver(self, counting_side: Side | None = None) -> EndgameSolver | None:
        is_small = sum(self._war.army_sizes) <= self._effort.max_endgame_card_count
        # With many unseen cards, only a War that is about to end has few enough deals.
        has_few_deals = is_tree_useful(self.knowledge) or min(self._war.army_sizes) <= LAST_STAND_CARD_COUNT
        if is_small and has_few_deals and self.knowledge.is_complete and self._memory is Memory.PERFECT:
            return EndgameSolver(
                self._war, self.knowledge, self.objective, self._effort.endgame_work_limit, counting_side
            )
        return None

    def _sample_chances(self, memories: BySide[Memory]) -> tuple[list[float], float]:
        """Return Red's chance for each row of the search, and the standard error of their difference."""
        size, random = self._effort.search_size, Random(self._seed)
        utilities, margins, choice_count = run_search(
            self._war, self.knowledge, self.objective, memories, size, random
        )
        # The scale was fitted to two sides that remember every card.
        scale = compute_log_odds_scale(choice_count) if min(memories) is Memory.PERFECT else 1.0
        chances = [compute_calibrated_mean(*row, scale) for row in zip(utilities, margins, strict=True)]
        differences = utilities[0] - utilities[-1]
        return chances, scale * float(differences.std()) / sqrt(len(differences))

    def _build_evaluation(
        self, red_chances: Iterable[float], standard_error: float, *, is_exact: bool
    ) -> Evaluation:
        # A sum of probabilities can exceed 1 by rounding.
        challenge, concede = (orient_chance(min(chance, 1.0), self._get_loser()) for chance in red_chances)
        return Evaluation(challenge, concede, standard_error, is_exact)

    def _get_loser(self) -> Side:
        if side := self._war.may_challenge:
            return side
        raise RuleError("no Challenge is open: only the loser of a Clash may challenge", code="wrong_phase")
