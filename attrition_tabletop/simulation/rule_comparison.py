"""Measurements by which a designer compares rule sets: length, ties, comebacks and the effect of skill."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from math import hypot
from typing import NamedTuple

from attrition_tabletop.campaign import Orders
from attrition_tabletop.core.cards import BLACK, RED, Side
from attrition_tabletop.core.rules import Rules
from attrition_tabletop.intervals import estimate_mean
from attrition_tabletop.simulation.simulator import simulate
from attrition_tabletop.strategy import Strategy

DEFAULT_SKILLED_STRATEGY = "matthias"
UNSKILLED_STRATEGY = "random:0.5"
_NO_MODIFIERS = Orders()


class Estimate(NamedTuple):
    value: float
    half_width: float
    """Of the 95 % confidence interval."""

    def subtract(self, other: Estimate) -> Estimate:
        """Return the difference of two independent estimates."""
        return Estimate(self.value - other.value, hypot(self.half_width, other.half_width))

    @property
    def interval(self) -> tuple[float, float]:
        return self.value - self.half_width, self.value + self.half_width


def measure_rules(
    rules: Rules,
    red: Strategy | str = "marcel",
    black: Strategy | str = "matthias",
    games: int = 10_000,
    *,
    skilled: Strategy | str = DEFAULT_SKILLED_STRATEGY,
    campaigns: bool = False,
    orders: Orders = _NO_MODIFIERS,
    seed: int = 1,
    jobs: int = 1,
    progress: Callable[[int], None] = lambda _games: None,
) -> dict[str, Estimate]:
    """Play `games` between `red` and `black`, and as many between `skilled` and a coin toss.

    Return `turns`, `ties`, `comebacks` and `skill`. With `campaigns`, also return
    `campaign_draws`, `campaign_comebacks` and `campaign_skill`.
    """
    run_games = partial(
        simulate,
        games=games,
        campaigns=campaigns,
        orders=orders,
        rules=rules,
        seed=seed,
        jobs=jobs,
        progress=progress,
    )
    tally, skill_tally = run_games(red, black, counts_comebacks=True), run_games(skilled, UNSKILLED_STRATEGY)
    estimates = {
        "turns": Estimate(*estimate_mean(tally.turns)),
        "ties": _estimate_rate(tally.winners[None], tally.wars),
        "comebacks": _estimate_rate(tally.comebacks.total(), tally.wars),
        "skill": _estimate_red_score(skill_tally.winners),
    }
    if campaigns:
        estimates |= {
            "campaign_draws": _estimate_rate(tally.campaign_winners[None], tally.campaigns),
            "campaign_comebacks": _estimate_rate(tally.campaign_comebacks.total(), tally.campaigns),
            "campaign_skill": _estimate_red_score(skill_tally.campaign_winners),
        }
    return estimates


def _estimate_rate(hit_count: int, trial_count: int) -> Estimate:
    return Estimate(*estimate_mean({1: hit_count, 0: trial_count - hit_count}))


def _estimate_red_score(winners: Counter[Side | None]) -> Estimate:
    """Return Red's share of the games, with a tie counting half."""
    mean, half_width = estimate_mean({2: winners[RED], 1: winners[None], 0: winners[BLACK]})
    return Estimate(mean / 2, half_width / 2)
