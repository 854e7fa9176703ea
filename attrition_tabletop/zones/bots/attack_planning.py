"""Plans the active player's attacks from the units' statistics, without applying any move."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from attrition_tabletop.zones.bots.card_values import (
    REMOVAL_DAMAGE,
    CombatBonus,
    get_profile,
    sum_combat_effects,
)
from attrition_tabletop.zones.cards.ability import Effect, Trigger
from attrition_tabletop.zones.cards.keywords import BARRIERS, EARLY_STRIKES, Keyword
from attrition_tabletop.zones.engine.queries import apply_scale, are_conditions_met
from attrition_tabletop.zones.engine.restrictions import check_attack_keywords
from attrition_tabletop.zones.engine.triggers import create_context
from attrition_tabletop.zones.game import ZONES, Game, Piece, Task
from attrition_tabletop.zones.moves import Attack

READY_DEFENDER_VALUE = 0.3  # per point of attack
_ZONE_VALUE = 4.0
_ATTACK, _DEFEND = Trigger.ATTACK, Trigger.DEFEND
_EMPTY_ZONES: dict[int, Piece | None] = dict.fromkeys(ZONES)
_BARRIER_HEALTH = 3  # the damage that a barrier typically prevents
_EVASIONS = frozenset({Keyword.PREVENTS_RETALIATION, Keyword.FLYING})
_TIRELESS_DEFENCES = frozenset({Keyword.RETALIATES_EXHAUSTED, Keyword.RETALIATES_FREELY})


@dataclass(slots=True, eq=False)
class _Combatant:
    """A unit's combat statistics, including its On Attack or On Defend abilities.

    `_get_combatant` interns them, so that the caches of plans compare them by identity.
    """

    ability_damage: int  # dealt before combat damage
    attack: int
    health: int
    is_ready: bool
    is_always_ready: bool  # it can retaliate in every combat
    value: float
    is_in_zone: bool
    printed_health: int
    keywords: frozenset[Keyword]
    strength: int = field(init=False)
    sort_key: tuple[int, bool, int] = field(init=False)

    def __post_init__(self) -> None:
        self.strength = self.ability_damage + self.attack
        self.sort_key = -self.strength, not self.is_in_zone, -self.health


_get_combatant = lru_cache(1 << 12)(_Combatant)
_create_attack = lru_cache(Attack)  # a frozen dataclass is slow to construct


def find_best_attack(game: Game) -> tuple[float, Attack | None]:
    """Return the active player's total gain from attacking, and the first attack of that plan."""
    gain, unit, zone = plan_attacks(game, game.units)
    return gain, _create_attack(unit.number, zone) if unit else None


def plan_attacks(game: Game, all_units: list[Piece]) -> tuple[float, Piece | None, int]:
    """Return the total gain, and the unit and zone of the first attack."""
    seat, has_keywords = game.active, False
    units = []
    open_zones = _EMPTY_ZONES.copy()
    for unit in all_units:
        if unit.keywords:
            has_keywords = True
        if unit.owner != seat:
            if unit.zone is not None:
                open_zones[unit.zone] = unit
            continue
        if unit.zone is not None:
            del open_zones[unit.zone]
        if unit.is_ready:
            units.append(unit)
    if not (units and open_zones):
        return 0.0, None, 0
    # Sorted by strength, which also makes the caches independent of the order of the units.
    ranked = [(_describe_combatant(game, unit, _ATTACK), unit) for unit in units]
    if len(ranked) > 1:
        ranked.sort(key=_get_sort_key)
    attackers = tuple([combatant for combatant, _ in ranked])
    defenders = tuple([unit and _describe_combatant(game, unit, _DEFEND) for unit in open_zones.values()])
    forbidden_attacks: tuple[tuple[int, int], ...] = ()
    if has_keywords:
        forbidden_attacks = tuple(
            (index, zone_index)
            for index, (_, unit) in enumerate(ranked)
            for zone_index, holder in enumerate(open_zones.values())
            if check_attack_keywords(game, unit, holder)
        )
    gain, index, zone_index = _plan_attacks(attackers, defenders, forbidden_attacks)
    return gain, ranked[index][1] if gain else None, [*open_zones][zone_index]


