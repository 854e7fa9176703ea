"""The five types of card."""

from enum import StrEnum


class CardType(StrEnum):
    UNIT = "unit"
    ACTION = "action"
    TERRITORY = "territory"
    ITEM = "item"
    COUNTER = "counter"


PIECE_TYPES = frozenset({CardType.UNIT, CardType.ITEM, CardType.TERRITORY})
"""The types that stay in play."""
