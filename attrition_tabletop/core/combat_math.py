"""Combat Math: the explanation of a comparison."""

from typing import NamedTuple

from attrition_tabletop.core.cards import Card, Rank
from attrition_tabletop.core.rules import STANDARD_RULES, Rules


class CombatMath(NamedTuple):
    cards: tuple[Card, Card]
    """The winner first."""
    winner: Card | None
    difference: int
    """The difference of the base powers. It is informational and has no effect on the cards."""
    text: str


def explain_comparison(first: Card, second: Card, rules: Rules = STANDARD_RULES) -> CombatMath:
    high, low = (second, first) if rules.beats(second, first) else (first, second)
    difference = abs(high.rank - low.rank)
    pair_text = f"{_format_power(high.rank)} against {_format_power(low.rank)}"
    if not difference:
        return CombatMath((high, low), None, 0, f"{pair_text}: equal ranks. Suits never break a tie.")
    if high.rank < low.rank:
        text = f"{pair_text}: the one exception. A Two beats an Ace, and loses to all else."
    else:
        text = f"{pair_text}: a difference of {difference}. The {high.rank.label} wins unharmed."
    return CombatMath((high, low), high, difference, text)


def _format_power(rank: Rank) -> str:
    return f"{rank.label} {rank.value}" if rank > Rank.TEN else rank.label
