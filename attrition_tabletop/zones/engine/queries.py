"""Evaluates the targets, measures and conditions of an ability. Nothing here changes the game."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from attrition_tabletop.zones.cards import Card
from attrition_tabletop.zones.cards.ability import Effect, Trigger
from attrition_tabletop.zones.cards.queries import (
    ANY_UNIT,
    ENEMY_UNIT,
    FRIENDLY_UNIT,
    Condition,
    Filter,
    Measure,
    Metric,
    Scope,
    Side,
    Target,
    Trait,
)
from attrition_tabletop.zones.game import SEATS, ZONES, Game, Piece, Task, TurnEvent

_SEARCH_SCOPES = (Scope.CHOICE, Scope.RANDOM, Scope.EACH)
_SIDE_FILTERS = (ENEMY_UNIT, FRIENDLY_UNIT)
_COUNTED_TRIGGERS = {
    Metric.PLAYED: Trigger.PLAY,
    Metric.DEATHS: Trigger.DEATH,
    Metric.CAPTURES: Trigger.CAPTURE,
}
_TRAIT_TESTS: dict[Trait, Callable[[Game, Task, Piece], object]] = {
    Trait.OTHER: lambda game, task, piece: piece.number not in (task.unit, task.source_piece),
    Trait.UNCHOSEN: lambda game, task, piece: piece.number not in task.chosen,
    Trait.ENGAGED: lambda game, task, piece: task.combat and task.combat.involves(piece.number),
    Trait.UNENGAGED: lambda game, task, piece: not (task.combat and task.combat.involves(piece.number)),
    Trait.READY: lambda game, task, piece: piece.is_ready,
    Trait.EXHAUSTED: lambda game, task, piece: not piece.is_ready,
    Trait.DAMAGED: lambda game, task, piece: piece.damage,
    Trait.UNDAMAGED: lambda game, task, piece: not piece.damage,
    Trait.TOKEN: lambda game, task, piece: piece.card.is_token,
    Trait.NON_TOKEN: lambda game, task, piece: not piece.card.is_token,
    Trait.IN_STAGING: lambda game, task, piece: piece.zone is None,
    Trait.IN_ZONE: lambda game, task, piece: piece.zone is not None,
    Trait.HERE: lambda game, task, piece: piece.zone is not None and piece.zone == task.zone,
    Trait.ELSEWHERE: lambda game, task, piece: piece.zone not in (None, task.zone),
    Trait.ADJACENT: lambda game, task, piece: (
        piece.zone is not None and task.zone is not None and abs(piece.zone - task.zone) == 1
    ),
    Trait.ON_TERRITORY: lambda game, task, piece: any(other.zone == piece.zone for other in game.territories),
    Trait.ATTACKING: lambda game, task, piece: game.combat and game.combat.attacker == piece.number,
    Trait.ATTACKING_HERE: lambda game, task, piece: (
        game.combat and (game.combat.attacker, game.combat.zone) == (piece.number, task.zone)
    ),
    Trait.DEFENDING: lambda game, task, piece: game.combat and game.combat.defender == piece.number,
    Trait.IN_FRIENDLY_ZONE: lambda game, task, piece: _get_holding_seat(game, piece.zone) == task.seat,
    Trait.IN_ENEMY_ZONE: lambda game, task, piece: _get_holding_seat(game, piece.zone) == 1 - task.seat,
    Trait.NEW: lambda game, task, piece: piece.entry_turn == game.turn,
    Trait.HAS_ATTACKED: lambda game, task, piece: piece.attack_count,
}


def _get_holding_seat(game: Game, zone: int | None) -> int | None:
    holder = game.get_holder(zone)
    return holder.owner if holder else None


def find_pieces(game: Game, task: Task, target: Target) -> list[Piece]:
    """Return the pieces in play that `target` refers to, or the candidates if it is a choice."""
    filter = target.filter
    if target.scope not in _SEARCH_SCOPES:
        pieces = [piece for number in _get_numbers(game, task, target) if (piece := game.get_piece(number))]
    else:
        pieces = game.units if filter and filter.types == ANY_UNIT.types else game.pieces
    if filter is None:
        return pieces
    if target.scope in _SEARCH_SCOPES and filter in _SIDE_FILTERS:  # most targets, without the general test
        seat = task.seat ^ (filter.side is Side.ENEMY)
        return [piece for piece in pieces if piece.owner == seat]
    pieces = [piece for piece in pieces if matches_filter(game, task, filter, piece)]
    if filter.extreme and pieces:
        values = [_get_stat(game, piece, filter.extreme.stat) for piece in pieces]
        extreme_value = max(values) if filter.extreme.is_highest else min(values)
        return [piece for piece, value in zip(pieces, values, strict=True) if value == extreme_value]
    return pieces


def matches_target(game: Game, task: Task, target: Target, piece: Piece) -> bool:
    """Unlike `find_pieces`, this also applies to a piece that has left play."""
    if target.scope not in _SEARCH_SCOPES and piece.number not in _get_numbers(game, task, target):
        return False
    return target.filter is None or matches_filter(game, task, target.filter, piece)


def _get_numbers(game: Game, task: Task, target: Target) -> tuple[int | None, ...]:
    match target.scope:
        case Scope.SELF:
            return (task.unit,)
        case Scope.CHOSEN:
            return task.chosen
        case Scope.OPPOSING if task.combat and (game.combat or task.delay):
            return (task.combat.defender if task.seat == game.active else task.combat.attacker,)
        case Scope.ATTACKER if task.combat:
            return (task.combat.attacker,)
        case Scope.DEFENDER if task.combat:
            return (task.combat.defender,)
        case Scope.SOURCE:
            return (task.source_piece,)
        case Scope.EVENT:
            return (task.event_piece,)
        case Scope.ATTACHED if item := find_last_known_piece(game, task.source_piece):
            return (item.attached_to,)
    return ()


def find_last_known_piece(game: Game, number: int | None) -> Piece | None:
    """Return the piece in play, or its state when it left play this turn."""
    removed = (piece for piece in game.removed_pieces if piece.number == number)
    return game.get_piece(number) or next(removed, None)


def matches_filter(game: Game, task: Task, filter: Filter, piece: Piece) -> bool:
    if filter.side is not Side.BOTH and (piece.owner == task.seat) != (filter.side is Side.FRIENDLY):
        return False
    if filter.types and piece.card.type not in filter.types:
        return False
    for trait in filter.traits:
        if not _TRAIT_TESTS[trait](game, task, piece):
            return False
    for stat, minimum, maximum, baseline in filter.bounds:
        offset = evaluate_measure(game, task, baseline) if baseline else 0
        if not minimum <= _get_stat(game, piece, stat) - offset <= maximum:
            return False
    if filter.subtype and filter.subtype not in split_words(f"{piece.card.subtype} {piece.card.name}"):
        return False
    return filter.keywords <= piece.keywords and filter.excluded_keywords.isdisjoint(piece.keywords)


def matches_card(game: Game, task: Task, filter: Filter, card: Card, seat: int) -> bool:
    """Test a card of `seat` that is not in play, by its printed values."""
    return matches_filter(game, task, filter, Piece.from_card(0, card, seat))


@lru_cache(maxsize=1024)
def split_words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W\d_]+", text.casefold()))


def _get_stat(game: Game, piece: Piece, stat: Metric) -> int:
    if stat is Metric.COST:
        return piece.card.cost
    if stat is Metric.PRINTED_ATTACK:
        return piece.card.attack
    if stat is Metric.DAMAGE:
        return piece.damage
    return max(game.get_stats(piece)[stat is Metric.HEALTH], 0)


def list_seats(game: Game, task: Task, side: Side) -> tuple[int, ...]:
    if side is Side.FRIENDLY:
        return (task.seat,)
    if side is Side.ENEMY:
        return (1 - task.seat,)
    if side is Side.BOTH:
        return SEATS
    if side is Side.HOLDER:
        piece = game.get_holder(task.zone)
    else:
        piece = find_last_known_piece(game, task.chosen[0] if task.chosen else task.event_piece)
    return (piece.owner,) if piece else ()


def evaluate_measure(game: Game, task: Task, measure: Measure) -> int:
    if measure.target:
        value = _measure_pieces(game, task, measure.metric, measure.target)
    elif measure.metric is Metric.AFFECTED:
        value = task.affected_count
    elif measure.metric is Metric.EVENT_AMOUNT:
        value = task.event_amount
    elif measure.metric is Metric.HOLDERS:
        value = int(game.get_holder(measure.zone) is not None)
    elif measure.metric is Metric.EMPTY_ZONES:
        value = sum(game.get_holder(zone) is None for zone in ZONES)
    elif measure.metric is Metric.USES:
        value = int(bool((piece := find_last_known_piece(game, task.source_piece)) and piece.is_used))
    else:
        value = sum(
            _measure_player(game, task, measure, seat) for seat in list_seats(game, task, measure.side)
        )
    return value // measure.divisor


def _measure_pieces(game: Game, task: Task, metric: Metric, target: Target) -> int:
    if target.scope in _SEARCH_SCOPES:
        pieces = find_pieces(game, task, target)
    else:
        known_pieces = (find_last_known_piece(game, number) for number in _get_numbers(game, task, target))
        pieces = [piece for piece in known_pieces if piece and matches_target(game, task, target, piece)]
    if metric is Metric.PIECES:
        return len(pieces)
    if metric is Metric.KILLED:
        dead_numbers = {event.piece for event in game.turn_events if event.trigger is Trigger.DEATH}
        return sum(piece.number in dead_numbers for piece in pieces)
    values = [_get_stat(game, piece, metric) for piece in pieces]
    return max(values, default=0) if target.filter and target.filter.extreme else sum(values)


def _measure_player(game: Game, task: Task, measure: Measure, seat: int) -> int:
    player = game.players[seat]
    match measure.metric:
        case Metric.ZONES:
            return game.count_zones(seat)
        case Metric.IS_ACTIVE:
            return int(game.active == seat)
        case Metric.DISCARD:
            cards = [player.cards.cards[id] for id in list_discards(game, task, seat, measure.filter)]
        case Metric.PLAYED | Metric.DEATHS | Metric.CAPTURES:
            key = _COUNTED_TRIGGERS[measure.metric], seat
            cards = [event.card for event in game.turn_events if (event.trigger, event.seat) == key]
            if (
                Trait.OTHER in measure.filter.traits
                and TurnEvent(*key, task.source, task.source_piece or 0) in game.turn_events
            ):
                cards.remove(task.source)
        case _:
            return int(getattr(player, measure.metric))
    return sum(matches_card(game, task, measure.filter, card, seat) for card in cards)


def list_discards(game: Game, task: Task, seat: int, filter: Filter) -> list[int]:
    """Leave out the ability's own card if it is a resolving action, or if `filter` says "another"."""
    ids = list(game.players[seat].discard)
    if task.source_piece is None:
        is_excluded = bool(task.effects)
    else:
        is_excluded = Trait.OTHER in filter.traits and not game.get_piece(task.source_piece)
    if is_excluded and seat == task.seat and task.source.id in ids:
        ids.remove(task.source.id)
    return ids


def apply_scale(game: Game, task: Task, effect: Effect) -> Effect:
    """Return `effect` with its amount and bonus multiplied by its scale."""
    if effect.scale is None:
        return effect
    factor = evaluate_measure(game, task, effect.scale)
    grant = effect.grant._replace(bonus=effect.grant.bonus.multiply(factor))
    return effect._replace(amount=effect.amount * factor, grant=grant, scale=None)


def scale_amount(game: Game, task: Task, amount: int, scale: Measure | None) -> int:
    return amount * evaluate_measure(game, task, scale) if scale else amount


def are_conditions_met(game: Game, task: Task, conditions: Iterable[Condition]) -> bool:
    for measure, minimum, maximum, baseline, is_negated in conditions:
        offset = evaluate_measure(game, task, baseline) if baseline else 0
        if (minimum <= evaluate_measure(game, task, measure) - offset <= maximum) == is_negated:
            return False
    return True
