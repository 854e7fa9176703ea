"""Cards, their parsed abilities, and decks."""

from attrition_tabletop.zones.cards.card_type import CardType
from attrition_tabletop.zones.cards.deck import DECK_SIZE, Card, CardSet, Deck

__all__ = ["DECK_SIZE", "Card", "CardSet", "CardType", "Deck"]
