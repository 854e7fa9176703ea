"""Evaluates the most common abilities without the engine, which takes three times as long.

A simple ability triggers nothing else. It damages or removes one chosen enemy unit or all of them, and may
then draw cards; or it readies or briefly strengthens one chosen friendly unit.
"""

from collections.abc import Sequence
from operator import attrgetter

from attrition_tabletop.zones.bots.card_values import REMOVAL_DAMAGE
from attrition_tabletop.zones.bots.evaluation import HAND_CARD_VALUE, evaluate_statically
from attrition_tabletop.zones.cards.ability import Effect, EffectType, Trigger
from attrition_tabletop.zones.cards.queries import CHOSEN, ENEMY_UNIT, FRIENDLY_UNIT, Scope, Target
from attrition_tabletop.zones.game import Game, Piece

ENEMY_CHOICE = Target(Scope.CHOICE, ENEMY_UNIT)
_EACH_ENEMY = Target(Scope.EACH, ENEMY_UNIT)
_FRIENDLY_CHOICE = Target(Scope.CHOICE, FRIENDLY_UNIT)
_PENALTIES = (EffectType.DAMAGE, EffectType.DESTROY, EffectType.RETREAT)
_DRAW_ONE_CARD = Effect(EffectType.DRAW, amount=1)
_DEATH_ABILITY_VALUE = 1.0
_get_keywords, _get_attack, _get_cost = map(attrgetter, ("keywords", "attack", "card.cost"))


def is_simple(game: Game, seat: int, effects: Sequence[Effect]) -> bool:
    if game.has_standing_abilities or game.observed_triggers or any(map(_get_keywords, game.units)):
        return False
    first, other_effects = effects[0], effects[1:]
    if first.type in _PENALTIES:
        if first.scale or first.target not in (ENEMY_CHOICE, _EACH_ENEMY):
            return False
        return not other_effects or (other_effects == (_DRAW_ONE_CARD,) and game.players[seat].deck > 0)
    if first.target != _FRIENDLY_CHOICE or not _is_brief_benefit(first):
        return False
    return not other_effects or all(
        effect.target == CHOSEN and _is_brief_benefit(effect) for effect in other_effects
    )


def _is_brief_benefit(effect: Effect) -> bool:
    if effect.type is not EffectType.MODIFY:
        return effect.type is EffectType.READY
    bonus, keywords, abilities = effect.grant
    return min(bonus) >= 0 and not (effect.duration or effect.scale or keywords or abilities)


def evaluate_simple_effects(game: Game, seat: int, effects: Sequence[Effect]) -> float | None:
    """Return the value to `seat` after `effects` on their best target, or None if no target is promising."""
    if effects[0].target == _EACH_ENEMY:
        enemies = [unit for unit in game.units if unit.owner != seat]
        return evaluate_targets(game, seat, effects, enemies) if enemies else None
    best_value = None
    for unit in list_promising_targets(game, seat, effects[0]):
        value = evaluate_targets(game, seat, effects, (unit,))
        if best_value is None or value > best_value:
            best_value = value
    return best_value


def list_promising_targets(game: Game, seat: int, effect: Effect) -> list[Piece]:
    """A penalty goes to a zone's holder or to the best unit that it kills, a benefit to a strong attacker."""
    if effect.type in _PENALTIES:
        damage = REMOVAL_DAMAGE if effect.type is EffectType.DESTROY else effect.amount
        holders, victims = [], []
        for unit in game.units:
            if unit.owner != seat and unit.zone is not None:
                holders.append(unit)
            elif unit.owner != seat and unit.health - unit.damage <= damage:
                victims.append(unit)
        return [*holders, max(victims, key=_get_cost)] if victims else holders
    needs_ready_unit = effect.type is not EffectType.READY
    units = [unit for unit in game.units if unit.owner == seat and unit.is_ready == needs_ready_unit]
    if not units or (needs_ready_unit and not game.count_zones(1 - seat)):
        return []
    if needs_ready_unit:
        return [max(units, key=lambda unit: (unit.zone is None, unit.attack))]
    # The strongest unit in staging, and the strongest in a zone.
    return list({unit.zone is None: unit for unit in sorted(units, key=_get_attack)}.values())


def evaluate_targets(game: Game, seat: int, effects: Sequence[Effect], targets: Sequence[Piece]) -> float:
    """Return the value of `game` to `seat` after the simple `effects` on each of `targets`."""
    numbers = [target.number for target in targets]
    units = [unit for unit in game.units if unit.number not in numbers]
    value = HAND_CARD_VALUE if effects[-1].type is EffectType.DRAW else 0.0
    for target in targets:
        if changed_unit := _apply_effects(game, effects, target):
            units.append(changed_unit)
        elif Trigger.DEATH in target.card.ability.effects:
            value -= _DEATH_ABILITY_VALUE
    return value + evaluate_statically(game, seat, units)


def _apply_effects(game: Game, effects: Sequence[Effect], unit: Piece) -> Piece | None:
    """Return a copy of `unit` after `effects`, or None if it dies."""
    first = effects[0]
    if first.type is EffectType.DESTROY:
        return None
    if first.type is EffectType.DAMAGE:
        damage = max(first.amount - unit.shield, 0)
        if game.get_stats(unit)[1] <= damage:
            return None
        unit = unit.copy()
        unit.damage += damage
        return unit
    unit = unit.copy()
    for effect in effects:
        if effect.type is EffectType.RETREAT:
            unit.zone = None
        elif effect.type is EffectType.READY:
            unit.is_ready = True
        elif effect.type is EffectType.MODIFY:
            unit.attack += effect.grant.bonus.attack
            unit.health += effect.grant.bonus.health
    return unit
