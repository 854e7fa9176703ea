"""Validates moves and applies them to a game."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from attrition_tabletop.errors import InputError
from attrition_tabletop.messages import Message
from attrition_tabletop.zones.cards import Card, CardType
from attrition_tabletop.zones.cards.ability import Trigger
from attrition_tabletop.zones.cards.card_type import PIECE_TYPES
from attrition_tabletop.zones.engine import card_moves, combat, effects, pieces, restrictions, turns
from attrition_tabletop.zones.engine.players import pay_supply
from attrition_tabletop.zones.engine.standing import consume_discounts, get_cost
from attrition_tabletop.zones.engine.triggers import create_context, notify_observers, queue_ability
from attrition_tabletop.zones.game import (
    OPENING_HAND_SIZE,
    SEATS,
    ZONE_NAMES,
    ZONES,
    Game,
    Phase,
    Piece,
    Task,
    TurnEvent,
)
from attrition_tabletop.zones.message_keys import Report, Violation
from attrition_tabletop.zones.moves import (
    Answer,
    Attack,
    Choose,
    Decide,
    Decline,
    Defend,
    EndTurn,
    Move,
    OpeningHand,
    Pick,
    Play,
    Supply,
    Toss,
    Use,
)

_MOVE_TYPES_BY_PHASE: dict[Phase, tuple[type[Move], ...]] = {
    Phase.TOSS: (Toss,),
    Phase.REDRAW: (OpeningHand,),
    Phase.MAIN: (Supply, Play, Use, Attack, EndTurn),
    Phase.COMBAT: (Play, Defend),
    Phase.CHOICE: (Choose, Pick, Decide, Decline),
    Phase.OVER: (),
}
_WRONG_PHASE_VIOLATIONS = {
    Phase.TOSS: Violation.TOSS_PENDING,
    Phase.REDRAW: Violation.REDRAW_PENDING,
    Phase.MAIN: Violation.NOT_A_MAIN_MOVE,
    Phase.COMBAT: Violation.COMBAT_PENDING,
    Phase.CHOICE: Violation.CHOICE_PENDING,
    Phase.OVER: Violation.GAME_OVER,
}


class IllegalMove(InputError):
    """A move or an adjustment breaks the rule that `violation` names."""

    def __init__(self, violation: Message) -> None:
        super().__init__(str(violation))
        self.violation = violation


def legal_moves(game: Game, hand: Collection[int] | None = None) -> list[Move]:
    """List the legal moves of the player to act. Without `hand`, any face-down card may be in it."""
    return [move for move in _generate_candidates(game, hand) if find_violation(game, move) is None]


def _generate_candidates(game: Game, hand: Collection[int] | None) -> Iterator[Move]:
    player = game.players[game.to_act]
    cards = player.cards.cards
    ids = sorted(cards if hand is None else set(hand))
    match game.phase:
        case Phase.TOSS:
            yield from map(Toss, SEATS)
        case Phase.REDRAW:
            yield from (OpeningHand(game.to_act, redraw) for redraw in (False, True))
        case Phase.CHOICE:
            yield from generate_answers(game, hand)
        case Phase.COMBAT:
            yield from map(Play, ids)
            yield from (Defend(True), Defend(False))
        case Phase.MAIN:
            yield from [Supply()] if hand is None else map(Supply, ids)
            for id in ids:
                is_territory = id in cards and cards[id].type is CardType.TERRITORY
                yield from [Play(id, zone) for zone in ZONES] if is_territory else [Play(id)]
            yield from (Use(piece.number) for piece in game.pieces)
            yield from (Attack(unit.number, zone) for unit in game.units if unit.is_ready for zone in ZONES)
            yield EndTurn()


def generate_answers(game: Game, available_ids: Collection[int] | None = None) -> Iterator[Answer]:
    """Yield the legal answers to the pending ability. `available_ids` are the cards that can be picked."""
    task = game.tasks[0]
    if move := effects.get_card_move(task):
        ids = card_moves.list_pickable_ids(game, task, move)
        if available_ids is None and card_moves.is_face_down(move):
            yield Pick()
        else:
            yield from (Pick(id) for id in ids if available_ids is None or id in available_ids)
    elif task.effects[0].target:
        yield from (Choose(piece.number) for piece in effects.find_targets(game, task))
    else:
        yield from map(Decide, effects.list_options(game, task))
    if effects.may_decline(task):
        yield Decline()


def objection(game: Game, move: Move) -> str | None:
    """Return the reason why `move` is illegal, or None if it is legal."""
    violation = find_violation(game, move)
    return str(violation) if violation else None


def find_violation(game: Game, move: Move) -> Message | None:
    """Return the unformatted `objection`."""
    phase = game.phase
    if type(move) not in _MOVE_TYPES_BY_PHASE[phase]:
        is_late_redraw = isinstance(move, OpeningHand) and game.turn
        return Message(Violation.LATE_REDRAW if is_late_redraw else _WRONG_PHASE_VIOLATIONS[phase])
    match move:
        case Play():
            return _check_play(game, move)
        case Attack():
            return _check_attack(game, move)
        case Supply() if not game.supply_allowance:
            return Message(Violation.SECOND_SUPPLY)
        case Supply() if not game.players[game.active].hand:
            return Message(Violation.HAND_EMPTY, {"player": game.players[game.active].name})
        case Use(number):
            piece = game.get_piece(number)
            violation = _check_control(game, piece)
            return violation or (restrictions.check_activation(game, piece) if piece else None)
        case Defend(retaliate=True):
            return restrictions.check_retaliation(*combat.get_combatants(game))
        case Choose() | Pick() | Decide() | Decline():
            return _check_answer(game, move)
        case Toss(seat) | OpeningHand(seat) if seat not in SEATS:
            return Message(Violation.INVALID_SEAT)
        case OpeningHand(seat) if game.players[seat].has_kept_hand:
            return Message(Violation.SECOND_REDRAW, {"player": game.players[seat].name})
    return None


def _check_answer(game: Game, answer: Answer) -> Message | None:
    available_ids = None if not isinstance(answer, Pick) or answer.card is None else (answer.card,)
    if answer in generate_answers(game, available_ids):
        return None
    violations = {Decline: Violation.CHOICE_REQUIRED, Decide: Violation.INVALID_OPTION}
    return Message(
        violations.get(type(answer), Violation.INVALID_TARGET), {"source": game.tasks[0].source.name}
    )


def _check_play(game: Game, move: Play) -> Message | None:
    seat = game.to_act
    player = game.players[seat]
    card = player.cards.cards.get(move.card)
    if card is None:
        return Message(Violation.NOT_IN_DECK, {"id": move.card, "player": player.name})
    if game.combat and card.type is not CardType.COUNTER:
        return Message(Violation.NOT_A_COUNTER)
    if not game.combat and card.type is CardType.COUNTER:
        return Message(Violation.COUNTER_OUTSIDE_COMBAT)
    if not player.hand:
        return Message(Violation.HAND_EMPTY, {"player": player.name})
    if (cost := get_cost(game, seat, card)) > player.ready_supply:
        return Message(
            Violation.INSUFFICIENT_SUPPLY,
            {"card": card.name, "cost": cost, "player": player.name, "supply": player.ready_supply},
        )
    if game.count_face_down_copies(seat, card) <= 0:
        return Message(Violation.NO_COPY_LEFT, {"card": card.name})
    if violation := restrictions.check_play_conditions(game, seat, card):
        return violation
    if card.type is CardType.TERRITORY:
        return None if move.zone in ZONES else Message(Violation.INVALID_ZONE)
    return None if move.zone is None else Message(Violation.NOT_A_TERRITORY)


def _check_control(game: Game, piece: Piece | None) -> Message | None:
    if piece is None:
        return Message(Violation.INVALID_PIECE)
    if piece.owner != game.active:
        return Message(Violation.OTHER_PLAYERS_TURN, {"player": game.players[game.active].name})
    return None


def _check_attack(game: Game, move: Attack) -> Message | None:
    unit = game.get_piece(move.piece)
    if unit is None or unit.owner != game.active:
        return _check_control(game, unit)
    if not unit.is_unit:
        return Message(Violation.NOT_A_UNIT)
    if not unit.is_ready:
        return Message(Violation.EXHAUSTED, {"card": unit.card.name})
    if move.zone not in ZONES:
        return Message(Violation.INVALID_ZONE)
    holder = game.get_holder(move.zone)
    if holder and holder.owner == game.active:
        return Message(Violation.ZONE_FRIENDLY, {"card": holder.card.name, "zone": ZONE_NAMES[move.zone]})
    return restrictions.check_attack_keywords(game, unit, holder)


def apply(game: Game, move: Move) -> Game:
    """Return the game after `move` and its automatic consequences, or raise IllegalMove."""
    if violation := find_violation(game, move):
        raise IllegalMove(violation)
    return execute_move(game.copy(), move)


def execute_move(game: Game, move: Move) -> Game:
    """Change `game` in place and return it. The caller must know that `move` is legal."""
    game.reports, game.moved_cards = [], ()
    _MOVE_HANDLERS[type(move)](game, move)
    turns.advance_game(game)
    return game


def _record_toss(game: Game, move: Toss) -> None:
    game.first = game.active = move.first
    game.report(Report.STARTS, player=game.players[move.first].name)


def _start_attack(game: Game, move: Attack) -> None:
    if unit := game.get_piece(move.piece):
        combat.start_attack(game, unit, move.zone)


def _confirm_opening_hand(game: Game, move: OpeningHand) -> None:
    player = game.players[move.seat]
    player.has_kept_hand = True
    game.report(
        Report.REDRAWS if move.redraw else Report.KEEPS_HAND, player=player.name, count=OPENING_HAND_SIZE
    )
    if game.players[1 - move.seat].has_kept_hand:
        turns.start_turn(game, game.active)


def _add_supply(game: Game, move: Supply) -> None:
    player = game.players[game.active]
    player.hand -= 1
    player.supply += 1
    player.ready_supply += 1
    game.supply_allowance -= 1
    game.report(Report.SUPPLIES, player=player.name)
    notify_observers(game, Trigger.SUPPLY, game.active, amount=1)


def _use_piece(game: Game, move: Use) -> None:
    if not (piece := game.get_piece(move.piece)):
        return
    if (activation := restrictions.get_activation(piece.card)) and activation.exhausts:
        piece.is_ready = False
    game.report(Report.USES, player=game.players[piece.owner].name, card=piece.card.name)
    queue_ability(game, piece.card, Trigger.EXHAUST, create_context(game, piece))


def _play_card(game: Game, move: Play) -> None:
    seat = game.to_act
    player = game.players[seat]
    card = player.cards.cards[move.card]
    pay_supply(player, get_cost(game, seat, card))
    if player.discounts:
        consume_discounts(game, seat, card)
    player.hand -= 1
    if move.zone is None:
        game.report(Report.PLAYS, player=player.name, card=card.name)
    else:
        game.report(Report.PLAYS_ON_ZONE, player=player.name, card=card.name, zone=ZONE_NAMES[move.zone])
    if card.type in PIECE_TYPES:
        _play_piece(game, seat, card, move.zone)
        return
    player.discard += (card.id,)
    game.turn_events += (TurnEvent(Trigger.PLAY, seat, card, 0),)
    context = Task((), seat, card)
    if game.combat:
        defender = combat.get_combatants(game)[1]
        context.unit, context.zone, context.combat = (
            defender.number if defender else None,
            game.combat.zone,
            game.combat,
        )
    queue_ability(game, card, Trigger.PLAY, context)
    if game.observed_triggers:
        notify_observers(game, Trigger.PLAY, seat, Piece.from_card(0, card, seat))


def _play_piece(game: Game, seat: int, card: Card, zone: int | None) -> None:
    piece = pieces.put_into_play(game, seat, card, zone)
    game.turn_events += (TurnEvent(Trigger.PLAY, seat, card, piece.number),)
    if Trigger.PLAY in card.ability.effects or card.ability.unparsed_clauses:
        queue_ability(game, card, Trigger.PLAY, create_context(game, piece))
    if game.observed_triggers:
        notify_observers(game, Trigger.PLAY, seat, piece)
        notify_observers(game, Trigger.ENTER, seat, piece)
    if zone is not None:
        pieces.remove_dead_units(game)


_MOVE_HANDLERS: dict[type[Move], Callable[[Game, Any], None]] = {
    Toss: _record_toss,
    OpeningHand: _confirm_opening_hand,
    Supply: _add_supply,
    Play: _play_card,
    Use: _use_piece,
    Attack: _start_attack,
    Defend: lambda game, move: combat.deal_damage(game, move.retaliate),
    Choose: lambda game, move: effects.choose_piece(game, move.piece),
    Pick: lambda game, move: effects.pick_card(game, move.card),
    Decide: lambda game, move: effects.choose_option(game, move.option),
    Decline: lambda game, move: effects.decline_choice(game),
    EndTurn: lambda game, move: turns.end_turn(game),
}
