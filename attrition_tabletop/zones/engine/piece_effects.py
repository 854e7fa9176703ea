"""Applies an effect to one of its target pieces."""

from collections.abc import Callable
from dataclasses import replace

from attrition_tabletop.zones.cards import Card, CardType
from attrition_tabletop.zones.cards.ability import (
    OWN_ZONE,
    Ability,
    Bonus,
    Duration,
    Effect,
    EffectType,
    Grant,
    Pile,
    Token,
)
from attrition_tabletop.zones.cards.keywords import Keyword
from attrition_tabletop.zones.engine import pieces
from attrition_tabletop.zones.engine.queries import list_seats
from attrition_tabletop.zones.game import MAX_PIECES, ZONE_NAMES, Game, Modifier, Piece, Task
from attrition_tabletop.zones.message_keys import Report


def _deal_damage(game: Game, task: Task, effect: Effect, unit: Piece) -> None:
    damage = effect.amount
    if game.has_standing_abilities and task.source.type is CardType.ACTION:
        friendly_units = (other for other in game.units if other.owner == task.seat)
        damage += sum(other.aura_grant.bonus.action_damage for other in friendly_units)
    is_immune = Keyword.ACTION_IMMUNE in unit.keywords and task.source.type is CardType.ACTION
    pieces.apply_damage(game, unit, 0 if is_immune else damage, task.source.name)


def _heal_damage(game: Game, task: Task, effect: Effect, unit: Piece) -> None:
    pieces.heal_damage(game, unit, effect.amount)


def _add_shield(game: Game, task: Task, effect: Effect, unit: Piece) -> None:
    unit.shield += effect.amount
    game.report(Report.SHIELDED, card=unit.card.name, damage=effect.amount)


def _add_grant(game: Game, task: Task, effect: Effect, unit: Piece) -> None:
    grant, duration, name = effect.grant, effect.duration or Duration.TURN, unit.card.name
    unit.add_modifier(Modifier(grant, duration, game.compute_last_turn(duration, task.seat, unit.owner)))
    if duration is Duration.COMBAT:
        game.is_combat_cleanup_due = True
    if any(grant.bonus) or not (grant.keywords or grant.abilities):
        game.report(
            Report.BOOSTED, card=name, bonus=grant.bonus if any(grant.bonus) else "+0", duration=duration
        )
    for keyword in sorted(grant.keywords):
        game.report(Report.GAINS_KEYWORD, card=name, keyword=keyword, duration=duration)
        if keyword is Keyword.BARRIER:
            unit.is_barrier_spent = False
        elif keyword is Keyword.STEALTH:
            unit.has_attacked = False
        elif keyword is Keyword.HASTE and unit.entry_turn == game.turn and not unit.attack_count:
            unit.is_ready = True
    for trigger, _ in grant.abilities:
        pieces.observe_granted_triggers(game, grant)
        game.report(Report.GAINS_ABILITY, card=name, trigger=trigger, duration=duration)


def _change_stats(game: Game, task: Task, effect: Effect, unit: Piece) -> None:
    attack, health = game.get_stats(unit)
    match effect.type:
        case EffectType.SET_ATTACK:
            bonus = Bonus(attack=effect.amount - attack)
        case EffectType.SET_HEALTH:
            bonus = Bonus(health=effect.amount - health)
        case EffectType.SWAP_STATS:
            bonus = Bonus(health - attack, attack - health)
        case _:
            bonus = Bonus(attack * effect.grant.bonus.attack, health * effect.grant.bonus.health)
    _add_grant(game, task, effect._replace(grant=Grant(bonus)), unit)


def _ready_piece(game: Game, task: Task, effect: Effect, piece: Piece) -> None:
    piece.is_ready = True
    if Keyword.VIGILANCE in piece.keywords:
        piece.attack_count = 0
    game.report(Report.READIED, card=piece.card.name)


def _exhaust_piece(game: Game, task: Task, effect: Effect, piece: Piece) -> None:
    piece.is_ready = False
    game.report(Report.EXHAUSTED, card=piece.card.name)


def _freeze_piece(game: Game, task: Task, effect: Effect, piece: Piece) -> None:
    piece.is_frozen = True
    game.report(Report.FROZEN, card=piece.card.name)


def _destroy_piece(game: Game, task: Task, effect: Effect, piece: Piece) -> None:
    if effect.type is EffectType.DESTROY and Keyword.INDESTRUCTIBLE in piece.keywords:
        game.report(Report.UNAFFECTED, card=piece.card.name, keyword=Keyword.INDESTRUCTIBLE)
    else:
        pieces.destroy_piece(game, piece)


def _is_movable(game: Game, task: Task, piece: Piece) -> bool:
    """Return whether the ability may move `piece`, and report it if not."""
    if Keyword.IMMOVABLE in piece.keywords and piece.owner != task.seat:
        game.report(Report.UNAFFECTED, card=piece.card.name, keyword=Keyword.IMMOVABLE)
        return False
    return True


def _set_zone(game: Game, piece: Piece, zone: int | None) -> None:
    if game.combat and piece.number == game.combat.attacker:
        game.combat = None
    piece.zone = zone
    if zone is None:
        game.report(Report.RETREATS_TO_STAGING, card=piece.card.name)
    else:
        game.report(Report.MOVES, card=piece.card.name, zone=ZONE_NAMES[zone])


