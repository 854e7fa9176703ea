"""Static evaluation of positions. Values are in units of one supply."""

from attrition_tabletop.zones.bots.attack_planning import READY_DEFENDER_VALUE, plan_attacks
from attrition_tabletop.zones.bots.card_values import (
    ABILITY_VALUE,
    STAT_VALUE,
    evaluate_keywords,
    get_profile,
)
from attrition_tabletop.zones.cards.ability import NO_GRANT, Duration
from attrition_tabletop.zones.game import Game, Piece, Player

_VICTORY_VALUE = 1000.0
_POINT_VALUE = 6.0
HAND_CARD_VALUE = 1.0
_SUPPLY_CARD_VALUE = 2.0
_DISCOUNT_VALUE = 0.8  # of a pending discount, for each supply saved
_CONTROL_VALUES = (0.0, 3.0, 8.0, 13.0)  # by zones controlled
_FROZEN_FRACTION = 0.5  # of a piece's value that it loses with its next turn
# The fraction of a modifier's value that outlasts this turn.
_LASTING_FRACTIONS = {
    Duration.PERMANENT: 1.0,
    Duration.ROUND: 0.7,
    Duration.NEXT_TURN: 0.7,
    Duration.TURN: 0.0,
    Duration.COMBAT: 0.0,
}


def evaluate_statically(game: Game, seat: int, units: list[Piece] | None = None) -> float:
    """Return the value of `game` to `seat`, including the active player's remaining attacks.

    `units` replaces `game.units`, which is faster than a copy of the game.
    """
    units = game.units if units is None else units
    if game.outcome:
        return _VICTORY_VALUE if game.outcome.winner == seat else -_VICTORY_VALUE
    active = game.active
    values = [_evaluate_player(game.players[0]), _evaluate_player(game.players[1])]
    zone_counts = [0, 0]
    for unit in units:
        value = (unit.card.bot_profile or get_profile(unit.card)).value
        if unit.modifiers or unit.is_frozen or unit.aura_grant is not NO_GRANT:
            value = _adjust_value(unit, value)
        if unit.zone is not None:
            zone_counts[unit.owner] += 1
            if unit.is_ready and unit.owner == active:
                value += READY_DEFENDER_VALUE * unit.card.attack
        values[unit.owner] += value
    for piece in game.items + game.territories:
        values[piece.owner] += (piece.card.bot_profile or get_profile(piece.card)).value
    for task in game.delayed_tasks:
        values[task.seat] += get_profile(task.source).value
    control = _CONTROL_VALUES[zone_counts[active]] - _CONTROL_VALUES[zone_counts[1 - active]]
    advantage = plan_attacks(game, units)[0] * 0.9 + values[active] - values[1 - active] + control
    return advantage if seat == active else -advantage


def _evaluate_player(player: Player) -> float:
    value = _POINT_VALUE * player.score + HAND_CARD_VALUE * player.hand + _SUPPLY_CARD_VALUE * player.supply
    for pending in player.discounts:
        value += _DISCOUNT_VALUE * min(pending.discount.amount, player.supply)
    return value


def _adjust_value(unit: Piece, value: float) -> float:
    if unit.is_frozen and not unit.is_ready:
        value *= 1 - _FROZEN_FRACTION
    for grant, duration, _ in (*unit.modifiers, (unit.aura_grant, Duration.PERMANENT, 0)):
        if grant is not NO_GRANT and (fraction := _LASTING_FRACTIONS[duration]):
            ability_value = ABILITY_VALUE * len(grant.abilities) + 2 * evaluate_keywords(grant.keywords)
            value += fraction * (STAT_VALUE * sum(grant.bonus) + ability_value)
    return value
