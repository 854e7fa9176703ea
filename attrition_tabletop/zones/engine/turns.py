"""Starts and ends turns, and advances the game to the next decision."""

from attrition_tabletop.zones.cards.ability import Duration, Trigger
from attrition_tabletop.zones.cards.keywords import Keyword
from attrition_tabletop.zones.engine.combat import advance_combat
from attrition_tabletop.zones.engine.effects import resolve_tasks
from attrition_tabletop.zones.engine.pieces import remove_dead_units, remove_modifiers
from attrition_tabletop.zones.engine.players import draw_cards, score_points
from attrition_tabletop.zones.engine.triggers import notify_observers, trigger_piece_event
from attrition_tabletop.zones.game import SEATS, ZONES, Game, Piece
from attrition_tabletop.zones.message_keys import Report


def advance_game(game: Game) -> None:
    """Resolve tasks, combat steps and the change of turn until the game needs a move."""
    while not game.outcome:
        if game.has_standing_abilities:
            remove_dead_units(game)
        if game.tasks:
            resolve_tasks(game)
            if game.tasks or game.outcome:
                return
        if game.combat:
            if not advance_combat(game, game.combat):
                return
        elif game.is_combat_cleanup_due:
            _clean_up_combat(game)
        elif game.is_turn_ending:
            _clean_up_turn(game)
            start_turn(game, 1 - game.active)
        else:
            return


def _release_delayed_tasks(game: Game, delay: Duration, seat: int | None = None) -> None:
    """Queue the tasks that waited for `delay`: all of them, or only those of `seat`."""
    waiting_tasks = []
    for task in game.delayed_tasks:
        if task.delay is delay and seat in (None, task.seat):
            game.tasks.append(task.copy())
        else:
            waiting_tasks.append(task)
    game.delayed_tasks = tuple(waiting_tasks)


def _clean_up_combat(game: Game) -> None:
    game.is_combat_cleanup_due = False
    for unit in game.units:
        health = unit.health
        remove_modifiers(unit, lambda modifier: modifier.duration is Duration.COMBAT)
        # The damage that an expired bonus absorbed is removed with it.
        unit.damage = max(unit.damage - max(health - unit.health, 0), 0)
    remove_dead_units(game)
    _release_delayed_tasks(game, Duration.COMBAT)


def end_turn(game: Game) -> None:
    game.is_turn_ending = True
    _trigger_turn_event(game, Trigger.TURN_END)
    if game.delayed_tasks:
        _release_delayed_tasks(game, Duration.TURN)


def _trigger_turn_event(game: Game, trigger: Trigger) -> None:
    if trigger not in game.used_triggers:
        return
    seat = game.active
    for piece in game.units + game.items:
        if piece.owner == seat:
            trigger_piece_event(game, trigger, piece)
    notify_observers(game, trigger, seat)


def _clean_up_turn(game: Game) -> None:
    game.is_turn_ending, game.turn_events, game.removed_pieces = False, (), ()
    has_changed = False
    for unit in game.units:
        unit.attack_count, unit.is_used = 0, False
        if unit.damage or unit.shield:
            unit.damage, unit.shield, has_changed = 0, 0, True
        if unit.modifiers:
            has_changed |= _remove_expired_modifiers(unit, game.turn)
        if unit.is_barrier_spent and Keyword.TURN_BARRIER in unit.keywords:
            unit.is_barrier_spent = False
    for piece in game.items + game.territories:
        piece.is_used = False
    for player in game.players:
        if player.temporary_supply or player.discounts:
            player.ready_supply = max(player.ready_supply - player.temporary_supply, 0)
            player.temporary_supply = 0
            player.discounts = tuple(pending for pending in player.discounts if pending.last_turn > game.turn)
    if has_changed:
        game.report(Report.DAMAGE_CLEARS)
        remove_dead_units(game)


def _remove_expired_modifiers(unit: Piece, turn: int) -> bool:
    """Return whether the values of `unit` changed."""
    values = unit.attack, unit.health, unit.keywords
    remove_modifiers(unit, lambda modifier: modifier.last_turn <= turn)
    return values != (unit.attack, unit.health, unit.keywords)


def start_turn(game: Game, seat: int) -> None:
    game.turn += 1
    game.active, game.supply_allowance, game.has_attacked = seat, 1, False
    if points := game.rules.get_points(_count_scoring_zones(game, seat)):
        score_points(game, seat, points)
        if game.outcome:
            return
        notify_observers(game, Trigger.SCORE, seat, amount=points)
    if game.turn > len(SEATS):
        _ready_cards(game, seat)
    if game.turn > 1:
        draw_cards(game, seat, 1)
    if not game.outcome:
        _trigger_turn_event(game, Trigger.TURN)
        if game.delayed_tasks:
            _release_delayed_tasks(game, Duration.ROUND, seat)


def _count_scoring_zones(game: Game, seat: int) -> int:
    count = 0
    for unit in game.units:
        if unit.zone is not None and unit.owner == seat:
            count += 2 if Keyword.DOUBLE_ZONE in unit.keywords else 1
    return min(count, len(ZONES))


def _ready_cards(game: Game, seat: int) -> None:
    player = game.players[seat]
    player.ready_supply = player.supply
    game.report(Report.READIES_ALL, player=player.name)
    for piece in game.pieces:
        if piece.owner != seat:
            continue
        if not (piece.is_frozen or (piece.keywords and Keyword.CANNOT_READY in piece.keywords)):
            piece.is_ready = True
        elif not piece.is_ready:
            game.report(Report.STAYS_EXHAUSTED, card=piece.card.name)
        piece.is_frozen = False
