"""A search that keeps a small Swiss field free of rematches in later rounds too.

The best pairing of one round can be a dead end: after three rounds, six players can form two triangles of
players who have not met, and no fourth round pairs those.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain

type Edge = tuple[int, int]

# The search enumerates every pairing. A larger field has no dead end in its first seven rounds.
MAX_PLAYER_COUNT = 10
# Proving that no schedule exists takes exponential time, so the search gives up.
MAX_STEP_COUNT = 1000


def find_completable_matching(
    node_count: int, weights: Mapping[Edge, int], later_round_count: int
) -> list[Edge] | None:
    """Return the heaviest perfect matching after which the unused edges fill the later rounds, or None."""
    search, edges = _Search(tuple(range(node_count))), frozenset(weights)
    matchings = list(_generate_matchings(search.nodes, edges))
    matchings.sort(key=lambda matching: -sum(weights[edge] for edge in matching))
    for matching in matchings:
        if search.can_fill_rounds(edges.difference(matching), later_round_count):
            return matching
    return None


@dataclass
class _Search:
    nodes: tuple[int, ...]
    step_count: int = 0

    def can_fill_rounds(self, edges: frozenset[Edge], round_count: int) -> bool:
        if round_count == 0:
            return True
        self.step_count += 1
        if self.step_count > MAX_STEP_COUNT:
            return False
        degrees = Counter(chain.from_iterable(edges))
        node = min(self.nodes, key=degrees.__getitem__)
        if degrees[node] < round_count:
            return False
        # The rounds can be played in any order, so one edge is either in the next round or in none.
        edge = min(edge for edge in edges if node in edge)
        other_nodes = tuple(other for other in self.nodes if other not in edge)
        return any(
            self.can_fill_rounds(edges.difference(matching, [edge]), round_count - 1)
            for matching in _generate_matchings(other_nodes, edges)
        ) or self.can_fill_rounds(edges - {edge}, round_count)


def _generate_matchings(nodes: tuple[int, ...], edges: frozenset[Edge]) -> Iterator[list[Edge]]:
    if not nodes:
        yield []
    for other in nodes[1:]:
        if (edge := (nodes[0], other)) in edges:
            remaining_nodes = tuple(node for node in nodes if node not in edge)
            yield from ([edge, *rest] for rest in _generate_matchings(remaining_nodes, edges))
