"""The moves that the tracker can observe."""

from enum import Enum
from typing import NamedTuple

from attrition_tabletop.core.cards import Card
from attrition_tabletop.notation import NEXT_WAR_LINE
from attrition_tabletop.war import Phase, War
from scanner.tracking.decoding.identity_cache import cache_by_identity


class TurnEnd(Enum):
    """The meaning of a cleared table. The values are War notation."""

    CONCEDE = "concede"
    LEAVE_UNSEEN = "unseen"


class CatchUp(NamedTuple):
    """The casualties of the turns that were played while the camera could not see."""

    cards: tuple[Card, ...]


class WarStart(NamedTuple):
    """The moves after this one belong to the next War."""

    has_swapped_colours: bool


type WarMove = Card | TurnEnd | CatchUp | WarStart

TURN_END_BY_PHASE = {Phase.CHALLENGE: TurnEnd.CONCEDE, Phase.CASUALTIES: TurnEnd.LEAVE_UNSEEN}


@cache_by_identity
def end_turn(war: War) -> War:
    """Apply `TURN_END_BY_PHASE[war.phase]`."""
    return war.concede() if war.phase is Phase.CHALLENGE else war.leave_unseen()


def end_open_turn(war: War) -> War:
    """`end_turn`, if the phase of `war` has a turn end. Otherwise return `war`."""
    return end_turn(war) if war.phase in TURN_END_BY_PHASE else war


@cache_by_identity
def show_card(war: War, card: Card) -> War:
    return war.show(card)


@cache_by_identity
def is_legal(war: War, card: Card) -> bool:
    return war.find_violation(card) is None


def format_move(move: WarMove) -> str:
    match move:
        case TurnEnd():
            return move.value
        case CatchUp(cards):
            return " ".join(["resync", *(card.code for card in cards)])
        case WarStart():
            return NEXT_WAR_LINE
    return move.code


def begin_next_clash(war: War) -> War | None:
    """Return `war` with its open turn ended, or None if the first card of a Clash cannot come next."""
    war = end_open_turn(war)
    return war if war.phase is Phase.CLASH and not war.turn.cards else None