def _send_to_staging(game: Game, task: Task, effect: Effect, unit: Piece) -> None:
    if _is_movable(game, task, unit):
        _set_zone(game, unit, None)


def _remove_piece(game: Game, task: Task, effect: Effect, piece: Piece) -> None:
    if effect.move and _is_movable(game, task, piece):
        pieces.remove_to_pile(game, piece, effect.move.destination)


def _move_unit(game: Game, task: Task, effect: Effect, unit: Piece) -> None:
    zone = task.zone if effect.amount == OWN_ZONE else effect.amount
    if zone is not None and not game.get_holder(zone) and _is_movable(game, task, unit):
        _set_zone(game, unit, zone)


def _get_partner(game: Game, task: Task, unit: Piece) -> Piece | None:
    """Return the first unit of an effect on two units. It is the target of the previous effect."""
    partner = game.get_piece(task.chosen[0]) if task.chosen else None
    return None if partner is unit else partner


def _swap_zones(game: Game, task: Task, effect: Effect, unit: Piece) -> None:
    partner = _get_partner(game, task, unit)
    if not (partner and _is_movable(game, task, unit) and _is_movable(game, task, partner)):
        return
    zone, partner_zone = unit.zone, partner.zone
    _set_zone(game, unit, partner_zone)
    _set_zone(game, partner, zone)
    if game.combat and (holder := game.get_holder(game.combat.zone)):
        is_defender = holder.owner != game.active
        game.combat = replace(game.combat, defender=holder.number) if is_defender else None


def _resolve_fight(game: Game, task: Task, effect: Effect, unit: Piece) -> None:
    if partner := _get_partner(game, task, unit):
        attack, partner_attack = game.get_stats(unit)[0], game.get_stats(partner)[0]
        pieces.apply_damage(game, unit, partner_attack, partner.card.name)
        pieces.apply_damage(game, partner, attack, unit.card.name)


def _take_control(game: Game, task: Task, effect: Effect, piece: Piece) -> None:
    (seat,) = list_seats(game, task, effect.side)
    if piece.owner != seat:
        piece.owner, piece.is_borrowed = seat, not piece.is_borrowed
        game.report(Report.CONTROLS, player=game.players[seat].name, card=piece.card.name)
        if piece.is_unit and (piece.zone is not None or game.combat):
            _set_zone(game, piece, None)


def _silence_piece(game: Game, task: Task, effect: Effect, piece: Piece) -> None:
    piece.card, piece.modifiers = replace(piece.card, ability=Ability()), ()
    piece.recompute()
    game.report(Report.SILENCED, card=piece.card.name)


def _attach_item(game: Game, task: Task, effect: Effect, unit: Piece) -> None:
    if item := game.get_piece(task.source_piece):
        item.attached_to = unit.number
        game.report(Report.ATTACHED, item=item.card.name, card=unit.card.name)


def create_token(game: Game, seat: int, token: Token) -> Piece | None:
    """Return the new piece, or None if the table is full."""
    if len(game.pieces) >= MAX_PIECES:
        return None
    name = game.players[seat].name
    game.report(Report.CREATES_TOKEN, player=name, card=token.name, attack=token.attack, health=token.health)
    return pieces.summon_piece(game, seat, Card.from_token(token))


def _copy_unit(game: Game, task: Task, effect: Effect, unit: Piece) -> None:
    card = unit.card
    create_token(game, task.seat, Token(card.name, card.attack, card.health, card.ability))


def _transform_unit(game: Game, task: Task, effect: Effect, unit: Piece) -> None:
    if effect.token:
        game.report(Report.TRANSFORMED, card=unit.card.name, token=effect.token.name)
        pieces.remove_to_pile(game, unit, Pile.EXILE)
        token = pieces.put_into_play(game, unit.owner, Card.from_token(effect.token), unit.zone)
        token.is_ready = unit.is_ready
        if game.combat and game.combat.defender == unit.number:
            game.combat = replace(game.combat, defender=token.number)


PIECE_EFFECTS: dict[EffectType, Callable[[Game, Task, Effect, Piece], None]] = {
    EffectType.SELECT: lambda game, task, effect, piece: None,
    EffectType.DAMAGE: _deal_damage,
    EffectType.HEAL: _heal_damage,
    EffectType.PREVENT: _add_shield,
    EffectType.MODIFY: _add_grant,
    EffectType.SET_ATTACK: _change_stats,
    EffectType.SET_HEALTH: _change_stats,
    EffectType.SWAP_STATS: _change_stats,
    EffectType.MULTIPLY_STATS: _change_stats,
    EffectType.READY: _ready_piece,
    EffectType.EXHAUST: _exhaust_piece,
    EffectType.FREEZE: _freeze_piece,
    EffectType.DESTROY: _destroy_piece,
    EffectType.SACRIFICE: _destroy_piece,
    EffectType.RETREAT: _send_to_staging,
    EffectType.REMOVE: _remove_piece,
    EffectType.MOVE: _move_unit,
    EffectType.SWAP_ZONES: _swap_zones,
    EffectType.TAKE_CONTROL: _take_control,
    EffectType.SILENCE: _silence_piece,
    EffectType.FIGHT: _resolve_fight,
    EffectType.ATTACH: _attach_item,
    EffectType.COPY: _copy_unit,
    EffectType.TRANSFORM: _transform_unit,
}
