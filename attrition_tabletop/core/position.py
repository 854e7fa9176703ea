"""The course of a turn: who may challenge, when a layer is laid, who loses how many cards, and the end.

These rules depend on counts alone. `War` adds the identity of the cards, and the simulator their order.
"""

from enum import StrEnum
from typing import NamedTuple

from attrition_tabletop.core.cards import BLACK, RED, BySide, Side
from attrition_tabletop.core.notes import Ending, Outcome
from attrition_tabletop.core.rules import Result


class Phase(StrEnum):
    """The input that the referee expects next."""

    CLASH = "clash"
    """The top card of each deck."""
    CHALLENGE = "challenge"
    """The loser's Reinforcement, or a Concede."""
    BATTLE = "battle"
    """The two champions of the layer that has just been laid."""
    CASUALTIES = "casualties"
    """The face-down cards of the side that lost the Battle."""
    OVER = "over"


CLASH, CHALLENGE, BATTLE, CASUALTIES, OVER = Phase


def count_stakes(is_challenger: bool, layer_count: int, layer_size: int) -> int:
    """Return the number of cards that one side has on the table after a Clash, face up or down."""
    return 1 + is_challenger + layer_count * layer_size


class Position(NamedTuple):
    """The state of a War without its cards. Its phase is never `CASUALTIES`, which changes no count."""

    phase: Phase
    army_sizes: BySide[int]
    """Each army's size, stakes included."""
    has_reserves: BySide[bool]
    layer_size: int
    winner: Side | None = None
    """The winner of the Clash that may be challenged, or of the turn that has just been settled."""
    challenger: Side | None = None
    layers: int = 0
    outcome: Outcome | None = None

    def after(self, result: Result) -> Position:
        """Return the position after the next comparison: a Clash, a Reinforcement or two champions."""
        position, winner = self, result.winner
        if self.winner and self.phase is CHALLENGE:
            position = self._replace(challenger=self.winner.enemy)
        if winner is None:
            return position._resolve_tie()
        if self.phase is CLASH and not self.get_challenge_refusal(winner.enemy, result):
            return self._replace(phase=CHALLENGE, winner=winner)
        return position._settle_turn(winner)

    def after_concession(self) -> Position:
        assert self.winner is not None
        return self._settle_turn(self.winner)

    def get_challenge_refusal(self, loser: Side, result: Result) -> str | None:
        """Return the rule that forbids `loser` to challenge a Clash with `result`, or None if it may."""
        if result.is_assassination:
            return "there is no Challenge after a Two beats an Ace"
        if self.army_sizes.of(loser) == 1:
            return f"{loser.label} cannot challenge with an empty deck"
        if not self.has_reserves.of(loser):
            return f"{loser.label} cannot challenge with no reserves left"
        return None

    def _count_deck(self, side: Side) -> int:
        return self.army_sizes.of(side) - count_stakes(side is self.challenger, self.layers, self.layer_size)

    def _resolve_tie(self) -> Position:
        """Lay a Battle layer, or end the War by attrition if a deck has too few cards for it."""
        red_count, black_count = self._count_deck(RED), self._count_deck(BLACK)
        if min(red_count, black_count) >= self.layer_size:
            return self._replace(phase=BATTLE, winner=None, layers=self.layers + 1)
        if red_count == black_count:
            return self._replace(phase=OVER, winner=None, outcome=Outcome(None, 0, Ending.TIE))
        # If only one deck has enough cards it is the larger, so one comparison covers both cases.
        return self._settle_turn(RED if red_count > black_count else BLACK, is_attrition=True)

    def _settle_turn(self, winner: Side, *, is_attrition: bool = False) -> Position:
        """The winner takes back its stakes, and the loser's die."""
        army_sizes = self.army_sizes.with_value(winner.enemy, self._count_deck(winner.enemy))
        if all(army_sizes) and not is_attrition:
            return Position(CLASH, army_sizes, self.has_reserves, self.layer_size, winner)
        ending = Ending.ATTRITION if is_attrition else Ending.EXHAUSTION
        outcome = Outcome(winner, army_sizes.of(winner), ending)
        return Position(OVER, army_sizes, self.has_reserves, self.layer_size, winner, outcome=outcome)
