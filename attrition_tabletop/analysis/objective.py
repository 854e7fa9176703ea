"""What a finished War is worth to Red: the War itself, or the chance of winning its Campaign."""

from functools import cache, lru_cache
from math import tanh
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from attrition_tabletop.analysis.knowledge import infer_knowledge
from attrition_tabletop.analysis.memory import Memory
from attrition_tabletop.analysis.policy import Policy
from attrition_tabletop.analysis.rollouts import Rollouts
from attrition_tabletop.analysis.sampling import sample_decks
from attrition_tabletop.campaign import Score
from attrition_tabletop.core.cards import BySide
from attrition_tabletop.core.rules import Rules
from attrition_tabletop.war import War

MARGIN_SAMPLE_COUNT = 2000
MIN_CAMPAIGN_STAKE = 0.05
"""If a War can change the Campaign's chance by less than this, the War is played for itself."""
# With n reserves for a War, a side's log-odds of winning it are MAX * tanh(n / SCALE) above those
# with none. The constants are a fit to rollouts from the first turn.
MAX_RESERVE_LOG_ODDS = 0.65
RESERVE_SCALE = 4.5


class Objective(NamedTuple):
    utilities: NDArray[np.float64]
    """Red's chance, a tie counting half, by `[army size + Red's margin, Red's reserves, Black's reserves]`.

    An axis of reserves that do not matter has length 1.
    """
    is_campaign: bool

    def get_utility(self, margin: int, reserves: BySide[int | None]) -> float:
        return float(self.get_utilities(np.array([margin]), np.array([count or 0 for count in reserves]))[0])

    def get_utilities(self, margins: NDArray[np.intp], reserves: NDArray[np.intp]) -> NDArray[np.float64]:
        """Return Red's chance for each of its `margins`. `reserves` alternates Red's and Black's."""
        margin_count, red_count, black_count = self.utilities.shape
        red, black = np.minimum(reserves[::2], red_count - 1), np.minimum(reserves[1::2], black_count - 1)
        utilities: NDArray[np.float64] = self.utilities[margin_count // 2 + margins, red, black]
        return utilities


@lru_cache(maxsize=256)
def build_objective(rules: Rules, score: Score, reserves: BySide[int | None]) -> Objective:
    """Return the objective of a War with Red's `score`, which the sides began with `reserves`.

    It is the Campaign only if the War passes on more than its winner: its margin, or unused reserves.
    """
    margins = np.arange(-rules.army_size, rules.army_size + 1)
    if score.total_war or (score.wars_left and any(reserves)):
        red_counts, black_counts = ([None] if count is None else range(count + 1) for count in reserves)
        leads = np.array([score._replace(margins=(margin,)).lead for margin in margins.tolist()])
        chances = [
            [_estimate_campaign_chances(rules, score, leads, BySide(red, black)) for black in black_counts]
            for red in red_counts
        ]
        utilities = np.array(chances).transpose(2, 0, 1)
        if np.ptp(utilities, axis=0).max() >= MIN_CAMPAIGN_STAKE:
            return Objective(utilities, is_campaign=True)
    return Objective(score_leads(margins).reshape(-1, 1, 1), is_campaign=False)


def score_leads(leads: NDArray[np.intp]) -> NDArray[np.float64]:
    """Return 1 for each positive lead, 0 for each negative one, and 0.5 for each tie."""
    return (np.sign(leads) + 1) / 2


def _estimate_campaign_chances(
    rules: Rules, score: Score, leads: NDArray[np.intp], reserves: BySide[int | None]
) -> NDArray[np.float64]:
    """Return Red's chance in the Campaign for each margin of this War, if it leaves `reserves`.

    `leads` is what each margin adds to Red's lead.
    """
    later_leads = np.ones(1)
    if score.wars_left:
        red_strength, black_strength = (_rate_reserves(count, score.wars_left) for count in reserves)
        weights = _sample_margins(rules) * np.exp(np.sign(leads) * (red_strength - black_strength) / 2)
        war_leads = np.bincount(leads - leads.min(), weights) / weights.sum()
        for _ in range(score.wars_left):
            later_leads = np.convolve(later_leads, war_leads)
    final_leads = score.lead + leads[:, None] + np.arange(len(later_leads)) - len(later_leads) // 2
    return (score_leads(final_leads) * later_leads).sum(axis=1)


def _rate_reserves(reserve_count: int | None, war_count: int) -> float:
    """Return the log-odds that `reserve_count` reserves add to each of `war_count` Wars."""
    if reserve_count is None:
        return MAX_RESERVE_LOG_ODDS
    return MAX_RESERVE_LOG_ODDS * tanh(reserve_count / war_count / RESERVE_SCALE)


@cache
def _sample_margins(rules: Rules) -> NDArray[np.intp]:
    """Return the frequency of each margin between equal players, from the greatest loss upwards."""
    war, random = War(rules=rules), Random(0)
    knowledge = infer_knowledge(war)
    policy = Policy(knowledge, rules, BySide(Memory.PERFECT, Memory.PERFECT), war.reserves)
    decks = BySide(*(sample_decks(belief, MARGIN_SAMPLE_COUNT, random) for belief in knowledge.beliefs))
    rollouts = Rollouts(war, decks, policy, random)
    rollouts.play()
    counts = np.bincount(rollouts.margins + rules.army_size, minlength=2 * rules.army_size + 1)
    return counts + counts[::-1]
