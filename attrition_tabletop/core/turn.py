"""One turn of a War: the cards shown and the result."""

from enum import StrEnum
from typing import NamedTuple

from attrition_tabletop.core.cards import RED, Card, Side
from attrition_tabletop.core.position import count_stakes
from attrition_tabletop.core.rules import STANDARD_RULES, Result, Rules

LAYER_SIZE = STANDARD_RULES.layer_size


class Stage(StrEnum):
    CLASH = "clash"
    REINFORCEMENT = "reinforcement"
    BATTLE = "battle"


class Comparison(NamedTuple):
    """Two cards that were compared."""

    stage: Stage
    red: Card
    black: Card
    winner: Side | None

    def card(self, side: Side) -> Card:
        return self.red if side is RED else self.black


class Turn(NamedTuple):
    cards: tuple[Card, ...] = ()
    """The compared cards, in the order shown: Clash, Reinforcement, champions."""
    winner: Side | None = None
    """The winner of the latest comparison, or of the War by attrition. None after a tie."""
    challenger: Side | None = None
    layers: int = 0
    hidden: tuple[Card | None, ...] = ()
    """The face-down casualties of a Battle's loser; None for each one that was not shown."""
    conceded: bool = False
    """Whether the loser declined a permitted Challenge."""
    rules: Rules = STANDARD_RULES

    def with_hidden_cards(self, hidden: tuple[Card | None, ...]) -> Turn:
        """Return this turn with `hidden` appended to the loser's face-down casualties."""
        return Turn(
            self.cards, self.winner, self.challenger, self.layers, self.hidden + hidden, False, self.rules
        )

    def count_stakes(self, side: Side) -> int:
        """Return the number of cards that `side` has on the table, face up or down."""
        if len(self.cards) < 2:
            return sum(card.side is side for card in self.cards)
        return count_stakes(side is self.challenger, self.layers, self.rules.layer_size)

    def get_clash_card(self, side: Side) -> Card:
        return self.cards[0] if self.cards[0].side is side else self.cards[1]

    @property
    def reinforcement(self) -> Card | None:
        return self.cards[2] if self.challenger else None

    @property
    def champions(self) -> tuple[Card, ...]:
        return self.cards[3 if self.challenger else 2 :]

    @property
    def unpaired_card(self) -> Card | None:
        """A Clash card or champion whose opponent has not been shown yet."""
        cards = self.cards
        return cards[-1] if (len(cards) - (self.challenger is not None)) % 2 else None

    @property
    def comparisons(self) -> tuple[Comparison, ...]:
        if len(self.cards) < 2:
            return ()
        comparisons = [self._compare(Stage.CLASH, *self.cards[:2])]
        if self.challenger:
            opposing_card = self.get_clash_card(self.challenger.enemy)
            comparisons.append(self._compare(Stage.REINFORCEMENT, self.cards[2], opposing_card))
        pairs = zip(self.champions[::2], self.champions[1::2], strict=False)
        return (*comparisons, *(self._compare(Stage.BATTLE, *pair) for pair in pairs))

    @property
    def latest_pair(self) -> tuple[Card, Card]:
        """The two cards of the latest comparison. Requires that no card is unpaired."""
        if self.challenger and len(self.cards) == 3:
            return self.get_clash_card(self.challenger.enemy), self.cards[2]
        return self.cards[-2], self.cards[-1]

    @property
    def latest_result(self) -> Result:
        first, second = self.latest_pair
        return self.rules.results[first][second]

    @property
    def decisive(self) -> Card | None:
        """The card whose comparison settled the turn. A turn that ends in attrition has none."""
        if self.winner is None:
            return None
        first, second = self.latest_pair
        if first.rank is second.rank:
            return None
        return first if first.side is self.winner else second

    @property
    def casualties(self) -> tuple[Card | None, ...]:
        """The loser's stakes; None for each one that was not shown."""
        winner = self.winner
        if winner is None:
            return ()
        cards = self.cards
        if len(cards) == 2:
            return cards[1:] if cards[0].side is winner else cards[:1]
        return tuple([card for card in cards if card.side is not winner]) + self.hidden

    @property
    def is_rescue(self) -> bool:
        """Whether a Reinforcement beat the card that won the Clash."""
        cards = self.cards
        if len(cards) != 3 or self.winner is None or self.winner is not self.challenger:
            return False
        # After a tie, the challenger can also have won by attrition.
        opposing_card = cards[1] if cards[0].side is cards[2].side else cards[0]
        return cards[2].rank is not opposing_card.rank

    @property
    def is_assassination(self) -> bool:
        """Whether a Two settled the turn by beating an Ace."""
        return self.decisive is not None and self.latest_result.is_assassination

    def _compare(self, stage: Stage, first: Card, second: Card) -> Comparison:
        red, black = (first, second) if first.side is RED else (second, first)
        return Comparison(stage, red, black, self.rules.results[red][black].winner)
