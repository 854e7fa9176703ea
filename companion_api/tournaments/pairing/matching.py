"""Maximum-weight matching, by rustworkx."""

from collections.abc import Sequence


def find_matching(node_count: int, edges: Sequence[tuple[int, int, int]]) -> list[tuple[int, int]]:
    """Return the heaviest of the largest matchings, sorted. An edge is (node, node, weight)."""
    import rustworkx  # The standalone app downloads it on first use.

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(node_count))
    graph.add_edges_from(edges)
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in pairs)
