"""Monte Carlo tree search in batches: each batch of rollouts improves the policy of the next."""

from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from attrition_tabletop.analysis.beliefs import UNPLACED
from attrition_tabletop.analysis.knowledge import Knowledge
from attrition_tabletop.analysis.memory import Memory
from attrition_tabletop.analysis.objective import Objective
from attrition_tabletop.analysis.policy import Policy
from attrition_tabletop.analysis.rollouts import Rollouts
from attrition_tabletop.analysis.sampling import sample_decks
from attrition_tabletop.core.cards import BySide
from attrition_tabletop.war import War

EXPLORATION_NOISE = 1.6
FINAL_NOISE = 0.25
TREE_DEPTH_TURNS = 12
BATCH_WEIGHT_GROWTH = 1.8
"""Later batches come from a better policy, so each weighs this much more than the one before."""
TREE_STANDARD_ERROR = 0.05
"""The error that a tree adds to the difference of two choices, by missing lines that the solver finds."""
MAX_UNPLACED_COUNT = 10
"""With more unseen cards than this, rollouts rarely share a history, and a tree would learn nothing."""


class SearchSize(NamedTuple):
    batch_count: int
    """The number of batches that only improve the policy."""
    batch_size: int
    """The number of pairs of decks in each of those batches."""
    final_size: int
    """The number of pairs of decks in the batch that gives the result."""


class Samples(NamedTuple):
    """The last batch of a search. Each array has a column for each sampled pair of decks.

    At a lost Clash there are two rows, for a Challenge and a Concede with the same decks; otherwise one.
    """

    utilities: NDArray[np.float64]
    """Red's."""
    margins: NDArray[np.intp]
    mean_choice_count: float
    """The number of choices in a rollout, after the one that is being rated."""


def run_search(
    war: War,
    knowledge: Knowledge,
    objective: Objective,
    memories: BySide[Memory],
    size: SearchSize,
    random: Random,
) -> Samples:
    """Improve the policy if a tree is useful, and return the rollouts that it then plays."""
    policy = Policy(knowledge, war.rules, memories, war.reserves)
    choices = [True, False] if war.may_challenge else [False]

    def play_batch(sample_count: int) -> tuple[Rollouts, NDArray[np.float64]]:
        samples = (sample_decks(belief, sample_count, random) for belief in knowledge.beliefs)
        decks = BySide(*(np.tile(deck, (len(choices), 1)) for deck in samples))
        rollouts = Rollouts(war, decks, policy, random)
        rollouts.play(np.repeat(choices, sample_count) if war.may_challenge else None)
        return rollouts, objective.get_utilities(rollouts.margins, rollouts.reserves)

    final_size = size.final_size
    if is_tree_useful(knowledge):
        policy.set_noise(EXPLORATION_NOISE)
        for index in range(size.batch_count):
            _update_policy(policy, *play_batch(size.batch_size), BATCH_WEIGHT_GROWTH**index)
    else:
        final_size += size.batch_count * size.batch_size // 2
    policy.set_noise(FINAL_NOISE)
    rollouts, utilities = play_batch(final_size)
    shape = len(choices), final_size
    return Samples(
        utilities.reshape(shape), rollouts.margins.reshape(shape), rollouts.choice_count / len(utilities)
    )


def is_tree_useful(knowledge: Knowledge) -> bool:
    return sum(next(iter(belief)).slots.count(UNPLACED) for belief in knowledge.beliefs) <= MAX_UNPLACED_COUNT


def _update_policy(policy: Policy, rollouts: Rollouts, utilities: NDArray[np.float64], weight: float) -> None:
    if decisions := rollouts.decisions[:TREE_DEPTH_TURNS]:
        indices, sides, tree_nodes, choices = map(np.concatenate, zip(*decisions, strict=True))
        policy.learn(tree_nodes, choices, np.where(sides, 1 - utilities[indices], utilities[indices]), weight)
