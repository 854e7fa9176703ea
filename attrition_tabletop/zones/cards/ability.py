"""A parsed ability: its effects, when they happen, and its standing rules."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import reduce
from typing import NamedTuple

from attrition_tabletop.zones.cards.keywords import DRAWBACKS, Keyword
from attrition_tabletop.zones.cards.queries import ANY_CARD, Condition, Filter, Measure, Side, Target

OWN_ZONE = -1
"""As the `amount` of a MOVE effect: the zone of the ability, not a zone index."""


class Trigger(StrEnum):
    PLAY = "On Play"
    ATTACK = "On Attack"
    DEFEND = "On Defend"
    CAPTURE = "On Capture"
    DEATH = "On Death"
    TURN = "Each Turn"
    EXHAUST = "Exhaust"
    TURN_END = "End of Turn"
    ENTER = "On Enter"
    RETALIATE = "On Retaliate"
    DAMAGED = "On Damaged"
    HIT = "On Hit"
    KILL = "On Kill"
    SURVIVE = "On Survive"
    DRAW = "On Draw"
    DISCARD = "On Discard"
    SCORE = "On Score"
    SUPPLY = "On Supply"


class EffectType(StrEnum):
    # On pieces:
    SELECT = auto()
    DAMAGE = auto()
    HEAL = auto()
    PREVENT = auto()
    MODIFY = auto()
    SET_ATTACK = auto()
    SET_HEALTH = auto()
    SWAP_STATS = auto()
    MULTIPLY_STATS = auto()
    READY = auto()
    EXHAUST = auto()
    FREEZE = auto()
    DESTROY = auto()
    SACRIFICE = auto()
    RETREAT = auto()
    REMOVE = auto()
    MOVE = auto()
    SWAP_ZONES = auto()
    TAKE_CONTROL = auto()
    SILENCE = auto()
    FIGHT = auto()
    ATTACH = auto()
    COPY = auto()
    TRANSFORM = auto()
    # On a player:
    DRAW = auto()
    READY_SUPPLY = auto()
    EXHAUST_SUPPLY = auto()
    TEMPORARY_SUPPLY = auto()
    ALLOW_SUPPLY = auto()
    SCORE = auto()
    LOSE_POINTS = auto()
    CREATE_TOKEN = auto()
    DISCOUNT = auto()
    REVEAL_HAND = auto()
    SHUFFLE = auto()
    MOVE_CARDS = auto()
    # On the ability itself:
    REVIVE = auto()
    END_COMBAT = auto()
    MARK_USED = auto()
    REMIND = auto()
    CONDITIONAL = auto()
    MODAL = auto()
    REPEAT = auto()
    DELAY = auto()


_HARMFUL_TYPES = frozenset(
    {
        EffectType.DAMAGE,
        EffectType.DESTROY,
        EffectType.SACRIFICE,
        EffectType.EXHAUST,
        EffectType.FREEZE,
        EffectType.RETREAT,
        EffectType.REMOVE,
        EffectType.SILENCE,
        EffectType.TAKE_CONTROL,
        EffectType.FIGHT,
        EffectType.TRANSFORM,
        EffectType.SET_ATTACK,
        EffectType.SET_HEALTH,
    }
)


class Duration(StrEnum):
    """The value completes a sentence such as "The unit gets +1 attack ..."."""

    COMBAT = "in this combat"
    TURN = "this turn"
    ROUND = "until its player's next turn"
    NEXT_TURN = "until the end of its next turn"
    PERMANENT = "for good"


class Bonus(NamedTuple):
    attack: int = 0
    health: int = 0
    armour: int = 0  # subtracted from each instance of damage
    action_damage: int = 0  # added to the damage of its player's actions

    def add(self, other: Bonus) -> Bonus:
        return Bonus(*map(int.__add__, self, other, strict=True))

    def multiply(self, factor: int) -> Bonus:
        return Bonus(*(amount * factor for amount in self))

    def __str__(self) -> str:
        stats = zip(self, self._fields, strict=True)
        return " and ".join(f"{amount:+} {stat.replace('_', ' ')}" for amount, stat in stats if amount)


NO_BONUS = Bonus()


class Grant(NamedTuple):
    """What an effect or a standing ability gives to a unit."""

    bonus: Bonus = NO_BONUS
    keywords: frozenset[Keyword] = frozenset()
    abilities: tuple[tuple[Trigger, tuple[Effect, ...]], ...] = ()

    @property
    def is_harmful(self) -> bool:
        return sum(self.bonus) < 0 or not self.keywords.isdisjoint(DRAWBACKS)

    def add(self, other: Grant) -> Grant:
        return Grant(
            self.bonus.add(other.bonus), self.keywords | other.keywords, self.abilities + other.abilities
        )


NO_GRANT = Grant()


class Pile(StrEnum):
    """The value completes a sentence such as "The card goes to ..."."""

    HAND = "the hand"
    DECK = "the deck"  # which is then shuffled
    DECK_TOP = "the top of the deck"
    DECK_BOTTOM = "the bottom of the deck"
    SUPPLY = "the supply"
    DISCARD = "the discards"
    EXILE = "the cards out of the game"
    PLAY = "staging"


FACE_UP_PILES = (Pile.DISCARD, Pile.EXILE, Pile.PLAY)


class Picker(StrEnum):
    OWNER = auto()
    OPPONENT = auto()
    RANDOM = auto()
    ORDER = auto()  # nobody chooses: the cards are taken from the top


class CardMove(NamedTuple):
    """Moves cards between one player's piles. With a `depth`, the top cards not picked go to `remainder`."""

    source: Pile
    destination: Pile
    filter: Filter = ANY_CARD
    picker: Picker = Picker.OWNER
    is_optional: bool = False
    depth: int = 0
    remainder: Pile | None = None


