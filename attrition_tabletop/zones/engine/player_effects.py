"""Applies an effect to a player."""

from attrition_tabletop.messages import Quantity
from attrition_tabletop.zones.cards.ability import Duration, Effect, EffectType, Pile
from attrition_tabletop.zones.engine import players
from attrition_tabletop.zones.engine.piece_effects import create_token
from attrition_tabletop.zones.game import MAX_PIECES, Game, MovedCard, PendingDiscount, Task
from attrition_tabletop.zones.message_keys import Report


def apply_to_player(game: Game, task: Task, effect: Effect, seat: int) -> int:
    """Return the number of cards, points or supply that changed."""
    player, count = game.players[seat], effect.amount
    match effect.type:
        case EffectType.DRAW:
            players.draw_cards(game, seat, count)
        case EffectType.SCORE:
            players.score_points(game, seat, count)
        case EffectType.LOSE_POINTS:
            count = min(count, player.score)
            player.score -= count
            game.report(Report.LOSES_POINTS, player=player.name, points=Quantity(count, "point"))
        case EffectType.READY_SUPPLY:
            count = min(count, player.supply + player.temporary_supply - player.ready_supply)
            player.ready_supply += count
            game.report(Report.READIES_SUPPLY, player=player.name, count=count)
        case EffectType.EXHAUST_SUPPLY:
            count = min(count, player.ready_supply)
            players.pay_supply(player, count)
            game.report(Report.EXHAUSTS_SUPPLY, player=player.name, count=count)
        case EffectType.TEMPORARY_SUPPLY:
            player.temporary_supply += count
            player.ready_supply += count
            game.report(Report.GAINS_SUPPLY, player=player.name, count=count)
        case EffectType.ALLOW_SUPPLY if seat == game.active:
            game.supply_allowance += count
            game.report(Report.MAY_SUPPLY, player=player.name, cards=Quantity(count, "card"))
        case EffectType.CREATE_TOKEN if effect.token:
            tokens = [create_token(game, seat, effect.token) for _ in range(min(count, MAX_PIECES))]
            task.chosen = tuple(token.number for token in tokens if token)
        case EffectType.DISCOUNT if effect.discount:
            last_turn = game.compute_last_turn(effect.duration or Duration.TURN, task.seat, seat)
            player.discounts += (PendingDiscount(effect.discount, last_turn, is_single_use=bool(count)),)
            change = -effect.discount.amount
            game.report(Report.DISCOUNTED, source=task.source.name, player=player.name, change=change)
        case EffectType.REVEAL_HAND:
            game.report(Report.REVEALS_HAND, player=player.name)
        case EffectType.SHUFFLE:
            game.moved_cards += (MovedCard(seat, None, Pile.DECK, Pile.DECK),)
            game.report(Report.SHUFFLES, player=player.name)
    return count
