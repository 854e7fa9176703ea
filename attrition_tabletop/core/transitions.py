"""The transitions of `Position` as a memoized graph, in which a move is one dictionary lookup."""

from functools import cache, lru_cache
from typing import Final

from attrition_tabletop.core.cards import BySide, Side
from attrition_tabletop.core.position import CLASH, Position
from attrition_tabletop.core.rules import Result

CONCEDE: Final = None
"""The move that has no comparison."""
UNLIMITED_RESERVES: BySide[int | None] = BySide(None, None)


class Node(dict[Result | None, "Node"]):
    """A position. `node[result]` and `node[CONCEDE]` are its successors, computed on first use."""

    __slots__ = ("army_sizes", "layers", "outcome", "phase", "position", "winner")

    def __init__(self, position: Position) -> None:
        self.position = position
        # A slot is read faster than a tuple's named field.
        self.phase, self.winner, self.outcome = position.phase, position.winner, position.outcome
        self.army_sizes, self.layers = position.army_sizes, position.layers

    def __missing__(self, move: Result | None) -> Node:
        position = self.position.after_concession() if move is CONCEDE else self.position.after(move)
        successor = self[move] = get_node(position)
        return successor

    def __repr__(self) -> str:
        return f"Node({self.position})"

    def without_reserves(self, side: Side) -> Node:
        """Return this position once `side` has spent its last reserve."""
        has_reserves = self.position.has_reserves.with_value(side, False)
        return get_node(self.position._replace(has_reserves=has_reserves))


@cache
def get_node(position: Position) -> Node:
    """Return the one node of `position`. Compare nodes with `is`."""
    return Node(position)


@lru_cache(maxsize=8192)
def get_start_node(
    army_sizes: BySide[int], layer_size: int, reserves: BySide[int | None] = UNLIMITED_RESERVES
) -> Node:
    """Return the node at the start of a turn."""
    return get_node(Position(CLASH, army_sizes, BySide(reserves.red != 0, reserves.black != 0), layer_size))
