"""What the bots know about a card from its text alone. Values are in units of one supply."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from attrition_tabletop.zones.cards import Card, CardType
from attrition_tabletop.zones.cards.ability import Ability, Branch, Effect, EffectType, Trigger
from attrition_tabletop.zones.cards.keywords import DRAWBACKS, Keyword
from attrition_tabletop.zones.cards.queries import SELF, Scope, Side, Target, Trait

STAT_VALUE = 0.4  # of one point of attack or health
ABILITY_VALUE = 0.5
REMOVAL_DAMAGE = 1000  # the damage equivalent of destroying or removing a unit
_REMOVAL_TYPES = (EffectType.DESTROY, EffectType.RETREAT, EffectType.REMOVE, EffectType.TAKE_CONTROL)
_COSTS_PER_AMOUNT = {EffectType.DAMAGE: 0.7, EffectType.DRAW: 1.2, EffectType.SCORE: 4.0}
_FIXED_COSTS = {
    EffectType.DESTROY: 4.0,
    EffectType.TAKE_CONTROL: 6.0,
    EffectType.REMOVE: 2.0,
    EffectType.RETREAT: 1.0,
    EffectType.READY: 1.0,
}
_ROLE_TRAITS = {Trigger.ATTACK: Trait.ATTACKING, Trigger.DEFEND: Trait.DEFENDING}


class CombatBonus(NamedTuple):
    """The result of On Attack or On Defend abilities."""

    ability_damage: int = 0  # dealt to the opposing unit before combat damage
    attack: int = 0
    health: int = 0
    readies: int = 0
    exhausts: int = 0  # the opposing unit

    def add(self, other: CombatBonus) -> CombatBonus:
        return CombatBonus(*map(int.__add__, self, other, strict=True))


NO_COMBAT_BONUS = CombatBonus()


@dataclass(frozen=True, slots=True)
class CardProfile:
    value: float  # while it is in play
    combat_bonuses: dict[Trigger, CombatBonus]  # by role, without the effects in `variable_effects`
    variable_effects: dict[Trigger, list[Effect]]  # by role: those that depend on the state of the game
    has_effect: bool  # False if the card does nothing in a simulation
    fair_cost: float  # what its values and text are worth, and at least its cost


def get_profile(card: Card) -> CardProfile:
    return card.bot_profile or _build_profile(card)


def _build_profile(card: Card) -> CardProfile:
    ability = card.ability
    combat_bonuses, variable_effects = {}, {}
    for role, trait in _ROLE_TRAITS.items():
        effects = [*ability.effects.get(role, ())]
        for aura in ability.auras:
            if aura.target.scope is Scope.SELF and aura.target.filter and trait in aura.target.filter.traits:
                effect = Effect(EffectType.MODIFY, SELF, grant=aura.grant, scale=aura.scale)
                branch = Branch((effect,), aura.conditions)
                effects.append(
                    Effect(EffectType.CONDITIONAL, branches=(branch,)) if aura.conditions else effect
                )
        combat_bonuses[role] = sum_combat_effects(
            effect for effect in effects if not (effect.branches or effect.scale)
        )
        if variable := [effect for effect in effects if effect.branches or effect.scale]:
            variable_effects[role] = variable
    fair_cost = max(_estimate_cost(card), card.cost)
    if card.type is CardType.UNIT:
        value = 1.0 + STAT_VALUE * (card.attack + card.health) + _evaluate_ability(ability)
    else:
        value = 0.5 + 0.6 * fair_cost
    has_effect = card.type is CardType.UNIT or ability.is_enforced
    profile = CardProfile(value, combat_bonuses, variable_effects, has_effect, fair_cost)
    object.__setattr__(card, "bot_profile", profile)
    return profile


def _estimate_cost(card: Card) -> float:
    """Return the cost that is usual for such a card. Without it, a bot takes a cheap card for a weak one."""
    if card.type is CardType.UNIT:
        return _estimate_unit_cost(card.attack, card.health, card.ability)
    effects = (effect for group in card.ability.effects.values() for effect in group)
    return sum(map(_estimate_effect_cost, effects))


def _estimate_unit_cost(attack: int, health: int, ability: Ability) -> float:
    return (attack + health - 1) / 2 + _evaluate_ability(ability)


def _estimate_effect_cost(effect: Effect) -> float:
    if token := effect.token:
        return max(effect.amount, 1) * _estimate_unit_cost(token.attack, token.health, token.ability)
    if effect.type in _COSTS_PER_AMOUNT:
        cost = _COSTS_PER_AMOUNT[effect.type] * effect.amount
    else:
        cost = _FIXED_COSTS.get(effect.type, 0.0) + STAT_VALUE * abs(sum(effect.grant.bonus))
    return 2 * cost if effect.target and effect.target.scope is Scope.EACH else cost


def _evaluate_ability(ability: Ability) -> float:
    rule_count = len(ability.effects) + len(ability.auras) + len(ability.observers) + len(ability.discounts)
    return ABILITY_VALUE * rule_count + evaluate_keywords(ability.keywords)


def evaluate_keywords(keywords: frozenset[Keyword]) -> float:
    return ABILITY_VALUE * (len(keywords) - 3 * len(keywords & DRAWBACKS))


def sum_combat_effects(effects: Iterable[Effect]) -> CombatBonus:
    total = NO_COMBAT_BONUS
    for effect in effects:
        bonus = effect.grant.bonus
        if effect.target == SELF:
            shield = {EffectType.PREVENT: effect.amount, EffectType.DAMAGE: -effect.amount}.get(
                effect.type, 0
            )
            total = total.add(
                CombatBonus(0, bonus.attack, bonus.health + shield, effect.type is EffectType.READY)
            )
        elif effect.target and _can_reach_opponent(effect.target):
            damage = effect.amount if effect.type is EffectType.DAMAGE else max(-bonus.health, 0)
            is_disarmed = (
                effect.type is EffectType.EXHAUST or Keyword.CANNOT_RETALIATE in effect.grant.keywords
            )
            damage = REMOVAL_DAMAGE if effect.type in _REMOVAL_TYPES else damage
            total = total.add(CombatBonus(damage, health=max(-bonus.attack, 0), exhausts=is_disarmed))
    return total


def _can_reach_opponent(target: Target) -> bool:
    if target.filter is None:
        return target.scope is Scope.OPPOSING
    is_unrestricted = not (target.filter.traits or target.filter.bounds or target.filter.subtype)
    return (
        is_unrestricted and target.filter.side is not Side.FRIENDLY and CardType.UNIT in target.filter.types
    )
