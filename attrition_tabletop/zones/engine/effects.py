"""Resolves the queued abilities effect by effect, and stops where a player must answer."""

from attrition_tabletop.zones.cards import CardType
from attrition_tabletop.zones.cards.ability import Branch, CardMove, Effect, EffectType, Picker, Pile
from attrition_tabletop.zones.cards.keywords import Keyword
from attrition_tabletop.zones.cards.queries import CHOICE_SCOPES, SELF, SOURCE, Scope, Side, Target
from attrition_tabletop.zones.engine import card_moves, queries
from attrition_tabletop.zones.engine.piece_effects import PIECE_EFFECTS
from attrition_tabletop.zones.engine.pieces import remove_dead_units
from attrition_tabletop.zones.engine.player_effects import apply_to_player
from attrition_tabletop.zones.engine.players import count_pile
from attrition_tabletop.zones.game import Game, Piece, Task
from attrition_tabletop.zones.message_keys import Report

MAX_MESSAGES_PER_MOVE = 300  # 100 abilities that each affect every unit would take minutes to resolve
_MAX_REPETITIONS = 100


def resolve_tasks(game: Game) -> None:
    """Resolve the queued tasks until none is left or one needs an answer."""
    while game.tasks and not game.outcome:
        task = game.tasks[0]
        if not task.effects:
            del game.tasks[0]
        elif len(game.reports) > MAX_MESSAGES_PER_MOVE:
            game.tasks.clear()
            game.report(Report.TOO_MANY_EFFECTS)
        elif not _resolve_next_effect(game, task):
            return


def _resolve_next_effect(game: Game, task: Task) -> bool:
    """Return False if the effect waits for an answer from `task.chooser`."""
    effect = task.effects[0]
    seats = (task.seat,) if effect.side is Side.FRIENDLY else queries.list_seats(game, task, effect.side)
    if not seats:
        task.effects = task.effects[1:]
        return True
    task.chooser = seats[0]
    if effect.target:
        return _resolve_targets(game, task, effect.target)
    if effect.type is EffectType.MOVE_CARDS and effect.move:
        return _resolve_card_move(game, task, effect.move)
    if effect.type is EffectType.MODAL and len(list_options(game, task)) > 1:
        return False
    task.effects = task.effects[1:]
    _apply_without_target(game, task, queries.apply_scale(game, task, effect))
    return True


def _apply_without_target(game: Game, task: Task, effect: Effect) -> None:
    match effect.type:
        case EffectType.CONDITIONAL | EffectType.MODAL:
            for branch in effect.branches:
                if queries.are_conditions_met(game, task, branch.conditions):
                    task.effects = branch.effects + task.effects
                    break
        case EffectType.REPEAT:
            task.effects = effect.branches[0].effects * min(effect.amount, _MAX_REPETITIONS) + task.effects
        case EffectType.DELAY:
            delayed_task = task.copy()
            delayed_task.effects, delayed_task.delay = effect.branches[0].effects, effect.duration
            game.delayed_tasks += (delayed_task,)
            game.is_combat_cleanup_due = True
        case EffectType.REVIVE if effect.move:
            _revive_source(game, task, effect.move.destination)
        case EffectType.END_COMBAT if game.combat:
            game.combat = None
            game.report(Report.COMBAT_ENDS)
        case EffectType.MARK_USED if piece := game.get_piece(task.source_piece):
            piece.is_used = True
        case EffectType.REMIND:
            game.report(Report.UNPARSED_CLAUSE, card=task.source.name, text=effect.text)
        case _:
            task.affected_count = apply_to_player(game, task, effect, task.chooser)
            if game.has_standing_abilities and not game.outcome:
                remove_dead_units(game)


def _revive_source(game: Game, task: Task, destination: Pile) -> None:
    """Move the card of the ability out of the discards, or the dead unit whose event triggered it."""
    piece = queries.find_last_known_piece(game, task.event_piece)
    seat, id = (piece.original_owner, piece.card.id) if piece else (task.seat, task.source.id)
    number = None
    if id in game.players[seat].discard:
        number = card_moves.move_card(game, seat, id, Pile.DISCARD, destination)
    task.chosen = (number,) if number else ()


def find_targets(game: Game, task: Task) -> list[Piece]:
    """Return the pieces that the next effect of `task` affects, or the remaining candidates of its choice."""
    target = task.effects[0].target
    if target is None:
        return []
    pieces = queries.find_pieces(game, task, target)
    is_chosen = target.scope is Scope.CHOICE
    return [
        piece
        for piece in pieces
        if piece.number not in task.picks and not (piece.keywords and _is_protected(piece, task, is_chosen))
    ]


