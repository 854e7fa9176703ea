"""The parameters of the rules, and the comparison of two cards under them."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property

from attrition_tabletop.core.cards import ARMIES, BLACK, DECK, RED, BySide, Card, Rank, Side
from attrition_tabletop.errors import InputError

PARAMETER_RANGES = {
    "layer_size": range(1, 7),
    "lowest_rank": range(Rank.TWO, Rank.TEN + 1),
    "reserve_count": range(21),
    "war_count": range(1, 10),
}
_PARAMETER_LABELS = {
    "layer_size": "the size of a layer",
    "lowest_rank": "the lowest rank",
    "reserve_count": "the number of reserves",
    "war_count": "the number of Wars in a Campaign",
}


class Result(IntEnum):
    """The result of comparing a red card with a black one."""

    TIE = 0
    RED_WINS = 1
    BLACK_WINS = 2
    RED_ASSASSINATES = 3
    """Red's Two beats Black's Ace."""
    BLACK_ASSASSINATES = 4

    @cached_property
    def winner(self) -> Side | None:
        return (None, RED, BLACK, RED, BLACK)[self]

    @cached_property
    def is_assassination(self) -> bool:
        return self in (Result.RED_ASSASSINATES, Result.BLACK_ASSASSINATES)


@dataclass(frozen=True)
class Rules:
    """A variant of the game. `Rules()` is the standard game."""

    layer_size: int = 3
    """The number of cards that each side lays face down in a Battle layer."""
    two_beats_ace: bool = True
    lowest_rank: Rank = Rank.TWO
    """Lower ranks are left out of the deck: `Rank.SIX` gives 36 cards, and `Rank.SEVEN` 32."""
    reserve_count: int = 5
    """The Challenges that each player has for a Campaign under Limited Reserves."""
    war_count: int = 3
    """The number of Wars in a Campaign."""

    def __post_init__(self) -> None:
        for name, valid_values in PARAMETER_RANGES.items():
            value = getattr(self, name)
            if not isinstance(value, int) or isinstance(value, bool) or value not in valid_values:
                label, minimum, maximum = _PARAMETER_LABELS[name], valid_values[0], valid_values[-1]
                raise InputError(
                    t"{label} is a whole number from {minimum} to {maximum}, not {value!r}",
                    code="invalid_rules",
                )
        if not isinstance(self.two_beats_ace, bool):
            raise InputError(
                f"two_beats_ace is True or False, not {self.two_beats_ace!r}", code="invalid_rules"
            )
        object.__setattr__(self, "lowest_rank", Rank(self.lowest_rank))

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        return tuple(card for card in DECK if card.rank >= self.lowest_rank)

    @cached_property
    def armies(self) -> BySide[tuple[Card, ...]]:
        return BySide(self.deck[: self.army_size], self.deck[self.army_size :])

    @property
    def army_size(self) -> int:
        return len(self.deck) // 2

    @property
    def has_assassinations(self) -> bool:
        """Whether a Two can beat an Ace. A shorter deck has no Twos."""
        return self.two_beats_ace and self.lowest_rank is Rank.TWO

    @cached_property
    def results(self) -> dict[Card, dict[Card, Result]]:
        """The result of each pair of opposing cards, as `results[first][second]` in either order."""
        return _tabulate_results(self.two_beats_ace)

    def beats(self, card: Card, other: Card) -> bool:
        return card.rank.beats(other.rank, two_beats_ace=self.two_beats_ace)


STANDARD_RULES = Rules()


@cache
def _tabulate_results(two_beats_ace: bool) -> dict[Card, dict[Card, Result]]:
    results: dict[Card, dict[Card, Result]] = {card: {} for card in DECK}
    for red in ARMIES.red:
        for black in ARMIES.black:
            if red.rank is black.rank:
                result = Result.TIE
            elif red.rank.beats(black.rank, two_beats_ace=two_beats_ace):
                result = Result.RED_WINS if red.rank > black.rank else Result.RED_ASSASSINATES
            else:
                result = Result.BLACK_WINS if black.rank > red.rank else Result.BLACK_ASSASSINATES
            results[red][black] = results[black][red] = result
    return results
