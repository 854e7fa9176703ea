"""The moves. `card` is an id from the sheet; `piece` is the number of a card in play."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True, slots=True)
class Toss:
    """Record the seat that a coin or die selected to start."""

    first: int
    kind: Literal["toss"] = field(default="toss", repr=False)


@dataclass(frozen=True, slots=True)
class OpeningHand:
    """Keep the opening hand, or shuffle it back and draw a new one."""

    seat: int
    redraw: bool = False
    kind: Literal["opening_hand"] = field(default="opening_hand", repr=False)


@dataclass(frozen=True, slots=True)
class Supply:
    """Put a card face down into the supply. Only `Dealer` requires `card`."""

    card: int | None = None
    kind: Literal["supply"] = field(default="supply", repr=False)


@dataclass(frozen=True, slots=True)
class Play:
    """Pay for a card and play it. A territory requires `zone`."""

    card: int
    zone: int | None = None
    kind: Literal["play"] = field(default="play", repr=False)


@dataclass(frozen=True, slots=True)
class Use:
    """Use the activated ability of a piece, such as an item's."""

    piece: int
    kind: Literal["use"] = field(default="use", repr=False)


@dataclass(frozen=True, slots=True)
class Attack:
    piece: int
    zone: int
    kind: Literal["attack"] = field(default="attack", repr=False)


@dataclass(frozen=True, slots=True)
class Defend:
    """End the counter step and deal combat damage."""

    retaliate: bool
    kind: Literal["defend"] = field(default="defend", repr=False)


@dataclass(frozen=True, slots=True)
class Choose:
    """Select the target of the pending ability."""

    piece: int
    kind: Literal["choose"] = field(default="choose", repr=False)


@dataclass(frozen=True, slots=True)
class Pick:
    """Select the card that the pending ability moves. Only `Dealer` requires one that stays face down."""

    card: int | None = None
    kind: Literal["pick"] = field(default="pick", repr=False)


@dataclass(frozen=True, slots=True)
class Decide:
    """Select an alternative of the pending ability, by index."""

    option: int
    kind: Literal["decide"] = field(default="decide", repr=False)


@dataclass(frozen=True, slots=True)
class Decline:
    """Select no further target or card for the pending ability."""

    kind: Literal["decline"] = field(default="decline", repr=False)


@dataclass(frozen=True, slots=True)
class EndTurn:
    kind: Literal["end_turn"] = field(default="end_turn", repr=False)


Answer = Choose | Pick | Decide | Decline
Move = Toss | OpeningHand | Supply | Play | Use | Attack | Defend | Answer | EndTurn