def _get_sort_key(entry: tuple[_Combatant, Piece]) -> tuple[int, bool, int]:
    return entry[0].sort_key


def _describe_combatant(game: Game, unit: Piece, role: Trigger) -> _Combatant:
    card = unit.card
    profile = card.bot_profile or get_profile(card)
    bonus = profile.combat_bonuses[role]
    if profile.variable_effects:
        bonus = bonus.add(
            _estimate_effects(game, create_context(game, unit), profile.variable_effects.get(role, ()))
        )
    attack, health, zone = unit.attack, unit.health - unit.damage + unit.shield, unit.zone
    if zone is not None:
        for territory in game.territories:
            if territory.zone == zone:
                ability = territory.card.ability
                attack += ability.holder_bonus.attack
                health += ability.holder_bonus.health
                if ability.effects or ability.auras:
                    bonus = bonus.add(get_profile(territory.card).combat_bonuses[role])
    ability_damage, extra_attack, extra_health, readies, exhausts = bonus
    attack = (attack if attack > 0 else 0) + extra_attack
    health += extra_health
    keywords = unit.keywords | {Keyword.PREVENTS_RETALIATION} if exhausts else unit.keywords
    if keywords or game.has_standing_abilities:
        attack, health = _apply_keywords(unit, attack, health)
    is_ready = unit.is_ready or readies > 0
    return _get_combatant(
        ability_damage,
        attack,
        health,
        is_ready,
        readies > 0,
        profile.value,
        zone is not None,
        unit.card.health,
        keywords,
    )


def _estimate_effects(game: Game, context: Task, effects: Sequence[Effect]) -> CombatBonus:
    """Sum the effects as they would resolve now, taking the first possible branch of each."""
    total = sum_combat_effects(
        apply_scale(game, context, effect) for effect in effects if not effect.branches
    )
    for effect in effects:
        branches = (
            branch for branch in effect.branches if are_conditions_met(game, context, branch.conditions)
        )
        if not effect.duration and (branch := next(branches, None)):
            total = total.add(_estimate_effects(game, context, branch.effects))
    return total


def _apply_keywords(unit: Piece, attack: int, health: int) -> tuple[int, int]:
    """Return the attack and health that are equivalent to the unit's keywords and armour."""
    keywords = unit.keywords
    health += sum(grant.bonus.armour for grant in unit.list_grants())
    if Keyword.DEALS_NO_DAMAGE in keywords:
        attack = 0
    elif Keyword.DEATHTOUCH in keywords and attack:
        attack = max(attack, 10)
    elif Keyword.DOUBLE_STRIKE in keywords:
        attack *= 2
    if Keyword.IMMUNE in keywords or Keyword.INDESTRUCTIBLE in keywords:
        health = REMOVAL_DAMAGE
    elif keywords & BARRIERS and not unit.is_barrier_spent:
        health += _BARRIER_HEALTH
    return attack, health


@lru_cache(maxsize=1 << 16)
def _plan_attacks(
    attackers: tuple[_Combatant, ...],
    defenders: tuple[_Combatant | None, ...],
    forbidden_attacks: tuple[tuple[int, int], ...],
) -> tuple[float, int, int]:
    """Return the total gain, and the indexes of the attacker and the defender of the first attack."""
    indexes = list(range(len(attackers)))
    open_defenders = dict(enumerate(defenders))
    total_gain, first_attack, available = 0.0, (0, 0), attackers
    while True:
        best_gain, best_zone, best_group = 0.0, 0, []
        allowed = indexes
        for zone, defender in open_defenders.items():
            if forbidden_attacks:
                allowed = [index for index in indexes if (index, zone) not in forbidden_attacks]
                available = tuple([attackers[index] for index in allowed])
            gain, group = _plan_zone_attack(available, defender)
            if gain > best_gain:
                best_gain, best_zone, best_group = gain, zone, [allowed[index] for index in group]
        if not best_group:
            return total_gain, *first_attack
        first_attack = first_attack if total_gain else (best_group[0], best_zone)
        total_gain += best_gain
        del open_defenders[best_zone]
        if not open_defenders or len(best_group) == len(indexes):
            return total_gain, *first_attack
        indexes = [index for index in indexes if index not in best_group]
        available = tuple([attackers[index] for index in indexes])


