"""Swiss pairing, as a minimum-cost perfect matching."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations, groupby, pairwise
from typing import NamedTuple

from companion_api.tournaments.pairing import lookahead
from companion_api.tournaments.pairing.history import History
from companion_api.tournaments.pairing.lookahead import Edge
from companion_api.tournaments.pairing.matching import find_matching

# Matching takes cubic time, so a large field is paired in blocks of consecutive ranks. A player has met at
# most 29 others, fewer than half of a block, so the block has a pairing without rematches (Dirac's theorem).
MIN_BLOCK_SIZE = 64
MAX_COLOUR_IMBALANCE = 2


class Cost(NamedTuple):
    """The cost of one pair. A round minimizes the sum of each field before that of the next."""

    earlier_meetings: int = 0
    earlier_byes: int = 0
    exceeds_colour_limit: int = 0
    squared_point_difference: int = 0
    colour_conflict: int = 0
    distance_from_preferred_opponent: int = 0


def pair_swiss(
    players: Sequence[int], points: Mapping[int, float], history: History, later_round_count: int = 0
) -> list[tuple[int, ...]]:
    """Return the pairs, the leaders first, and then any bye. `players` is sorted by points, then by seed.

    `later_round_count` is the number of rounds that are known to follow this one.
    """
    block_count = max(1, len(players) // MIN_BLOCK_SIZE)
    starts = [2 * (index * (len(players) // 2) // block_count) for index in range(block_count)]
    return [
        pair
        for start, end in pairwise([*starts, len(players)])
        for pair in _pair_block(players[start:end], points, history, later_round_count)
    ]


def _pair_block(
    players: Sequence[int], points: Mapping[int, float], history: History, later_round_count: int
) -> list[tuple[int, ...]]:
    costs, bye_index = _compute_costs(players, points, history), len(players)
    matching = _match_indices(costs, len(players) + len(players) % 2, later_round_count)
    pairs: list[tuple[int, ...]] = []
    for first, second in matching:
        if second != bye_index:
            # Where the history does not decide, the higher rank is Red at every other table.
            order = (second, first) if len(pairs) % 2 else (first, second)
            pairs.append(history.assign_colours(*(players[index] for index in order)))
    return pairs + [(players[first],) for first, second in matching if second == bye_index]


def _match_indices(costs: Mapping[Edge, Cost], node_count: int, later_round_count: int) -> list[Edge]:
    scales = _compute_scales(list(costs.values()), pair_count=node_count // 2)
    ceiling = scales[0] * (1 + max(cost.earlier_meetings for cost in costs.values()))
    weights = {edge: ceiling - int(math.sumprod(cost, scales)) for edge, cost in costs.items()}
    if later_round_count and node_count <= lookahead.MAX_PLAYER_COUNT:
        unused_weights = {
            edge: weights[edge]
            for edge, cost in costs.items()
            if not cost.earlier_meetings + cost.earlier_byes
        }
        if matching := lookahead.find_completable_matching(node_count, unused_weights, later_round_count):
            return matching
    return find_matching(node_count, [(*edge, weight) for edge, weight in weights.items()])


def _compute_costs(players: Sequence[int], points: Mapping[int, float], history: History) -> dict[Edge, Cost]:
    """Return the cost of each pair of indices into `players`. The index `len(players)` is the bye."""
    half_points = [round(2 * points[player]) for player in players]
    balances = [history.colour_balances[player] for player in players]
    # Within a group on equal points, the top half meets the bottom half.
    group_sizes = [len(list(group)) for _, group in groupby(half_points)]
    preferred_distances = [size // 2 for size in group_sizes for _ in range(size)]
    costs = {}
    for first, second in combinations(range(len(players)), 2):
        is_same_colour_due = balances[first] * balances[second] > 0
        conflict = min(abs(balances[first]), abs(balances[second])) if is_same_colour_due else 0
        difference = half_points[first] - half_points[second]
        costs[first, second] = Cost(
            history.count_meetings(players[first], players[second]),
            0,
            conflict >= MAX_COLOUR_IMBALANCE,
            difference**2,
            conflict,
            (second - first - (1 if difference else preferred_distances[first])) ** 2,
        )
    if len(players) % 2:
        # The bye is an opponent who is a win behind the last player.
        bye_half_points = min(half_points) - 2
        for index, player in enumerate(players):
            costs[index, len(players)] = Cost(
                earlier_byes=history.bye_counts[player],
                squared_point_difference=(half_points[index] - bye_half_points) ** 2,
                distance_from_preferred_opponent=(len(players) - index) * len(players),
            )
    return costs


def _compute_scales(costs: Sequence[Cost], pair_count: int) -> list[int]:
    """Return a factor for each field, such that one unit outweighs the later fields of a whole round."""
    scales = [1]
    for values in reversed(list(zip(*costs, strict=True))[1:]):
        scales.insert(0, scales[0] * (max(values) * pair_count + 1))
    return scales
