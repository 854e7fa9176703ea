"""Cards, decks and sets."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from attrition_tabletop.errors import InputError
from attrition_tabletop.zones.cards.ability import Ability, Token
from attrition_tabletop.zones.cards.card_type import CardType

DECK_SIZE = 50
TOKEN_ID = 0


@dataclass(frozen=True, slots=True)
class Card:
    id: int
    name: str
    type: CardType
    cost: int
    attack: int = 0
    health: int = 0
    ability: Ability = field(default_factory=Ability)
    copies: int = 1
    deck: str = ""
    picture: Path | bytes | None = None  # a file, or the content of an uploaded JPEG file
    flavour: str = ""
    subtype: str = ""
    picture_focus: tuple[float, float] | None = None
    """The percentages, from the left and from the top, of the point that a crop keeps. None: no crop."""
    frame_colour: str = ""
    deck_colour: str = ""
    # The bots' cache. A dictionary lookup would hash the ability, which takes longer than most evaluations.
    bot_profile: Any = field(default=None, init=False, repr=False, compare=False)

    @staticmethod
    def from_token(token: Token) -> Card:
        return Card(TOKEN_ID, token.name, CardType.UNIT, 0, token.attack, token.health, token.ability)

    @property
    def is_token(self) -> bool:
        return self.id == TOKEN_ID


class Deck(NamedTuple):
    name: str
    cards: Mapping[int, Card]

    @property
    def size(self) -> int:
        return sum(card.copies for card in self.cards.values())

    @property
    def free_text_share(self) -> float:
        """The fraction of the copies that have text which the referee does not execute."""
        return sum(card.copies for card in self.cards.values() if card.ability.unparsed_clauses) / self.size

    def list_card_ids(self) -> list[int]:
        """Return one id for each copy, sorted so that the order of the sheet's rows has no effect."""
        return [id for id in sorted(self.cards) for _ in range(self.cards[id].copies)]


@dataclass(frozen=True)
class CardSet:
    cards: tuple[Card, ...]

    @property
    def decks(self) -> tuple[Deck, ...]:
        cards_by_deck: dict[str, dict[int, Card]] = {}
        for card in self.cards:
            if card.deck:
                cards_by_deck.setdefault(card.deck, {})[card.id] = card
        return tuple(Deck(name, cards) for name, cards in cards_by_deck.items())

    def get_deck(self, name: str) -> Deck:
        decks = self.decks
        for deck in decks:
            if deck.name.casefold() == name.strip().casefold():
                return deck
        deck_names = ", ".join(deck.name for deck in decks) or "none"
        raise InputError(f"there is no deck called {name!r}; the sheet has {deck_names}")