@lru_cache(maxsize=1 << 15)
def _plan_zone_attack(
    attackers: tuple[_Combatant, ...], defender: _Combatant | None
) -> tuple[float, Sequence[int]]:
    """Return the gain of the best attack on one zone, and the indexes of its attackers in order."""
    best_gain, best_group = 0.0, []
    for group in _generate_attack_groups(attackers, defender.health if defender else 0):
        if (gain := _evaluate_attack_group(attackers, group, defender)) > best_gain:
            best_gain, best_group = gain, group
    return best_gain, tuple(best_group)


def _generate_attack_groups(attackers: Sequence[_Combatant], health: int) -> Iterator[list[int]]:
    """For each attacker, yield it last, after as many of the strongest others as `health` needs."""
    for finisher_index, finisher in enumerate(attackers):
        group, remaining_health = [], health - finisher.strength
        for index, attacker in enumerate(attackers):
            if remaining_health <= 0:
                break
            if index != finisher_index:
                group.append(index)
                remaining_health -= attacker.strength
        group.append(finisher_index)
        yield group


def _evaluate_attack_group(
    combatants: Sequence[_Combatant], group: list[int], defender: _Combatant | None
) -> float:
    """Return the gain when `group` attacks one zone in order and the defender plays no counter."""
    gain = 0.0
    health, can_retaliate = (defender.health, defender.is_ready) if defender else (0, False)
    for index in group:
        attacker = combatants[index]
        if Keyword.VIGILANCE not in attacker.keywords:
            gain -= READY_DEFENDER_VALUE * attacker.attack if attacker.is_in_zone else 0.1
        health -= attacker.ability_damage
        damage_taken = 0
        if defender and health > 0:
            damage_taken = defender.ability_damage
            if damage_taken < attacker.health and (attacker.keywords or defender.keywords):
                health, damage, can_retaliate = _exchange_damage(attacker, defender, health, can_retaliate)
                damage_taken += damage
            elif damage_taken < attacker.health:
                health -= attacker.attack
                damage_taken += defender.attack if can_retaliate else 0
                can_retaliate = defender.is_always_ready
        is_alive = damage_taken < attacker.health
        if not is_alive:
            gain -= attacker.value
        if attacker.is_in_zone and (health <= 0 or not is_alive):
            gain -= _ZONE_VALUE
        if health <= 0:
            gain += defender.value + _ZONE_VALUE if defender else 0
            return gain + (_ZONE_VALUE + 0.1 * attacker.printed_health if is_alive else 0)
    return gain


def _exchange_damage(
    attacker: _Combatant, defender: _Combatant, health: int, is_ready: bool
) -> tuple[int, int, bool]:
    """Return the defender's health, the attacker's damage, and whether the defender is still ready."""
    can_retaliate = (
        (is_ready or Keyword.RETALIATES_EXHAUSTED in defender.keywords)
        and Keyword.CANNOT_RETALIATE not in defender.keywords
        and not attacker.keywords & _EVASIONS
    )
    if not can_retaliate:
        return health - attacker.attack, 0, is_ready
    stays_ready = defender.is_always_ready or bool(defender.keywords & _TIRELESS_DEFENCES)
    lead = bool(attacker.keywords & EARLY_STRIKES) - bool(defender.keywords & EARLY_STRIKES)
    if lead > 0 and attacker.attack >= health:
        return 0, 0, False
    if lead < 0 and defender.attack >= attacker.health:
        return health, defender.attack, stays_ready
    return health - attacker.attack, defender.attack, stays_ready
