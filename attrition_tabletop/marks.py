"""The scanner mark of each printed card. The numbers must never change: cards are already printed.

A mark is an index into OpenCV's ArUco dictionary of 1,000 patterns of 5 x 5 cells.
"""

from attrition_tabletop.core.cards import Card, Rank

MAX_ZONES_ID = 900
_ZONES_MARK_OFFSET = 99
_CARDS_BY_MARK = tuple(Card(rank.symbol + suit) for suit in "HDCS" for rank in Rank)


def get_card_mark(card: Card) -> int:
    return _CARDS_BY_MARK.index(card)


def get_card_by_mark(mark: int) -> Card | None:
    return _CARDS_BY_MARK[mark] if 0 <= mark < len(_CARDS_BY_MARK) else None


def get_zones_mark(card_id: int) -> int:
    return _ZONES_MARK_OFFSET + card_id


def get_zones_id_by_mark(mark: int) -> int | None:
    return mark - _ZONES_MARK_OFFSET if 1 <= mark - _ZONES_MARK_OFFSET <= MAX_ZONES_ID else None
