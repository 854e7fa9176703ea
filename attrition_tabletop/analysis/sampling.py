"""Random decks that are consistent with a belief.

Random numbers come from `random.Random`, because the standalone app does not include `numpy.random`.
"""

from random import Random

import numpy as np
from numpy.typing import NDArray

from attrition_tabletop.analysis.beliefs import UNPLACED, Belief


def draw_integers(random: Random, count: int) -> NDArray[np.uint16]:
    """Return `count` uniform integers of 16 bits."""
    return np.frombuffer(random.randbytes(2 * count), "<u2")


def draw_fractions(random: Random, count: int) -> NDArray[np.float64]:
    """Return `count` uniform numbers in [0, 1)."""
    return np.asarray(np.frombuffer(random.randbytes(4 * count), "<u4") / 2**32)


def sample_decks(belief: Belief, count: int, random: Random) -> NDArray[np.intp]:
    """Return `count` rows of card numbers, top card first."""
    cumulative_weights = np.cumsum(list(belief.values()))
    choices = np.searchsorted(cumulative_weights, draw_fractions(random, count) * cumulative_weights[-1])
    slots: NDArray[np.intp] = np.array([arrangement.slots for arrangement in belief], np.intp)[choices]
    pool_size = max(len(arrangement.pool) for arrangement in belief)
    if not pool_size:
        return slots
    pools = np.array([pool + (UNPLACED,) * (pool_size - len(pool)) for _, pool in belief], np.intp)[choices]
    # The padding sorts last, so that no slot receives it.
    sort_keys = draw_fractions(random, pools.size).reshape(pools.shape) + (pools == UNPLACED)
    shuffled_pools = np.take_along_axis(pools, sort_keys.argsort(), axis=1)
    is_unplaced = slots == UNPLACED
    return np.where(is_unplaced, np.take_along_axis(shuffled_pools, is_unplaced.cumsum(1) - 1, axis=1), slots)
