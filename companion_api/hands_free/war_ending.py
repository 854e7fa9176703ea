"""How a War ended, if the next one begins before its record is over because a card was missed."""

from typing import NamedTuple

from attrition_tabletop.core.cards import Side
from attrition_tabletop.war import War
from companion_api.games.campaigns.events import Abandon, Result, WarEvent

# The winner is assumed if the smaller army has at most this many cards, and under half as many as the other.
MAX_DEFEATED_CARD_COUNT = 4


class EndingQuestion(NamedTuple):
    text: str
    endings: dict[str, WarEvent]
    """The event for each answer."""
    assumed: WarEvent | None
    """The ending to enter until the players answer, or None to wait for them."""


def ask_about_ending(war: War) -> EndingQuestion:
    sizes = war.army_sizes
    leader, trailer = sides = sorted(Side, key=sizes.of, reverse=True)
    endings: dict[str, WarEvent] = {
        f"{side.label}, with {sizes.of(side)}": Result(winner=side, cards_left=sizes.of(side))
        for side in sides
    }
    endings |= {"A tie": Result(winner=None), "It was abandoned": Abandon()}
    if sizes.of(trailer) > MAX_DEFEATED_CARD_COUNT or 2 * sizes.of(trailer) >= sizes.of(leader):
        text = "A new War seems to have begun, but by the count the last one is not over. Who won it?"
        return EndingQuestion(text, endings, None)
    label, assumed = next(iter(endings.items()))
    text = f"By the count the last War was not over. It is entered as won by {label}. Who won it?"
    return EndingQuestion(text, endings, assumed)
