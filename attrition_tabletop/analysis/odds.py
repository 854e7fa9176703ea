"""Challenge odds: how many of the army's living cards would win, tie and lose.

The counts use only public information, never the order in which survivors returned to the deck.
"""

from typing import NamedTuple

from attrition_tabletop.core.cards import Side
from attrition_tabletop.war import War


class Count(NamedTuple):
    """An inclusive range. The bounds are equal unless some casualties are unknown."""

    least: int
    most: int

    def __str__(self) -> str:
        return str(self.least) if self.least == self.most else f"{self.least} to {self.most}"


class Odds(NamedTuple):
    side: Side
    cards: int
    """The size of the deck that the Reinforcement comes from."""
    win: Count
    tie: Count
    lose: Count
    unknown: int
    """The number of this army's unknown casualties."""


def count_odds(war: War) -> Odds | None:
    """Return the odds of the open Challenge, or None. They reveal the Boneyard: hide them in Fog of War."""
    side = war.may_challenge
    if side is None:
        return None
    opposing_card = war.turn.get_clash_card(side.enemy)
    boneyard, unknown_count = war.boneyard_state.exclude_cards(war.table), war.unknown.of(side)
    candidates = war.get_deck_candidates(side) | boneyard.deduce_dead_cards(side)
    winners = {card for card in candidates if war.rules.beats(card, opposing_card)}
    losers = {card for card in candidates if war.rules.beats(opposing_card, card)}
    win, tie, lose = (
        Count(
            len(cards) - boneyard.count_max_unknown(side, cards),
            len(cards) - unknown_count + boneyard.count_max_unknown(side, candidates - cards),
        )
        for cards in (winners, candidates - winners - losers, losers)
    )
    return Odds(side, war.decks.of(side), win, tie, lose, unknown_count)
