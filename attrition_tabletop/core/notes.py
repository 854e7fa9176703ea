"""The history entries other than turns, and the outcome of a War."""

from dataclasses import dataclass
from enum import StrEnum

from attrition_tabletop.core.cards import BySide, Card, Side


class Ending(StrEnum):
    EXHAUSTION = "exhaustion"
    """An army has no cards."""
    ATTRITION = "attrition"
    """A deck had too few cards for a Battle layer."""
    TIE = "tie"
    """Both decks had too few cards for a layer, and their sizes were equal."""
    REPORTED = "reported"
    """The players entered the result without the cards."""
    ABANDONED = "abandoned"


PLAYED_ENDINGS = (Ending.EXHAUSTION, Ending.ATTRITION, Ending.TIE)
"""The endings that result from entered cards."""


@dataclass(frozen=True)
class Outcome:
    winner: Side | None
    margin: int
    """The winner's deck size; 0 if there is no winner."""
    ending: Ending

    def get_signed_margin(self, side: Side) -> int:
        return self.margin if side == self.winner else -self.margin


@dataclass(frozen=True)
class ReserveSpent:
    """A Challenge whose cards are not in the record."""

    side: Side


class Feat(StrEnum):
    ASSASSINATION = "assassination"
    RESCUE = "rescue"


@dataclass(frozen=True)
class Deed:
    """A Hall of Valor credit from a turn that is not in the record."""

    feat: Feat
    hero: Card
    other: Card | None = None
    """The assassinated Ace or the rescued card, if known."""


@dataclass(frozen=True)
class CasualtiesNamed:
    """Unknown casualties that were identified later."""

    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Resync:
    """A resynchronization with the physical cards after turns that were not entered."""

    cards: tuple[Card, ...]
    """The casualties that were not known before."""
    decks: BySide[int]


Note = ReserveSpent | Deed | CasualtiesNamed | Resync


def get_note_cards(note: Note) -> tuple[Card, ...]:
    """Return the cards that `note` names, in the order of War notation."""
    match note:
        case Deed(_, hero, other):
            return (hero, other) if other else (hero,)
        case CasualtiesNamed(cards) | Resync(cards):
            return cards
    return ()
