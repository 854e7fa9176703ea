"""The public state of a game. Hands, decks and supply are stored only as counts.

The engine changes these objects in place. `referee.apply` and `adjustments.adjust` give it a copy, so a game
that a caller holds never changes.
"""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import Enum, StrEnum, auto
from operator import attrgetter
from typing import NamedTuple

from attrition_tabletop.messages import Message, MessageKey
from attrition_tabletop.zones.cards import Card, CardType, Deck
from attrition_tabletop.zones.cards.ability import (
    NO_GRANT,
    Discount,
    Duration,
    Effect,
    Grant,
    Pile,
    Trigger,
)
from attrition_tabletop.zones.cards.keywords import Keyword
from attrition_tabletop.zones.house_rules import HouseRules

SEATS = (0, 1)
ZONES = (0, 1, 2)
ZONE_NAMES = ("the Pass", "the Market", "the Caves")
OPENING_HAND_SIZE = 7
MAX_PIECES = 100


class Phase(StrEnum):
    """The decision that the game waits for. The Ready and Draw steps need none, so they are not phases."""

    TOSS = "toss"
    REDRAW = "redraw"
    MAIN = "main"
    COMBAT = "combat"
    CHOICE = "choice"
    OVER = "over"


class Ending(StrEnum):
    POINTS = "points"
    EMPTY_DECK = "empty deck"
    RESIGNED = "resigned"


class Outcome(NamedTuple):
    winner: int
    reason: Ending


@dataclass(slots=True)
class Player:
    name: str
    cards: Deck
    deck: int
    hand: int
    supply: int = 0
    ready_supply: int = 0
    temporary_supply: int = 0  # the part of `ready_supply` that has no card, and expires with the turn
    score: int = 0
    discard: tuple[int, ...] = ()
    exiled: tuple[int, ...] = ()
    has_kept_hand: bool = False
    discounts: tuple[PendingDiscount, ...] = ()


class PendingDiscount(NamedTuple):
    discount: Discount
    last_turn: int
    is_single_use: bool


class Modifier(NamedTuple):
    """A grant that a piece has received. It expires at the end of `last_turn`."""

    grant: Grant
    duration: Duration
    last_turn: int


@dataclass(slots=True)
class Piece:
    """A card in play. `number` is unique within the game; `zone` is None in staging."""

    number: int
    card: Card
    owner: int
    zone: int | None = None
    is_ready: bool = True
    damage: int = 0
    shield: int = 0
    is_borrowed: bool = False
    modifiers: tuple[Modifier, ...] = ()
    aura_grant: Grant = NO_GRANT
    entry_turn: int = 0
    attack_count: int = 0  # this turn
    is_used: bool = False  # its once-a-turn ability
    is_frozen: bool = False
    is_barrier_spent: bool = False
    has_attacked: bool = False
    attached_to: int | None = None
    # The card's values plus `modifiers` and `aura_grant`. `recompute` keeps them current.
    attack: int = 0
    health: int = 0
    keywords: frozenset[Keyword] = frozenset()

    @staticmethod
    def from_card(number: int, card: Card, owner: int, zone: int | None = None) -> Piece:
        piece = Piece(number, card, owner, zone)
        piece.attack, piece.health, piece.keywords = card.attack, card.health, card.ability.keywords
        return piece

    @property
    def original_owner(self) -> int:
        """The seat whose deck contains the card. It differs from `owner` after a change of control."""
        return self.owner ^ self.is_borrowed

    @property
    def is_unit(self) -> bool:
        return self.card.type is CardType.UNIT

    def copy(self) -> Piece:
        return Piece(*_get_piece_fields(self))

    def list_grants(self) -> list[Grant]:
        return [self.aura_grant, *(modifier.grant for modifier in self.modifiers)]

    def add_modifier(self, modifier: Modifier) -> None:
        self.modifiers += (modifier,)
        self._add_grant(modifier.grant)

    def recompute(self) -> None:
        self.attack, self.health = self.card.attack, self.card.health
        self.keywords = self.card.ability.keywords
        self._add_grant(self.aura_grant)
        for modifier in self.modifiers:
            self._add_grant(modifier.grant)

    def _add_grant(self, grant: Grant) -> None:
        self.attack += grant.bonus.attack
        self.health += grant.bonus.health
        if grant.keywords:
            self.keywords |= grant.keywords


