"""The parts of an ability that refer to the game: which cards, how many, and under which condition."""

from enum import StrEnum, auto
from typing import NamedTuple

from attrition_tabletop.zones.cards.card_type import CardType
from attrition_tabletop.zones.cards.keywords import Keyword

UNBOUNDED = 1_000_000


class Side(StrEnum):
    """A player, relative to the player of the ability."""

    FRIENDLY = auto()
    ENEMY = auto()
    BOTH = auto()
    HOLDER = auto()  # the player who holds the zone of the ability
    CONTROLLER = auto()  # the controller of the piece that the ability last referred to


class Trait(StrEnum):
    OTHER = auto()  # not the unit that has the ability
    UNCHOSEN = auto()  # not a target of the previous effect
    ENGAGED = auto()  # the attacker or the defender
    UNENGAGED = auto()  # neither the attacker nor the defender
    READY = auto()
    EXHAUSTED = auto()
    DAMAGED = auto()
    UNDAMAGED = auto()
    TOKEN = auto()
    NON_TOKEN = auto()
    IN_STAGING = auto()
    IN_ZONE = auto()
    HERE = auto()  # in the zone of the ability
    ELSEWHERE = auto()  # in another zone
    ADJACENT = auto()
    IN_FRIENDLY_ZONE = auto()
    IN_ENEMY_ZONE = auto()
    ON_TERRITORY = auto()
    ATTACKING = auto()
    ATTACKING_HERE = auto()
    DEFENDING = auto()
    NEW = auto()  # entered play this turn
    HAS_ATTACKED = auto()  # this turn


class Metric(StrEnum):
    # Of the pieces of `Measure.target`:
    PIECES = auto()
    KILLED = auto()
    ATTACK = auto()
    PRINTED_ATTACK = auto()
    HEALTH = auto()
    COST = auto()
    DAMAGE = auto()
    # Of the players of `Measure.side`:
    ZONES = auto()
    HAND = auto()
    DECK = auto()
    DISCARD = auto()
    SUPPLY = auto()
    READY_SUPPLY = auto()
    SCORE = auto()
    IS_ACTIVE = auto()
    # Counted since the turn began:
    PLAYED = auto()
    DEATHS = auto()
    CAPTURES = auto()
    USES = auto()  # of the piece's once-a-turn ability
    # Of the ability:
    AFFECTED = auto()  # the cards or units that the previous effect changed
    EVENT_AMOUNT = auto()  # the damage, cards or points of the event that triggered it
    HOLDERS = auto()  # 1 if a unit holds `Measure.zone`
    EMPTY_ZONES = auto()
    VARIABLE = auto()  # X, until the parser finds its definition


class Bound(NamedTuple):
    """Requires `minimum <= stat - baseline <= maximum`."""

    stat: Metric
    minimum: int = -UNBOUNDED
    maximum: int = UNBOUNDED
    baseline: Measure | None = None


class Extreme(NamedTuple):
    stat: Metric
    is_highest: bool


class Filter(NamedTuple):
    """Matches a card or a piece that satisfies every field. Empty `types` matches all types."""

    types: frozenset[CardType] = frozenset()
    side: Side = Side.BOTH
    traits: frozenset[Trait] = frozenset()
    subtype: str = ""
    keywords: frozenset[Keyword] = frozenset()
    excluded_keywords: frozenset[Keyword] = frozenset()
    bounds: tuple[Bound, ...] = ()
    extreme: Extreme | None = None

    def intersect(self, other: Filter) -> Filter:
        return Filter(
            self.types or other.types,
            other.side if self.side is Side.BOTH else self.side,
            self.traits | other.traits,
            self.subtype or other.subtype,
            self.keywords | other.keywords,
            self.excluded_keywords | other.excluded_keywords,
            self.bounds + other.bounds,
            self.extreme or other.extreme,
        )


class Scope(StrEnum):
    SELF = auto()  # the unit that has the ability, a territory's holder, or a counter's defender
    SOURCE = auto()  # the piece that has the ability
    ATTACHED = auto()  # the unit that the item is attached to
    OPPOSING = auto()  # the other unit in this combat
    ATTACKER = auto()
    DEFENDER = auto()
    EVENT = auto()  # the piece whose event triggered the ability
    CHOSEN = auto()  # the targets of the previous effect
    CHOICE = auto()
    RANDOM = auto()
    EACH = auto()
    # The parser replaces these three with one of the above.
    IMPLICIT = auto()
    IT = auto()
    THAT = auto()


CHOICE_SCOPES = (Scope.CHOICE, Scope.RANDOM)
ANY_CARD = Filter()
ANY_UNIT = Filter(frozenset({CardType.UNIT}))
FRIENDLY_UNIT = ANY_UNIT._replace(side=Side.FRIENDLY)
ENEMY_UNIT = ANY_UNIT._replace(side=Side.ENEMY)


class Target(NamedTuple):
    """`size` and `is_optional` apply to a choice: a player chooses `size` pieces, or up to that many."""

    scope: Scope
    filter: Filter | None = None
    size: int = 1
    is_optional: bool = False


SELF = Target(Scope.SELF)
SOURCE = Target(Scope.SOURCE)
OPPOSING = Target(Scope.OPPOSING)
CHOSEN = Target(Scope.CHOSEN)


class Measure(NamedTuple):
    """A number that is read from the game."""

    metric: Metric
    side: Side = Side.FRIENDLY
    target: Target | None = None
    filter: Filter = ANY_CARD
    zone: int | None = None
    divisor: int = 1


class Condition(NamedTuple):
    """Holds if `minimum <= measure - baseline <= maximum`, or the opposite if `is_negated`."""

    measure: Measure
    minimum: int = 1
    maximum: int = UNBOUNDED
    baseline: Measure | None = None
    is_negated: bool = False
