"""Queues the abilities that an event triggers."""

from attrition_tabletop.zones.cards import Card, CardType
from attrition_tabletop.zones.cards.ability import Trigger
from attrition_tabletop.zones.engine.queries import list_seats, matches_target
from attrition_tabletop.zones.game import Game, Piece, Task
from attrition_tabletop.zones.message_keys import Report


def create_context(game: Game, piece: Piece) -> Task:
    """Return a task without effects, in which the abilities of `piece` are evaluated."""
    unit = piece if piece.card.type is CardType.UNIT else game.get_holder(piece.zone)
    return Task(
        (), piece.owner, piece.card, unit.number if unit else None, piece.number, piece.zone, game.combat
    )


def queue_ability(game: Game, card: Card, trigger: Trigger, context: Task) -> None:
    """Queue the effects of `card` for `trigger`, and report the clauses that the players resolve."""
    for clause in card.ability.unparsed_clauses:
        if trigger in clause.triggers:
            game.report(Report.UNPARSED_CLAUSE, card=card.name, text=clause.text)
    if effects := card.ability.effects.get(trigger):
        context.effects = effects
        game.tasks.append(context)


def trigger_piece_event(game: Game, trigger: Trigger, piece: Piece, amount: int = 0) -> None:
    """Queue the abilities of `piece`, of the territories in its zone, and of the pieces that observe it."""
    ability = piece.card.ability
    if trigger in ability.effects or ability.unparsed_clauses:
        queue_ability(game, piece.card, trigger, _create_event_context(game, piece, piece, amount))
    if piece.zone is not None:
        for territory in game.territories:
            if territory.zone == piece.zone:
                ability = territory.card.ability
                if trigger in ability.effects or ability.unparsed_clauses:
                    context = _create_event_context(game, piece, territory, amount)
                    queue_ability(game, territory.card, trigger, context)
    if trigger in game.observed_triggers:
        _queue_granted_abilities(game, trigger, piece, amount)
        notify_observers(game, trigger, piece.owner, piece, amount)


def _create_event_context(game: Game, piece: Piece, source: Piece, amount: int) -> Task:
    combat = game.combat if game.combat and game.combat.involves(piece.number) else None
    zone = combat.zone if combat and source is piece else source.zone
    return Task((), piece.owner, source.card, piece.number, source.number, zone, combat, piece.number, amount)


def _queue_granted_abilities(game: Game, trigger: Trigger, piece: Piece, amount: int) -> None:
    for grant in piece.list_grants():
        for granted_trigger, effects in grant.abilities:
            if granted_trigger is trigger:
                task = _create_event_context(game, piece, piece, amount)
                task.effects = effects
                game.tasks.append(task)


def notify_observers(
    game: Game, trigger: Trigger, seat: int, piece: Piece | None = None, amount: int = 0
) -> None:
    """Queue the observers of an event of `piece`, or of `seat`. The active player's are first."""
    if trigger not in game.observed_triggers:
        return
    sources = [source for source in game.pieces if source.card.ability.observers]
    if trigger is Trigger.DEATH and piece:
        sources.append(piece)
    for source in sorted(sources, key=lambda source: source.owner != game.active):
        for observer in source.card.ability.observers:
            if observer.trigger is not trigger:
                continue
            task = create_context(game, source)
            if observer.subject:
                is_triggered = piece is not None and matches_target(game, task, observer.subject, piece)
            else:
                is_triggered = piece is None and seat in list_seats(game, task, observer.side)
            if is_triggered:
                task.effects, task.event_amount = observer.effects, amount
                task.event_piece = piece.number if piece else None
                game.tasks.append(task)