class CombatStep(Enum):
    ON_ATTACK = auto()
    COUNTERS = auto()  # On Defend abilities, then the defender's counters and the choice to retaliate
    DAMAGE_DEALT = auto()


@dataclass(slots=True)
class Combat:
    """Copies of a game share it, so it is replaced and never changed."""

    attacker: int
    defender: int
    zone: int
    step: CombatStep = CombatStep.ON_ATTACK

    def involves(self, number: int) -> bool:
        return number in (self.attacker, self.defender)


@dataclass(slots=True)
class Task:
    """A triggered ability whose remaining `effects` are not yet resolved. Pieces are given by number."""

    effects: tuple[Effect, ...]
    seat: int
    source: Card
    unit: int | None = None
    source_piece: int | None = None
    zone: int | None = None
    combat: Combat | None = None
    event_piece: int | None = None
    event_amount: int = 0
    chosen: tuple[int, ...] = ()  # the targets of the previous effect
    affected_count: int = 0  # by the previous effect
    picks: tuple[int, ...] = ()  # the pieces or cards that are already picked for the next effect
    chooser: int = 0  # the seat that makes the pending choice
    delay: Duration | None = None

    def copy(self) -> Task:
        return Task(*_get_task_fields(self))


class MovedCard(NamedTuple):
    """A card that changed piles. `card` is None if it stayed face down."""

    seat: int
    card: int | None
    source: Pile
    destination: Pile


@dataclass(slots=True)
class TurnEvent:
    """`piece` is a number, or 0 for a card that does not stay in play."""

    trigger: Trigger
    seat: int
    card: Card
    piece: int


