"""How the two sides decide during a rollout. A side uses only cards whose position it could remember."""

from collections.abc import Iterable
from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from attrition_tabletop.analysis.beliefs import list_certain_slots, list_possible_cards
from attrition_tabletop.analysis.knowledge import (
    BATTLE_GAIN,
    FAILURE_GAIN,
    RESCUE_GAIN,
    RESERVE_COST,
    Knowledge,
)
from attrition_tabletop.analysis.memory import Memory
from attrition_tabletop.analysis.sampling import draw_integers
from attrition_tabletop.core.cards import DECK, BySide
from attrition_tabletop.core.rules import Rules

type Integers = NDArray[np.intp]
type Masks = NDArray[np.uint64]

CARD_BITS = np.array([1 << card.number for card in DECK], np.uint64)
"""The mask of each card number."""

# A preference for a Challenge is measured in casualties, as its gain is.
COUNTING_NOISE = 0.02
"""The noise of a side that does not plan, in the unit of preferences."""

TREE_BITS = 17
TREE_PRIOR_WEIGHT = 1.0
"""The number of rollouts at the node's mean value with which each choice's mean starts."""
TREE_GAIN = 20.0
"""The preference that one unit of utility is worth."""

_QUANTILES = (np.arange(256) + 0.5) / 256
_LOGISTIC_NOISE = np.log(_QUANTILES / (1 - _QUANTILES))


def _create_mask(card_numbers: Iterable[int]) -> int:
    return sum(1 << number for number in card_numbers)


@cache
def _tabulate_masks(rules: Rules) -> Masks:
    """Return two rows by enemy card number: the cards that beat it, and those that tie with it."""
    winning_masks = [_create_mask(card.number for card in DECK if rules.beats(card, enemy)) for enemy in DECK]
    tying_masks = [_create_mask(card.number for card in DECK if card.rank is enemy.rank) for enemy in DECK]
    return np.array([winning_masks, tying_masks], np.uint64)


class Policy:
    """A greedy rule with noise, which `learn` improves wherever rollouts share a public history.

    A node of the search tree is a hash of the cards and choices since the root. Rare collisions add noise.
    """

    def __init__(
        self, knowledge: Knowledge, rules: Rules, memories: BySide[Memory], reserves: BySide[int | None]
    ):
        self.remembered_mask = 0
        """The cards whose position their owner remembers once they have been turned."""
        self.unlocated_masks = np.zeros(2, np.uint64)
        """Each side's cards that may be alive, and whose position it does not know at the root."""
        for side, (belief, army, memory) in enumerate(
            zip(knowledge.beliefs, rules.armies, memories, strict=True)
        ):
            remembered = {card.number for card in memory.remembered_cards.intersection(army)}
            unlocated = list_possible_cards(belief) - remembered.intersection(list_certain_slots(belief))
            self.remembered_mask |= _create_mask(remembered)
            self.unlocated_masks[side] = _create_mask(unlocated)
        self._winning_masks, self._tying_masks = _tabulate_masks(rules)
        self._base_preferences = np.array(
            [FAILURE_GAIN - RESERVE_COST * (count is not None) for count in reserves]
        )
        self._is_planner = np.array([memory is not Memory.COUNTING for memory in memories])
        self._advantages = np.zeros(2**TREE_BITS, np.float32)
        self._weights, self._totals = np.zeros((2, 2**TREE_BITS, 2), np.float32)
        self.set_noise(0.0)

    def set_noise(self, noise: float) -> None:
        self._noises = np.where(self._is_planner, noise, COUNTING_NOISE)

    def choose(
        self, sides: Integers, candidates: Masks, enemies: Integers, tree_nodes: Integers, random: Random
    ) -> NDArray[np.bool]:
        """Return whether each side challenges, if it thinks that its Reinforcement is one of `candidates`."""
        win_counts = np.bitwise_count(candidates & self._winning_masks[enemies])
        tie_counts = np.bitwise_count(candidates & self._tying_masks[enemies])
        gains = (RESCUE_GAIN - FAILURE_GAIN) * win_counts + (BATTLE_GAIN - FAILURE_GAIN) * tie_counts
        preferences = self._base_preferences[sides] + gains / np.bitwise_count(candidates)
        noise = _LOGISTIC_NOISE[draw_integers(random, len(sides)) >> 8] * self._noises[sides]
        is_challenge: NDArray[np.bool] = (
            preferences + noise + self._advantages[tree_nodes] * self._is_planner[sides] > 0
        )
        return is_challenge

    def learn(
        self, tree_nodes: Integers, choices: Integers, utilities: NDArray[np.float64], weight: float
    ) -> None:
        """Add the deciding sides' `utilities` at `tree_nodes`. `choices` are 1 for a Challenge."""
        indices = 2 * tree_nodes + choices
        np.add.at(self._weights.reshape(-1), indices, np.float32(weight))
        np.add.at(self._totals.reshape(-1), indices, (weight * utilities).astype(np.float32))
        weights, totals = self._weights[tree_nodes].T, self._totals[tree_nodes].T
        node_means = (totals[0] + totals[1]) / (weights[0] + weights[1])
        prior_weight = TREE_PRIOR_WEIGHT * weight
        means = (totals + prior_weight * node_means) / (weights + prior_weight)
        self._advantages[tree_nodes] = TREE_GAIN * (means[1] - means[0])
