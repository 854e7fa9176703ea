"""Changes a player's cards, supply and score, and ends the game."""

from attrition_tabletop.messages import Quantity
from attrition_tabletop.zones.cards.ability import Pile, Trigger
from attrition_tabletop.zones.engine.triggers import notify_observers
from attrition_tabletop.zones.game import SEATS, Ending, Game, MovedCard, Outcome, Player
from attrition_tabletop.zones.message_keys import Report

_ONE_CARD = Quantity(1, "card")
_DRAWS_BY_SEAT = [MovedCard(seat, None, Pile.DECK_TOP, Pile.HAND) for seat in SEATS]


def draw_cards(game: Game, seat: int, count: int) -> None:
    player = game.players[seat]
    if player.deck < count:
        game.report(Report.DECK_EMPTY, player=player.name)
        end_game(game, Outcome(1 - seat, Ending.EMPTY_DECK))
        return
    player.deck -= count
    player.hand += count
    game.moved_cards += (_DRAWS_BY_SEAT[seat],) * count
    game.report(Report.DRAWS, player=player.name, cards=_ONE_CARD if count == 1 else Quantity(count, "card"))
    for _ in range(count if game.observed_triggers else 0):
        notify_observers(game, Trigger.DRAW, seat, amount=1)


def pay_supply(player: Player, count: int) -> None:
    player.ready_supply -= count
    if player.temporary_supply:
        player.temporary_supply = max(player.temporary_supply - count, 0)


def count_pile(player: Player, pile: Pile) -> int:
    if pile is Pile.DISCARD:
        return len(player.discard)
    return player.hand if pile is Pile.HAND else player.supply if pile is Pile.SUPPLY else player.deck


def add_to_pile(player: Player, id: int | None, pile: Pile) -> None:
    """Add a card to any pile but PLAY. `id` may be None for a face-down pile."""
    if pile is Pile.DISCARD and id:
        player.discard += (id,)
    elif pile is Pile.EXILE and id:
        player.exiled += (id,)
    elif pile is Pile.HAND:
        player.hand += 1
    elif pile is Pile.SUPPLY:
        player.supply += 1
        player.ready_supply += 1
    else:
        player.deck += 1


def remove_from_pile(player: Player, id: int | None, pile: Pile) -> None:
    if pile is Pile.DISCARD:
        index = player.discard.index(id)
        player.discard = player.discard[:index] + player.discard[index + 1 :]
    elif pile is Pile.HAND:
        player.hand -= 1
    elif pile is Pile.SUPPLY:
        player.supply -= 1
        player.ready_supply = min(player.ready_supply, player.supply + player.temporary_supply)
    else:
        player.deck -= 1


def score_points(game: Game, seat: int, points: int) -> None:
    player = game.players[seat]
    player.score += points
    game.report(Report.SCORES, player=player.name, points=Quantity(points, "point"))
    check_victory(game, seat)


def check_victory(game: Game, seat: int) -> None:
    if game.players[seat].score >= game.rules.points_to_win:
        end_game(game, Outcome(seat, Ending.POINTS))


def end_game(game: Game, outcome: Outcome) -> None:
    game.outcome, game.tasks, game.combat = outcome, [], None
    game.report(Report.WINS, player=game.players[outcome.winner].name)
