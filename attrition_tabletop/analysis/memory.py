"""The engine's strength levels: how much of the deck order it remembers."""

from enum import IntEnum

from attrition_tabletop.core.cards import DECK, Card, Rank


class Memory(IntEnum):
    """Every level counts the Boneyard. They differ in which survivors' positions they remember."""

    COUNTING = 1
    ACES_AND_KINGS = 2
    HIGH_CARDS = 3
    PERFECT = 4

    @property
    def remembered_cards(self) -> frozenset[Card]:
        lowest_rank = _LOWEST_REMEMBERED_RANKS[self]
        return frozenset(card for card in DECK if lowest_rank and card.rank >= lowest_rank)


_LOWEST_REMEMBERED_RANKS = {
    Memory.COUNTING: None,
    Memory.ACES_AND_KINGS: Rank.KING,
    Memory.HIGH_CARDS: Rank.TEN,
    Memory.PERFECT: Rank.TWO,
}
