"""Predicts when a survivor is drawn again. Players do not always keep the order, so it is only evidence."""

from collections.abc import Iterator

from attrition_tabletop.core.cards import Card, Side
from attrition_tabletop.core.turn import Turn
from attrition_tabletop.war import Phase, War
from scanner.tracking.decoding.identity_cache import cache_by_identity


def _locate_survivors(war: War, side: Side) -> Iterator[tuple[Turn, range]]:
    """Yield the turns that `side` won, latest first, with their survivors' deck indices (top card 0)."""
    living_count, drawn_count = war.army_sizes.of(side), war.turn.count_stakes(side)
    for turn in reversed(war.history):
        if not isinstance(turn, Turn):
            break
        stake = turn.count_stakes(side)
        if turn.winner is side:
            yield turn, range(living_count - stake - drawn_count, living_count - drawn_count)
        else:
            living_count += stake
        drawn_count += stake


def _get_draw_indices(war: War) -> range:
    """Return the possible deck indices of the next card. They are negative for a layer already drawn."""
    layer_size = war.rules.layer_size
    if war.phase is Phase.BATTLE:
        return range(-layer_size, 0)
    return range(-layer_size * war.turn.layers, 0) if war.phase is Phase.CASUALTIES else range(1)


@cache_by_identity
def count_cards_above(war: War, card: Card, from_index: int) -> int:
    """Return the minimum number of cards between `from_index` and `card`."""
    for turn, indices in _locate_survivors(war, card.side):
        if card in turn.cards:
            return max(0, indices.start - from_index)
    return 0


@cache_by_identity
def measure_order_error(war: War, card: Card) -> int:
    """Return by how many draws `card` is early, or 1 if every possible index holds a different known card."""
    draw_indices = _get_draw_indices(war)
    possible = set(draw_indices)
    for turn, indices in _locate_survivors(war, card.side):
        if not possible or indices.stop <= draw_indices.start:
            break
        if not turn.layers and card not in turn.cards:
            possible.difference_update(indices)
    return count_cards_above(war, card, draw_indices[-1]) or int(not possible)


def measure_displacement(war: War, card: Card) -> int | None:
    """Return by how many draws `card` is early, or late if negative. Return None if that is not exact."""
    if war.phase in (Phase.CLASH, Phase.CHALLENGE):
        for turn, indices in _locate_survivors(war, card.side):
            if card in turn.cards:
                return indices.start if len(indices) == 1 else None
    return None
