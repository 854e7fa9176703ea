"""Evaluates a position by applying the most probable next moves."""

from collections.abc import Iterable, Sequence

from attrition_tabletop.zones.bots.attack_planning import find_best_attack
from attrition_tabletop.zones.bots.evaluation import evaluate_statically
from attrition_tabletop.zones.cards import Card
from attrition_tabletop.zones.cards.ability import Effect, EffectType, generate_all_effects
from attrition_tabletop.zones.engine.combat import get_combatants
from attrition_tabletop.zones.engine.effects import find_targets, may_decline
from attrition_tabletop.zones.engine.restrictions import check_retaliation
from attrition_tabletop.zones.game import ZONES, Game, Phase
from attrition_tabletop.zones.moves import Answer, Choose, Decline, Defend, EndTurn, Move, Play
from attrition_tabletop.zones.referee import execute_move, find_violation, generate_answers

_MAX_LOOKAHEAD_ATTACKS = 2 * len(ZONES)  # a unit that readies itself can attack without limit
_MAX_LOOKAHEAD_ANSWERS = 30  # abilities that trigger each other can ask without limit
_RETALIATE, _HOLD = Defend(retaliate=True), Defend(retaliate=False)


def evaluate_move(game: Game, move: Move, seat: int) -> float:
    """Return the value of `game` to `seat` after the legal `move` and its choices and combat."""
    return evaluate_outcome(execute_move(game.copy(), move), seat)


def evaluate_outcome(game: Game, seat: int) -> float:
    """Resolve the pending choices and combat of `game` in place, and return its value to `seat`."""
    _resolve_combat(game)
    return evaluate_statically(game, seat)


def choose_default_defence(game: Game) -> Defend:
    """Play no counter, and retaliate if the defender may and has attack."""
    attacker, defender = get_combatants(game)
    if defender is None or not (defender.is_ready or defender.keywords):
        return _HOLD
    return _RETALIATE if game.get_stats(defender)[0] and not check_retaliation(attacker, defender) else _HOLD


def evaluate_counters(game: Game, counters: Iterable[Card]) -> dict[int, float]:
    """Return each counter's gain in the enemy's next combat by id, if no more supply is spent."""
    seat = game.active
    game = game.copy()
    _advance_to_enemy_combat(game)
    plays = [play for card in counters if game.combat and not find_violation(game, play := Play(card.id))]
    if not plays:
        return {}
    values = {play.card: evaluate_move(game, play, seat) for play in plays}
    baseline = evaluate_outcome(game, seat)
    return {id: value - baseline for id, value in values.items()}


def _advance_to_enemy_combat(game: Game) -> None:
    for _ in range(_MAX_LOOKAHEAD_ATTACKS):
        if game.outcome or not (attack := find_best_attack(game)[1]):
            break
        _resolve_combat(execute_move(game, attack))
    if not game.outcome:
        _resolve_choices(execute_move(game, EndTurn()))
    for _ in range(_MAX_LOOKAHEAD_ATTACKS):
        if game.phase is not Phase.MAIN or not (attack := find_best_attack(game)[1]):
            break
        _resolve_choices(execute_move(game, attack))


def _resolve_combat(game: Game) -> None:
    if game.tasks:
        _resolve_choices(game)
    if game.combat:
        _resolve_choices(execute_move(game, choose_default_defence(game)))


def _resolve_choices(game: Game) -> None:
    answer_count = 0
    while game.tasks:
        answer_count += 1
        if answer_count > _MAX_LOOKAHEAD_ANSWERS:
            abandon_tasks(game)
        else:
            execute_move(game, list_plausible_answers(game)[0])


def abandon_tasks(game: Game) -> None:
    """End a loop of abilities, as the players would."""
    game.tasks.clear()
    game.combat, game.is_turn_ending = None, False


def list_plausible_answers(game: Game) -> list[Answer]:
    """List the answers to the pending ability that are worth evaluating, the most probable first.

    A benefit goes to a friendly piece and a penalty to an enemy's, the most expensive first.
    """
    task = game.tasks[0]
    effect = task.effects[0]
    if effect.target is None:
        return list(generate_answers(game))
    pieces = find_targets(game, task)
    preferred_seat = task.chooser ^ _is_harmful(task.effects)
    preferred_pieces = [piece for piece in pieces if piece.owner == preferred_seat]
    if not preferred_pieces and may_decline(task):
        return [Decline()]
    if effect.type is EffectType.READY or effect.type is EffectType.EXHAUST:
        is_ready = effect.type is EffectType.EXHAUST
        preferred_pieces = [
            piece for piece in preferred_pieces if piece.is_ready == is_ready
        ] or preferred_pieces
    pieces = sorted(
        preferred_pieces or pieces, key=lambda piece: piece.card.cost, reverse=bool(preferred_pieces)
    )
    distinct_pieces = {
        (piece.card.id, piece.zone, piece.is_ready, piece.attack, piece.health - piece.damage): piece.number
        for piece in pieces
    }
    return list(map(Choose, distinct_pieces.values()))


def _is_harmful(effects: Sequence[Effect]) -> bool:
    """Whether the piece that is chosen for the first effect is harmed, by that effect or by the next."""
    if effects[0].type is not EffectType.SELECT:
        return effects[0].is_harmful
    targeted_effects = (effect for effect in generate_all_effects(effects[1:]) if effect.target)
    return next((effect.is_harmful for effect in targeted_effects), False)
