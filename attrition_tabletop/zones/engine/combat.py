"""Resolves an attack on a zone, from its declaration to the capture or retreat."""

from attrition_tabletop.zones.cards.ability import Trigger
from attrition_tabletop.zones.cards.keywords import EARLY_STRIKES, Keyword
from attrition_tabletop.zones.engine.pieces import apply_damage, heal_damage, remove_dead_units
from attrition_tabletop.zones.engine.triggers import trigger_piece_event
from attrition_tabletop.zones.game import ZONE_NAMES, Combat, CombatStep, Game, Piece, TurnEvent
from attrition_tabletop.zones.message_keys import Report

_DAMAGE_TRIGGERS = (Trigger.HIT, Trigger.KILL, Trigger.SURVIVE)

type _Strike = tuple[Piece, Piece]  # the unit that deals damage, and the unit that takes it


def start_attack(game: Game, attacker: Piece, zone: int) -> None:
    keywords = attacker.keywords
    attacker.is_ready = Keyword.VIGILANCE in keywords or (
        Keyword.EXTRA_ATTACK in keywords and not attacker.attack_count
    )
    attacker.attack_count += 1
    attacker.has_attacked = game.has_attacked = True
    defender = game.get_holder(zone)
    if defender is None:
        _capture_zone(game, attacker, zone)
        return
    game.combat = Combat(attacker.number, defender.number, zone)
    game.report(
        Report.ATTACKS, attacker=attacker.card.name, defender=defender.card.name, zone=ZONE_NAMES[zone]
    )
    trigger_piece_event(game, Trigger.ATTACK, attacker)


def get_combatants(game: Game) -> tuple[Piece | None, Piece | None]:
    """Return the attacker and the defender. Each is None if it has left the combat."""
    attacker = defender = None
    if combat := game.combat:
        for unit in game.units:
            if unit.number == combat.attacker:
                attacker = unit
            elif unit.number == combat.defender and unit.zone == combat.zone:
                defender = unit
    return attacker, defender


def deal_damage(game: Game, is_retaliating: bool) -> None:
    attacker, defender = get_combatants(game)
    if attacker and defender:
        strikes = [(attacker, defender)]
        if is_retaliating:
            strikes.append((defender, attacker))
            defender.is_ready = defender.is_ready and Keyword.RETALIATES_FREELY in defender.keywords
            if Trigger.RETALIATE in game.used_triggers:
                trigger_piece_event(game, Trigger.RETALIATE, defender)
        if attacker.keywords or defender.keywords or not game.used_triggers.isdisjoint(_DAMAGE_TRIGGERS):
            _resolve_strikes(game, _resolve_early_strikes(game, strikes))
            for unit in (attacker, defender):
                if game.get_stats(unit)[1] > 0:
                    trigger_piece_event(game, Trigger.SURVIVE, unit)
        else:
            _deal_strike_damage(game, strikes)
    remove_dead_units(game)
    _set_step(game, CombatStep.DAMAGE_DEALT)


def _resolve_early_strikes(game: Game, strikes: list[_Strike]) -> list[_Strike]:
    """Return the strikes that remain for the ordinary damage step."""
    strikes = [strike for strike in strikes if Keyword.DEALS_NO_DAMAGE not in strike[0].keywords]
    _resolve_strikes(game, [strike for strike in strikes if strike[0].keywords & EARLY_STRIKES])
    return [
        (unit, other)
        for unit, other in strikes
        if (Keyword.FIRST_STRIKE not in unit.keywords or Keyword.DOUBLE_STRIKE in unit.keywords)
        and min(game.get_stats(unit)[1], game.get_stats(other)[1]) > 0
    ]


def _deal_strike_damage(game: Game, strikes: list[_Strike]) -> list[int]:
    return [
        apply_damage(game, other, game.get_stats(unit)[0], unit.card.name, is_combat=True)
        for unit, other in strikes
    ]


def _resolve_strikes(game: Game, strikes: list[_Strike]) -> None:
    # Damage is simultaneous, so it is all dealt before its consequences.
    amounts = _deal_strike_damage(game, strikes)
    for (unit, _), amount in zip(strikes, amounts, strict=True):
        if amount and Keyword.LIFESTEAL in unit.keywords and game.get_stats(unit)[1] > 0:
            heal_damage(game, unit, amount)
    for (unit, other), amount in zip(strikes, amounts, strict=True):
        if not amount:
            continue
        trigger_piece_event(game, Trigger.HIT, unit, amount)
        health = game.get_stats(other)[1]
        if (
            health > 0
            and Keyword.DEATHTOUCH in unit.keywords
            and Keyword.INDESTRUCTIBLE not in other.keywords
        ):
            other.damage, health = other.damage + health, 0
        if health <= 0:
            trigger_piece_event(game, Trigger.KILL, unit, -health)


def advance_combat(game: Game, combat: Combat) -> bool:
    """Resolve the next step of `combat`. Return False if it waits for the defender."""
    attacker, defender = get_combatants(game)
    if attacker is None:
        game.combat = None
    elif combat.step is CombatStep.ON_ATTACK:
        if defender and Trigger.DEFEND in game.used_triggers:
            trigger_piece_event(game, Trigger.DEFEND, defender)
        _set_step(game, CombatStep.COUNTERS)
        return bool(game.tasks) or game.has_standing_abilities
    elif combat.step is CombatStep.COUNTERS:
        return False
    elif game.get_holder(combat.zone) or Keyword.CANNOT_CAPTURE in attacker.keywords:
        game.combat = None
        _report_retreat(game, attacker)
    else:
        game.combat = None
        _capture_zone(game, attacker, combat.zone)
    return True


def _report_retreat(game: Game, attacker: Piece) -> None:
    if attacker.zone is None:
        game.report(Report.RETREATS_TO_STAGING, card=attacker.card.name)
    else:
        game.report(Report.RETREATS_TO_ZONE, card=attacker.card.name, zone=ZONE_NAMES[attacker.zone])


def _set_step(game: Game, step: CombatStep) -> None:
    if combat := game.combat:
        game.combat = Combat(combat.attacker, combat.defender, combat.zone, step)


def _capture_zone(game: Game, unit: Piece, zone: int) -> None:
    unit.zone = zone
    game.report(Report.CAPTURES, card=unit.card.name, zone=ZONE_NAMES[zone])
    game.turn_events += (TurnEvent(Trigger.CAPTURE, unit.owner, unit.card, unit.number),)
    if game.get_stats(unit)[1] <= 0:
        remove_dead_units(game)
    else:
        trigger_piece_event(game, Trigger.CAPTURE, unit)