def _is_protected(piece: Piece, task: Task, is_chosen: bool) -> bool:
    keywords, source_type = piece.keywords, task.source.type
    if piece.owner == task.chooser:
        return False
    if Keyword.COUNTER_PROOF in keywords and source_type is CardType.COUNTER:
        return True
    return is_chosen and (
        Keyword.UNTARGETABLE in keywords
        or (Keyword.STEALTH in keywords and not piece.has_attacked)
        or (Keyword.ACTION_UNTARGETABLE in keywords and source_type is CardType.ACTION)
    )


def _resolve_targets(game: Game, task: Task, target: Target) -> bool:
    pieces = find_targets(game, task)
    if target.scope in CHOICE_SCOPES:
        missing_count = target.size - len(task.picks)
        if missing_count and len(pieces) > (0 if target.is_optional else missing_count):
            return False
        pieces = _list_picked_pieces(game, task) + pieces[:missing_count]
    _apply_to_pieces(game, task, pieces)
    return True


def _list_picked_pieces(game: Game, task: Task) -> list[Piece]:
    return [piece for number in task.picks if (piece := game.get_piece(number))]


def _apply_to_pieces(game: Game, task: Task, pieces: list[Piece]) -> None:
    effect = queries.apply_scale(game, task, task.effects[0])
    task.effects, task.picks = task.effects[1:], ()
    apply_effect = PIECE_EFFECTS[effect.type]
    for piece in pieces:
        apply_effect(game, task, effect, piece)
    task.affected_count = len(pieces)
    if effect.type is EffectType.SELECT or effect.target not in (SELF, SOURCE):
        task.chosen = tuple([piece.number for piece in pieces])
    remove_dead_units(game)


def choose_piece(game: Game, number: int) -> None:
    task = game.tasks[0]
    task.picks += (number,)
    if (target := task.effects[0].target) and len(task.picks) == target.size:
        _apply_to_pieces(game, task, _list_picked_pieces(game, task))


def list_options(game: Game, task: Task) -> dict[int, Branch]:
    """Return the alternatives of the pending MODAL effect that are possible, by index."""
    effect = task.effects[0]
    branches = enumerate(effect.branches if effect.type is EffectType.MODAL else ())
    return {
        index: branch
        for index, branch in branches
        if queries.are_conditions_met(game, task, branch.conditions)
    }


def choose_option(game: Game, index: int) -> None:
    task = game.tasks[0]
    branch = task.effects[0].branches[index]
    task.effects = branch.effects + task.effects[1:]
    game.report(Report.DECIDES, player=game.players[task.chooser].name, option=branch.label)


def get_card_move(task: Task) -> CardMove | None:
    """Return the move between piles that `task` waits for, if any."""
    effect = task.effects[0]
    return effect.move if effect.type is EffectType.MOVE_CARDS else None


def _resolve_card_move(game: Game, task: Task, move: CardMove) -> bool:
    if task.effects[0].scale:  # evaluated once, because moving a card can change the measure
        task.effects = (queries.apply_scale(game, task, task.effects[0]), *task.effects[1:])
    if move.destination is Pile.PLAY and not task.picks:
        task.chosen = ()
    is_complete = len(task.picks) >= task.effects[0].amount
    if is_complete or not count_pile(game.players[task.chooser], move.source):
        _finish_card_move(game, task, move)
    elif not card_moves.needs_pick(move):
        pick_card(game, None)
    elif not (ids := card_moves.list_pickable_ids(game, task, move)):
        _finish_card_move(game, task, move)
    elif move.source is Pile.DISCARD and len(ids) == 1 and not move.is_optional:
        pick_card(game, ids[0])
    else:
        return False
    return True


def pick_card(game: Game, id: int | None) -> None:
    task = game.tasks[0]
    if move := get_card_move(task):
        task.picks += (0,)  # only the count is kept: the card may be hidden
        if number := card_moves.move_card(game, task.chooser, id, move.source, move.destination):
            task.chosen += (number,)


def _finish_card_move(game: Game, task: Task, move: CardMove) -> None:
    effect, task.effects = task.effects[0], task.effects[1:]
    task.affected_count, task.picks = len(task.picks), ()
    if move.remainder:
        remainder_move = CardMove(Pile.DECK_TOP, move.remainder, picker=Picker.ORDER)
        task.effects = (
            effect._replace(amount=move.depth - task.affected_count, move=remainder_move),
            *task.effects,
        )
    remove_dead_units(game)


def may_decline(task: Task) -> bool:
    if move := get_card_move(task):
        return move.is_optional or card_moves.may_find_nothing(move)
    target = task.effects[0].target
    return bool(target and target.is_optional)


def decline_choice(game: Game) -> None:
    task = game.tasks[0]
    if move := get_card_move(task):
        _finish_card_move(game, task, move)
    else:
        _apply_to_pieces(game, task, _list_picked_pieces(game, task))