class Token(NamedTuple):
    """A unit that an ability creates. It is in no deck."""

    name: str
    attack: int
    health: int
    ability: Ability


class Discount(NamedTuple):
    """Lowers the cost of the cards that match `filter`, or of its own card if that is None."""

    amount: int
    filter: Filter | None = None
    scale: Measure | None = None
    conditions: tuple[Condition, ...] = ()
    min_cost: int = 0


class Branch(NamedTuple):
    """An alternative of a CONDITIONAL or MODAL effect, or the body of a REPEAT or DELAY."""

    effects: tuple[Effect, ...]
    conditions: tuple[Condition, ...] = ()
    label: str = ""


class Effect(NamedTuple):
    """`scale` multiplies `amount`, or the bonus of `grant`. `side` is the player affected, or who chooses."""

    type: EffectType
    target: Target | None = None
    amount: int = 0
    grant: Grant = NO_GRANT
    duration: Duration | None = None
    side: Side = Side.FRIENDLY
    scale: Measure | None = None
    branches: tuple[Branch, ...] = ()
    move: CardMove | None = None
    token: Token | None = None
    discount: Discount | None = None
    text: str = ""

    @property
    def is_harmful(self) -> bool:
        """Whether its target is worse off for it."""
        return self.type in _HARMFUL_TYPES or self.grant.is_harmful


def generate_all_effects(effects: Sequence[Effect]) -> Iterator[Effect]:
    """Yield each effect, followed by those in its branches."""
    for effect in effects:
        yield effect
        for branch in effect.branches:
            yield from generate_all_effects(branch.effects)


class Observer(NamedTuple):
    """Triggered by an event of a piece in `subject` or, without one, of a player in `side`."""

    trigger: Trigger
    subject: Target | None = None
    side: Side = Side.FRIENDLY
    effects: tuple[Effect, ...] = ()


class Aura(NamedTuple):
    """A standing ability: it applies while its card is in play and `conditions` hold."""

    target: Target
    grant: Grant
    scale: Measure | None = None
    conditions: tuple[Condition, ...] = ()


class Activation(NamedTuple):
    """What a `Use` move requires. Its other costs are the first effects of the ability."""

    exhausts: bool = True
    conditions: tuple[Condition, ...] = ()


class UnparsedClause(NamedTuple):
    """Ability text that the referee cannot execute. It reminds the players at each of `triggers`."""

    text: str
    triggers: tuple[Trigger, ...]
    reason: str


@dataclass(frozen=True, slots=True)
class Ability:
    text: str = ""
    effects: Mapping[Trigger, tuple[Effect, ...]] = field(default_factory=dict)
    holder_bonus: Bonus = NO_BONUS
    keywords: frozenset[Keyword] = frozenset()
    auras: tuple[Aura, ...] = ()
    observers: tuple[Observer, ...] = ()
    discounts: tuple[Discount, ...] = ()
    activation: Activation | None = None
    play_conditions: tuple[Condition, ...] = ()
    unparsed_clauses: tuple[UnparsedClause, ...] = ()
    definitions: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    """The label and the defining text of each keyword that `text` uses."""

    @staticmethod
    def combine(abilities: Sequence[Ability]) -> Ability:
        """Return the ability of a card that has all of `abilities`. The first activation applies."""
        if len(abilities) == 1:
            return abilities[0]
        effects: dict[Trigger, tuple[Effect, ...]] = {}
        for ability in abilities:
            for trigger, added_effects in ability.effects.items():
                effects[trigger] = effects.get(trigger, ()) + added_effects
        return Ability(
            "\n".join(ability.text for ability in abilities),
            effects,
            reduce(Bonus.add, (ability.holder_bonus for ability in abilities), NO_BONUS),
            frozenset().union(*(ability.keywords for ability in abilities)),
            tuple(aura for ability in abilities for aura in ability.auras),
            tuple(observer for ability in abilities for observer in ability.observers),
            tuple(discount for ability in abilities for discount in ability.discounts),
            next((ability.activation for ability in abilities if ability.activation), None),
            tuple(condition for ability in abilities for condition in ability.play_conditions),
            tuple(clause for ability in abilities for clause in ability.unparsed_clauses),
        )

    @property
    def is_enforced(self) -> bool:
        """Whether the referee executes at least one clause."""
        return bool(self.effects or self.keywords or self.auras or self.discounts) or (
            any(self.holder_bonus)
            or any(observer.effects[0].type is not EffectType.REMIND for observer in self.observers)
        )
