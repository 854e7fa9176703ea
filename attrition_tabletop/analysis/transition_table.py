"""The referee's graph of positions, copied into arrays so that many rollouts can advance at once."""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from attrition_tabletop.core.cards import BLACK, RED, BySide
from attrition_tabletop.core.position import BATTLE, CHALLENGE, OVER
from attrition_tabletop.core.rules import Result
from attrition_tabletop.core.transitions import CONCEDE, Node, get_start_node

CONCEDE_COLUMN = len(Result)


class TransitionTable(NamedTuple):
    """Each array has one row for each node."""

    successors: NDArray[np.intp]
    """The next node for each `Result`, and for a Concede in `CONCEDE_COLUMN`."""
    is_challenge: NDArray[np.bool]
    is_battle: NDArray[np.bool]
    is_over: NDArray[np.bool]
    winners: NDArray[np.intp]
    """0 for Red and 1 for Black, where the position has a winner."""
    margins: NDArray[np.intp]
    """Red's margin, where the War is over."""
    start_rows: dict[BySide[int], int]
    """The node at the start of a turn, by army sizes."""


@cache
def build_transition_table(army_size: int, layer_size: int) -> TransitionTable:
    """Return the table, which offers each Challenge. A side without a reserve must concede."""
    all_sizes = [BySide(*sizes) for sizes in product(range(1, army_size + 1), repeat=2)]
    nodes = [get_start_node(sizes, layer_size) for sizes in all_sizes]
    rows_by_id = {id(node): row for row, node in enumerate(nodes)}

    def get_row(node: Node) -> int:
        if id(node) not in rows_by_id:
            rows_by_id[id(node)] = len(nodes)
            nodes.append(node)
        return rows_by_id[id(node)]

    # `nodes` grows during the loop, until it holds every reachable node.
    successors = [
        [0] * (CONCEDE_COLUMN + 1)
        if node.phase is OVER
        else [
            *(get_row(node[result]) for result in Result),
            get_row(node[CONCEDE]) if node.phase is CHALLENGE else 0,
        ]
        for node in nodes
    ]
    return TransitionTable(
        successors=np.array(successors, np.intp),
        is_challenge=np.array([node.phase is CHALLENGE for node in nodes]),
        is_battle=np.array([node.phase is BATTLE for node in nodes]),
        is_over=np.array([node.phase is OVER for node in nodes]),
        winners=np.array([node.winner is BLACK for node in nodes], np.intp),
        margins=np.array(
            [node.outcome.get_signed_margin(RED) if node.outcome else 0 for node in nodes], np.intp
        ),
        start_rows={sizes: row for row, sizes in enumerate(all_sizes)},
    )