@dataclass(slots=True)
class Game:
    players: tuple[Player, Player]
    rules: HouseRules
    units: list[Piece] = field(default_factory=list)
    items: list[Piece] = field(default_factory=list)
    territories: list[Piece] = field(default_factory=list)
    tasks: list[Task] = field(default_factory=list)
    # What the last move did. `messages` builds the `Message` values only when they are read.
    reports: list[tuple[MessageKey, Mapping[str, object]]] = field(default_factory=list)
    moved_cards: tuple[MovedCard, ...] = ()  # by the last move
    first: int | None = None
    turn: int = 0
    active: int = 0
    supply_allowance: int = 1  # the cards that the active player may still put into the supply
    played_piece_count: int = 0
    combat: Combat | None = None
    outcome: Outcome | None = None
    has_attacked: bool = False  # the active player, this turn
    is_turn_ending: bool = False
    is_combat_cleanup_due: bool = False
    delayed_tasks: tuple[Task, ...] = ()
    turn_events: tuple[TurnEvent, ...] = ()  # the plays, deaths and captures of this turn
    removed_pieces: tuple[Piece, ...] = ()  # this turn, as they were when they left play
    # These only grow. They let the engine skip the abilities that no card in the game has had.
    has_standing_abilities: bool = False
    observed_triggers: frozenset[Trigger] = frozenset()  # of observers and granted abilities
    used_triggers: frozenset[Trigger] = frozenset()  # of any ability or reminder

    def copy(self) -> Game:
        """Return an independent copy, without the reports of the last move."""
        game = Game(*_get_game_fields(self))
        first, second = self.players
        game.players = Player(*_get_player_fields(first)), Player(*_get_player_fields(second))
        game.units = [Piece(*_get_piece_fields(piece)) for piece in self.units]
        game.items = [Piece(*_get_piece_fields(piece)) for piece in self.items]
        game.territories = [Piece(*_get_piece_fields(piece)) for piece in self.territories]
        game.tasks = [task.copy() for task in self.tasks]
        game.reports, game.moved_cards = [], ()
        return game

    @property
    def messages(self) -> tuple[Message, ...]:
        """What the last move did."""
        return tuple(map(Message._make, self.reports))

    @property
    def told(self) -> tuple[str, ...]:
        """`messages`, rendered as sentences."""
        return tuple(map(str, self.messages))

    @property
    def phase(self) -> Phase:
        if self.outcome:
            return Phase.OVER
        if self.tasks:
            return Phase.CHOICE
        if self.combat:
            return Phase.COMBAT
        if self.turn:
            return Phase.MAIN
        return Phase.TOSS if self.first is None else Phase.REDRAW

    @property
    def to_act(self) -> int:
        """The seat whose decision the game waits for."""
        if self.tasks:
            return self.tasks[0].chooser
        if self.combat or (not self.turn and self.players[self.active].has_kept_hand):
            return 1 - self.active
        return self.active

    @property
    def round(self) -> int:
        """The number of turns that the starting player has begun."""
        return (self.turn + 1) // 2

    @property
    def pieces(self) -> list[Piece]:
        return self.units + self.items + self.territories

    def get_piece(self, number: int | None) -> Piece | None:
        for piece in self.units:
            if piece.number == number:
                return piece
        for piece in self.items + self.territories:
            if piece.number == number:
                return piece
        return None

    def get_holder(self, zone: int | None) -> Piece | None:
        if zone is not None:
            for unit in self.units:
                if unit.zone == zone:
                    return unit
        return None

    def count_zones(self, seat: int) -> int:
        return len([unit for unit in self.units if unit.zone is not None and unit.owner == seat])

    def get_stats(self, unit: Piece) -> tuple[int, int]:
        """Return the attack and the remaining health of `unit`, including all bonuses."""
        attack, health = unit.attack, unit.health - unit.damage
        if unit.zone is not None:
            for territory in self.territories:
                if territory.zone == unit.zone:
                    bonus = territory.card.ability.holder_bonus
                    attack += bonus.attack
                    health += bonus.health
        return attack if attack > 0 else 0, health

    def count_face_down_copies(self, seat: int, card: Card) -> int:
        """Count the copies of `card` in the deck, hand and supply of `seat`."""
        player = self.players[seat]
        in_play = [
            piece for piece in self.pieces if piece.card.id == card.id and piece.original_owner == seat
        ]
        return card.copies - len(in_play) - player.discard.count(card.id) - player.exiled.count(card.id)

    def compute_last_turn(self, duration: Duration, seat: int, affected_seat: int) -> int:
        """Return the last turn of an effect of `seat` on `affected_seat` or on one of its units."""
        if duration is Duration.ROUND:
            return self.turn + (seat == self.active)
        if duration is Duration.NEXT_TURN:
            return self.turn + 1 + (affected_seat == self.active)
        return sys.maxsize if duration is Duration.PERMANENT else self.turn

    def get_piece_list(self, type: CardType) -> list[Piece]:
        return (
            self.units if type is CardType.UNIT else self.items if type is CardType.ITEM else self.territories
        )

    def remove_piece(self, piece: Piece) -> None:
        pieces = self.get_piece_list(piece.card.type)
        pieces[:] = [other for other in pieces if other is not piece]

    def report(self, key: MessageKey, /, **parameters: object) -> None:
        self.reports.append((key, parameters))


# `copy.copy` is five times slower than a constructor call, and a bot copies the game for each move it tries.
_get_player_fields, _get_piece_fields, _get_task_fields, _get_game_fields = (
    attrgetter(*(field.name for field in fields(cls))) for cls in (Player, Piece, Task, Game)
)


def new_game(
    deck: Deck,
    other_deck: Deck,
    rules: HouseRules | None = None,
    names: tuple[str, str] = ("Player 1", "Player 2"),
) -> Game:
    """Return a game in which both opening hands are drawn. The first move is a `Toss`."""
    player, other_player = (
        Player(name, cards, deck=cards.size - OPENING_HAND_SIZE, hand=OPENING_HAND_SIZE)
        for name, cards in zip(names, (deck, other_deck), strict=True)
    )
    return Game((player, other_player), rules or HouseRules())
