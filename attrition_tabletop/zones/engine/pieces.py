"""Puts pieces into play, damages and modifies them, and removes them."""

from collections.abc import Callable

from attrition_tabletop.zones.cards import Card, CardType
from attrition_tabletop.zones.cards.ability import Grant, Pile, Trigger
from attrition_tabletop.zones.cards.keywords import BARRIERS, Keyword
from attrition_tabletop.zones.engine.players import add_to_pile
from attrition_tabletop.zones.engine.standing import refresh_auras
from attrition_tabletop.zones.engine.triggers import notify_observers, trigger_piece_event
from attrition_tabletop.zones.game import Game, Modifier, MovedCard, Piece, TurnEvent
from attrition_tabletop.zones.message_keys import Report


def put_into_play(game: Game, seat: int, card: Card, zone: int | None) -> Piece:
    """Add a piece without triggering an ability."""
    game.played_piece_count += 1
    piece = Piece.from_card(game.played_piece_count, card, seat, zone)
    piece.is_ready, piece.entry_turn = card.type is not CardType.UNIT, game.turn
    game.get_piece_list(card.type).append(piece)
    ability = card.ability
    if not game.used_triggers.issuperset(ability.effects):
        game.used_triggers |= frozenset(ability.effects)
    for clause in ability.unparsed_clauses:
        game.used_triggers |= frozenset(clause.triggers)
    if ability.observers:
        _observe_triggers(game, {observer.trigger for observer in ability.observers})
    if ability.auras or ability.discounts:
        game.has_standing_abilities = True
        for aura in ability.auras:
            observe_granted_triggers(game, aura.grant)
    if game.has_standing_abilities:
        refresh_auras(game)
    if Keyword.HASTE in piece.keywords:
        piece.is_ready = True
        game.report(Report.ENTERS_READY, card=card.name)
    return piece


def summon_piece(game: Game, seat: int, card: Card) -> Piece:
    """Put a card into staging without playing it, so its On Play ability does not trigger."""
    piece = put_into_play(game, seat, card, None)
    notify_observers(game, Trigger.ENTER, seat, piece)
    return piece


def observe_granted_triggers(game: Game, grant: Grant) -> None:
    _observe_triggers(game, {trigger for trigger, _ in grant.abilities})


def _observe_triggers(game: Game, triggers: set[Trigger]) -> None:
    game.observed_triggers |= triggers
    game.used_triggers |= triggers


def remove_modifiers(piece: Piece, has_expired: Callable[[Modifier], bool]) -> None:
    piece.modifiers = tuple(modifier for modifier in piece.modifiers if not has_expired(modifier))
    piece.recompute()


def apply_damage(game: Game, unit: Piece, damage: int, source: str, is_combat: bool = False) -> int:
    """Return the damage that `unit` takes after prevention."""
    dealt = damage
    if unit.keywords or unit.modifiers or game.has_standing_abilities:
        dealt = _reduce_damage(game, unit, damage, is_combat)
    if unit.shield:
        absorbed = min(unit.shield, dealt)
        unit.shield -= absorbed
        dealt -= absorbed
    unit.damage += dealt
    key = Report.DAMAGES_SHIELDED if dealt < damage else Report.DAMAGES
    game.report(key, source=source, damage=dealt, card=unit.card.name, prevented=damage - dealt)
    if dealt and Trigger.DAMAGED in game.used_triggers:
        trigger_piece_event(game, Trigger.DAMAGED, unit, dealt)
    return dealt


def _reduce_damage(game: Game, unit: Piece, damage: int, is_combat: bool) -> int:
    keywords = unit.keywords
    if not damage or Keyword.IMMUNE in keywords or (Keyword.ABILITY_IMMUNE in keywords and not is_combat):
        return 0
    damage = max(damage - sum(grant.bonus.armour for grant in unit.list_grants()), 0)
    if damage and keywords & BARRIERS and not unit.is_barrier_spent:
        unit.is_barrier_spent = True
        return 0
    if Keyword.INDESTRUCTIBLE in keywords:
        return max(min(damage, game.get_stats(unit)[1] - 1 + unit.shield), 0)
    return damage


def heal_damage(game: Game, unit: Piece, amount: int) -> None:
    healed = min(unit.damage, amount)
    unit.damage -= healed
    game.report(Report.HEALS, card=unit.card.name, damage=healed)


def remove_dead_units(game: Game) -> None:
    """Remove the units without health, and then those that depended on their auras."""
    while True:
        if game.has_standing_abilities:
            refresh_auras(game)
        territories = game.territories
        dead_units = [
            unit
            for unit in game.units
            if (
                game.get_stats(unit)[1]
                if territories and unit.zone is not None
                else unit.health - unit.damage
            )
            <= 0
        ]
        for unit in dead_units:
            destroy_piece(game, unit)
        if not (dead_units and game.has_standing_abilities):
            return


def destroy_piece(game: Game, piece: Piece) -> None:
    game.remove_piece(piece)
    game.removed_pieces += (piece,)
    game.turn_events += (TurnEvent(Trigger.DEATH, piece.owner, piece.card, piece.number),)
    if not piece.card.is_token:
        game.players[piece.original_owner].discard += (piece.card.id,)
    if piece.is_unit:
        game.report(Report.DIES, card=piece.card.name)
        trigger_piece_event(game, Trigger.DEATH, piece)
    else:
        game.report(Report.DESTROYED, card=piece.card.name)
        notify_observers(game, Trigger.DEATH, piece.owner, piece)


def remove_to_pile(game: Game, piece: Piece, pile: Pile) -> None:
    """Take `piece` out of play without destroying it."""
    game.remove_piece(piece)
    game.removed_pieces += (piece,)
    if piece.card.is_token:
        game.report(Report.TOKEN_REMOVED, card=piece.card.name)
        return
    player = game.players[piece.original_owner]
    add_to_pile(player, piece.card.id, pile)
    game.moved_cards += (MovedCard(piece.original_owner, piece.card.id, Pile.PLAY, pile),)
    if pile is Pile.HAND:
        game.report(Report.RETURNS_TO_HAND, card=piece.card.name, player=player.name)
    else:
        game.report(Report.PIECE_MOVED, card=piece.card.name, destination=pile)
