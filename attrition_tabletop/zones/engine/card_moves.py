"""Moves cards between a player's piles. The referee knows a card only if it is or becomes face up."""

from attrition_tabletop.zones.cards.ability import FACE_UP_PILES, CardMove, Picker, Pile, Trigger
from attrition_tabletop.zones.cards.queries import ANY_CARD
from attrition_tabletop.zones.engine.pieces import summon_piece
from attrition_tabletop.zones.engine.players import add_to_pile, count_pile, remove_from_pile
from attrition_tabletop.zones.engine.queries import list_discards, matches_card
from attrition_tabletop.zones.engine.triggers import notify_observers
from attrition_tabletop.zones.game import Game, MovedCard, Task
from attrition_tabletop.zones.message_keys import Report


def is_face_down(move: CardMove) -> bool:
    return move.source not in FACE_UP_PILES and move.destination not in FACE_UP_PILES


def may_find_nothing(move: CardMove) -> bool:
    """Whether the referee has to accept that the face-down source has no card that matches."""
    return move.filter != ANY_CARD and move.source is not Pile.DISCARD


def needs_pick(move: CardMove) -> bool:
    """Whether a move is needed to continue, either to choose the card or to name it."""
    is_blind = move.picker is Picker.ORDER or move.source is Pile.SUPPLY
    return not (is_blind and is_face_down(move))


def list_pickable_ids(game: Game, task: Task, move: CardMove) -> list[int]:
    """Return the ids that `task.chooser` can have in `move.source`, as far as the referee knows."""
    seat = task.chooser
    player = game.players[seat]
    if not count_pile(player, move.source) or (move.depth and len(task.picks) >= move.depth):
        return []
    cards = player.cards.cards
    if move.source is Pile.DISCARD:
        ids = sorted(set(list_discards(game, task, seat, move.filter)))
    else:
        ids = [id for id in sorted(cards) if game.count_face_down_copies(seat, cards[id]) > 0]
    if move.filter == ANY_CARD:
        return ids
    return [id for id in ids if matches_card(game, task, move.filter, cards[id], seat)]


def move_card(game: Game, seat: int, id: int | None, source: Pile, destination: Pile) -> int | None:
    """Return the number of the new piece if `destination` is PLAY."""
    player = game.players[seat]
    remove_from_pile(player, id, source)
    game.moved_cards += (MovedCard(seat, id, source, destination),)
    is_face_up = source in FACE_UP_PILES or destination in FACE_UP_PILES
    name = player.cards.cards[id].name if id and is_face_up else "a card"
    game.report(Report.CARD_MOVED, player=player.name, card=name, source=source, destination=destination)
    if id and destination is Pile.PLAY:
        return summon_piece(game, seat, player.cards.cards[id]).number
    add_to_pile(player, id, destination)
    if (source, destination) == (Pile.HAND, Pile.DISCARD):
        notify_observers(game, Trigger.DISCARD, seat, amount=1)
    elif destination is Pile.SUPPLY:
        notify_observers(game, Trigger.SUPPLY, seat, amount=1)
    return None
