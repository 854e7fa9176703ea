"""The 52 cards, the two armies, and the comparison of ranks."""

from enum import IntEnum, StrEnum
from functools import cached_property
from typing import NamedTuple, NoReturn

from attrition_tabletop.errors import InputError


class Side(StrEnum):
    """Red has the hearts and diamonds, Black the clubs and spades."""

    RED = "red"
    BLACK = "black"

    enemy: Side

    @property
    def label(self) -> str:
        return self.capitalize()


RED, BLACK = Side.RED, Side.BLACK
RED.enemy, BLACK.enemy = BLACK, RED


class BySide[T](NamedTuple):
    """One value for each army."""

    red: T
    black: T

    def of(self, side: Side) -> T:
        return self.red if side == RED else self.black

    def with_value(self, side: Side, value: T) -> BySide[T]:
        return BySide(value, self.black) if side == RED else BySide(self.red, value)


class Rank(IntEnum):
    """A rank's value is its base power."""

    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    @cached_property
    def symbol(self) -> str:
        """The corner index, such as `7`, `10` or `Q`."""
        return str(self.value) if self <= Rank.TEN else self.name[0]

    @cached_property
    def label(self) -> str:
        return self.name.capitalize()

    def beats(self, other: Rank, *, two_beats_ace: bool = True) -> bool:
        """The higher rank wins, except that a Two beats an Ace."""
        if two_beats_ace and {self, other} == {Rank.TWO, Rank.ACE}:
            return self is Rank.TWO
        return self > other


class Suit(StrEnum):
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"
    SPADES = "S"

    @cached_property
    def symbol(self) -> str:
        return {"H": "♥", "D": "♦", "C": "♣", "S": "♠"}[self]

    @cached_property
    def label(self) -> str:
        return self.name.capitalize()

    @property
    def side(self) -> Side:
        return RED if self in (Suit.HEARTS, Suit.DIAMONDS) else BLACK


class Card:
    """A card, parsed from a name such as `QS`, `th` or `10♥`. Instances are interned: `is` equals `==`."""

    __slots__ = ("army_bit", "bit", "code", "number", "rank", "side", "suit")

    rank: Rank
    suit: Suit
    side: Side
    code: str
    """The card in War notation, such as `10H` or `QS`."""
    number: int
    """The card's index in `DECK`."""
    bit: int
    """`1 << number`, for a set of cards as a bit mask."""
    army_bit: int
    """The card's bit in a mask of one army. Python is fastest with integers of up to 30 bits."""

    def __new__(cls, name: str | Card) -> Card:
        if isinstance(name, Card):
            return name
        # Phone keyboards append a variation selector to a suit symbol.
        card = _CARDS_BY_NAME.get(str(name).strip().rstrip("\ufe0e\ufe0f").upper())
        if card is None:
            name = str(name)[:20]
            raise InputError(
                t"{name!r} is not a card: write the rank, then the suit, as in 10H or QS", code="invalid_card"
            )
        return card

    @staticmethod
    def of(rank: Rank, suit: Suit) -> Card:
        return Card(rank.symbol + suit)

    @property
    def label(self) -> str:
        """The full name, such as `Queen of Spades`."""
        return f"{self.rank.label} of {self.suit.label}"

    @property
    def symbol(self) -> str:
        """The rank with the suit symbol, such as `Q♠`."""
        return self.rank.symbol + self.suit.symbol

    def beats(self, other: Card) -> bool:
        """Compare under the standard rules. `Rules.beats` compares under any."""
        return self.rank.beats(other.rank)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("Card is immutable")

    def __lt__(self, other: Card) -> bool:
        """Compare by index in `DECK`, for sorting. `beats` compares strength."""
        return self.number < other.number

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (self.code,)

    def __str__(self) -> str:
        return self.code

    def __repr__(self) -> str:
        return f'Card("{self.code}")'


def _create_deck() -> tuple[Card, ...]:
    deck: list[Card] = []
    for suit in Suit:
        for rank in Rank:
            card = object.__new__(Card)
            number = len(deck)
            attributes = {"rank": rank, "suit": suit, "side": suit.side, "code": rank.symbol + suit}
            bits = {"number": number, "bit": 1 << number, "army_bit": 1 << number % (2 * len(Rank))}
            for name, value in (attributes | bits).items():
                object.__setattr__(card, name, value)
            deck.append(card)
    return tuple(deck)


DECK = _create_deck()
"""Hearts, diamonds, clubs, spades; each from Two up to Ace."""

ARMY_SIZE = len(DECK) // 2
ARMIES = BySide(DECK[:ARMY_SIZE], DECK[ARMY_SIZE:])

_OUTLINE_SUIT_SYMBOLS = {"H": "♡", "D": "♢", "C": "♧", "S": "♤"}
_CARDS_BY_NAME = {
    rank + suit: card
    for card in DECK
    for rank in (card.rank.symbol, card.rank.symbol.replace("10", "T"))
    for suit in (card.suit.value, card.suit.symbol, _OUTLINE_SUIT_SYMBOLS[card.suit])
}


def format_with_card_symbols(error: InputError) -> str:
    """Return the reason of `error`, with each `Card` that it interpolates written as `J♦`, not `JD`."""
    return error.format_reason(lambda value: value.symbol if isinstance(value, Card) else value)
