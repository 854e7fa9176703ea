"""The bots' move selection."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from operator import attrgetter, itemgetter
from random import Random

from attrition_tabletop.zones.bots.attack_planning import find_best_attack
from attrition_tabletop.zones.bots.card_values import get_profile
from attrition_tabletop.zones.bots.evaluation import HAND_CARD_VALUE, evaluate_statically
from attrition_tabletop.zones.bots.lookahead import (
    choose_default_defence,
    evaluate_counters,
    evaluate_move,
    evaluate_outcome,
    list_plausible_answers,
)
from attrition_tabletop.zones.bots.simple_effects import (
    ENEMY_CHOICE,
    evaluate_simple_effects,
    evaluate_targets,
    is_simple,
    list_promising_targets,
)
from attrition_tabletop.zones.cards import Card, CardType
from attrition_tabletop.zones.cards.ability import CardMove, Effect, EffectType, Pile, Trigger
from attrition_tabletop.zones.cards.card_type import PIECE_TYPES
from attrition_tabletop.zones.cards.queries import SELF, Scope
from attrition_tabletop.zones.engine.effects import get_card_move
from attrition_tabletop.zones.engine.restrictions import check_activation, check_play_conditions
from attrition_tabletop.zones.engine.standing import get_cost
from attrition_tabletop.zones.game import ZONES, Game, Piece, TurnEvent
from attrition_tabletop.zones.moves import (
    Choose,
    Decline,
    EndTurn,
    Move,
    OpeningHand,
    Pick,
    Play,
    Supply,
    Use,
)
from attrition_tabletop.zones.referee import execute_move, legal_moves

Bot = Callable[[Game, Sequence[int], Random], Move]
type _UsableAbility = tuple[Card, Piece | None, tuple[Effect, ...]]  # the piece is None for an action

_SUPPLY_OPPORTUNITY_COST = 1.0  # the value of one supply that a unit in hand could use
_ATTACK_PROBABILITY = 0.25  # that the enemy attacks as predicted
_MAX_EARLY_UNIT_COST = 3
_MAX_SPENDING_OPTIONS = 8  # limits the number of pairs that are compared
_MAX_EVALUATED_ANSWERS = 4
_SUFFICIENT_SUPPLY = 5  # more is added only for a card that costs more
_MAX_COST_AHEAD = 2  # a card is not worth drawing if it costs this much more than the supply
# By card type: the value of keeping a card in hand, and the penalty for each card of that type there.
_RETENTION_WEIGHTS = dict.fromkeys(CardType, (1.0, 0.7)) | {
    CardType.UNIT: (2.2, 0.3),
    CardType.COUNTER: (1.7, 0.7),
}
_SPARE_SUPPLY_PENALTY = 0.5  # for each supply that a card is too weak to use
_END_TURN = EndTurn()
# A frozen dataclass is slow to construct.
_create_play, _create_supply = lru_cache(1024)(Play), lru_cache(1024)(Supply)


@dataclass(slots=True)
class _SpendingOption:
    """A way to spend supply. If `move` is None, the supply is reserved for a counter."""

    value: float
    cost: int
    move: Play | None


def random_bot(game: Game, hand: Sequence[int], random: Random) -> Move:
    return random.choice(legal_moves(game, hand))


def sensible_bot(game: Game, hand: Sequence[int], random: Random) -> Move:
    """Choose by priority: add supply, use an ability, deploy a card, attack, end the turn."""
    if game.has_attacked and not (game.tasks or game.combat) and (attack := find_best_attack(game)[1]):
        return attack
    seat = game.to_act
    deck = game.players[seat].cards.cards
    cards = [deck[id] for id in hand]
    if game.tasks:
        move = get_card_move(game.tasks[0])
        return _choose_card(game, move, cards) if move else _choose_answer(game)
    if game.combat:
        defence = choose_default_defence(game)
        if counters := _list_counters(cards):
            counters = _list_playable_cards(game, seat, counters)
        return (
            _find_best_move(game, [defence, *(Play(card.id) for card in counters)]) if counters else defence
        )
    if not game.turn:
        early_units = [
            card for card in cards if card.type is CardType.UNIT and card.cost <= _MAX_EARLY_UNIT_COST
        ]
        return OpeningHand(seat, redraw=len(early_units) < 2)
    if cards and game.supply_allowance and (supply := _choose_supply(game, cards)):
        return supply
    return _choose_main_move(game, cards)


def _choose_main_move(game: Game, hand: list[Card]) -> Move:
    """All abilities are evaluated before units are deployed, and some again before the turn ends."""
    playable = hand and _list_playable_cards(game, game.active, hand)
    events = game.turn_events
    is_first_pass = not (game.has_attacked or (events and _is_unit_play(events[-1])))
    if is_first_pass and (move := _choose_ability(game, playable, is_follow_up=False)):
        return move
    if playable and (move := _choose_deployment(game, playable)):
        return move
    if not game.has_attacked and (move := find_best_attack(game)[1]):
        return move
    return _END_TURN if is_first_pass else _choose_ability(game, playable, is_follow_up=True) or _END_TURN


def _is_unit_play(event: TurnEvent) -> bool:
    return event.trigger is Trigger.PLAY and event.card.type is CardType.UNIT


def _can_follow_up(game: Game, effect: Effect) -> bool:
    """Whether this turn's moves can have made an ability that starts with `effect` useful."""
    if effect.type is EffectType.MODIFY and not game.has_attacked and not effect.duration:
        return any(unit.is_ready and unit.entry_turn == game.turn for unit in game.units)
    if effect.type is EffectType.DAMAGE and not effect.scale:
        return any(unit.damage and unit.owner != game.active for unit in game.units)
    is_plain_removal = (
        effect.type in (EffectType.DESTROY, EffectType.RETREAT) and effect.target == ENEMY_CHOICE
    )
    return not is_plain_removal


def _list_playable_cards(game: Game, seat: int, cards: list[Card]) -> list[Card]:
    player = game.players[seat]
    supply = player.ready_supply
    has_special_rules = game.has_standing_abilities or game.combat or player.discounts
    return [
        card
        for card in cards
        if (
            get_cost(game, seat, card) <= supply and not check_play_conditions(game, seat, card)
            if has_special_rules or card.ability.discounts or card.ability.play_conditions
            else card.cost <= supply
        )
    ]


def _choose_answer(game: Game) -> Move:
    task = game.tasks[0]
    seat, effects = task.chooser, task.effects
    units = list_promising_targets(game, seat, effects[0]) if is_simple(game, seat, effects) else []
    if not units:
        return _find_best_move(game, list_plausible_answers(game)[:_MAX_EVALUATED_ANSWERS])
    if len(units) > 1 and len(game.tasks) == 1 and not (game.combat or task.picks):
        return Choose(max(units, key=lambda unit: evaluate_targets(game, seat, effects, (unit,))).number)
    return _find_best_move(game, [Choose(unit.number) for unit in units])


def _list_counters(cards: list[Card]) -> list[Card]:
    return list({card.id: card for card in cards if card.type is CardType.COUNTER}.values())


def _find_best_move(game: Game, moves: Sequence[Move]) -> Move:
    seat = game.to_act
    return moves[0] if len(moves) == 1 else max(moves, key=lambda move: evaluate_move(game, move, seat))


def _choose_card(game: Game, move: CardMove, cards: list[Card]) -> Move:
    """Pick the best card for the hand or for play, and the worst card for any other pile."""
    supply = game.players[game.to_act].supply
    if not cards:
        return Decline()
    if move.destination is Pile.PLAY:
        return Pick(max(cards, key=lambda card: get_profile(card).value).id)
    ranked_cards = _rank_by_retention(cards, supply + 1)
    if move.destination is Pile.HAND or (move.destination is Pile.DECK_TOP and move.source is not Pile.HAND):
        return Pick(ranked_cards[-1].id)
    worst = ranked_cards[0]
    is_unplayable = worst.cost > supply + _MAX_COST_AHEAD or not get_profile(worst).has_effect
    is_benefit = move.destination is Pile.SUPPLY or move.source is Pile.DISCARD
    return Pick(worst.id) if is_unplayable or is_benefit or not move.is_optional else Decline()


def _list_usable_abilities(game: Game, playable: list[Card]) -> Collection[_UsableAbility]:
    """Return one ability for each distinct action in `playable` and each distinct piece that can be used."""
    abilities: dict[int, _UsableAbility] = {}
    for card in playable:
        if card.type is CardType.ACTION and (effects := card.ability.effects.get(Trigger.PLAY)):
            abilities[card.id] = card, None, effects
    for piece in game.pieces if Trigger.EXHAUST in game.used_triggers else ():
        if piece.owner == game.active and (effects := piece.card.ability.effects.get(Trigger.EXHAUST)):
            is_usable = not check_activation(game, piece) if piece.card.ability.activation else piece.is_ready
            if is_usable:
                abilities[piece.card.id] = piece.card, piece, effects
    return abilities.values()


def _choose_ability(game: Game, playable: list[Card], is_follow_up: bool) -> Move | None:
    """Return the ability that improves the position most, after the price of supply that a unit could use."""
    if not (abilities := _list_usable_abilities(game, playable)):
        return None
    seat = game.active
    unit_cost = sum([card.cost for card in playable if card.type is CardType.UNIT])
    spare_supply = max(game.players[seat].ready_supply - unit_cost, 0)
    values = []
    for card, piece, effects in abilities:
        if is_follow_up and not _can_follow_up(game, effects[0]):
            continue
        if result := _evaluate_ability(game, card, piece, effects):
            value, cost = result
            values.append((value - _SUPPLY_OPPORTUNITY_COST * max(cost - spare_supply, 0), card.id, piece))
    if not values:
        return None
    value, id, piece = max(values, key=itemgetter(0, 1))
    if value <= evaluate_statically(game, seat) + 0.01:
        return None
    return Use(piece.number) if piece else Play(id)


def _evaluate_ability(
    game: Game, card: Card, piece: Piece | None, effects: tuple[Effect, ...]
) -> tuple[float, int] | None:
    """Return the value of the game after playing `card` or using `piece`, and the supply that is spent.

    Return None if the ability is useless.
    """
    seat = game.active
    if is_simple(game, seat, effects) and not (piece and piece.is_unit):
        value = evaluate_simple_effects(game, seat, effects)
        if value is None:
            return None
        return (value, 0) if piece else (value - HAND_CARD_VALUE, get_cost(game, seat, card))
    next_game = execute_move(game.copy(), Use(piece.number) if piece else Play(card.id))
    spent_supply = game.players[seat].ready_supply - next_game.players[seat].ready_supply
    return _evaluate_best_answer(next_game, seat), spent_supply


def _evaluate_best_answer(game: Game, seat: int) -> float:
    """Return the value of `game` after the best answer to its pending choice. It changes `game`."""
    task = game.tasks[0] if game.tasks else None
    target = task and task.effects[0].target
    if not task or task.chooser != seat or get_card_move(task) or (target and target.scope is Scope.RANDOM):
        return evaluate_outcome(game, seat)
    *answers, last_answer = list_plausible_answers(game)[:_MAX_EVALUATED_ANSWERS]
    values = [evaluate_move(game, answer, seat) for answer in answers]
    return max([*values, evaluate_outcome(execute_move(game, last_answer), seat)])


def _choose_supply(game: Game, hand: list[Card]) -> Move | None:
    supply = game.players[game.active].supply
    costs = [card.cost for card in hand]
    if supply >= max(costs) and (supply >= _SUFFICIENT_SUPPLY or len(hand) < 3 or supply >= sum(costs)):
        return None
    return _create_supply(_rank_by_retention(hand, supply + 1)[0].id)


def _rank_by_retention(cards: list[Card], supply: int) -> list[Card]:
    """Sort `cards` by the value of keeping each in hand, the lowest first."""
    types = [card.type for card in cards]

    def evaluate_retention(card: Card) -> float:
        profile = card.bot_profile or get_profile(card)
        if not profile.has_effect:
            return -math.inf
        base_value, duplicate_penalty = _RETENTION_WEIGHTS[card.type]
        value = base_value + profile.fair_cost - card.cost - duplicate_penalty * types.count(card.type)
        if card.cost > supply:
            return value - (card.cost - supply)
        return value - _SPARE_SUPPLY_PENALTY * max(supply - profile.fair_cost, 0)

    return sorted(cards, key=evaluate_retention)


def _choose_deployment(game: Game, playable: list[Card]) -> Move | None:
    """Return the first move of the best affordable spending option or pair of options."""
    seat = game.active
    options = [
        option
        for card in playable
        if card.type in PIECE_TYPES and (option := _evaluate_deployment(game, card))
    ]
    if not options:
        return None
    supply = game.players[seat].ready_supply
    best = _find_best_spending(options, supply)
    counters = _list_counters(playable) if len(options) < len(playable) else []
    # A counter matters only if it competes for the supply, and if an enemy can prevent the next points.
    if counters and best.cost + min([card.cost for card in counters]) > supply and _is_threatened(game):
        gains = evaluate_counters(game, counters)
        options += [
            _SpendingOption(_ATTACK_PROBABILITY * gains[card.id], get_cost(game, seat, card), None)
            for card in counters
            if card.id in gains
        ]
        best = _find_best_spending(options, supply)
    return best.move


def _is_threatened(game: Game) -> bool:
    is_scoring = game.rules.get_points(game.count_zones(game.active)) > 0
    return is_scoring and any(unit.owner != game.active for unit in game.units)


def _find_best_spending(options: list[_SpendingOption], supply: int) -> _SpendingOption:
    """Return the best option, or the best affordable pair as one option that has the move of its first."""
    if len(options) == 1:
        return options[0]
    options = sorted(options, key=attrgetter("value"), reverse=True)[:_MAX_SPENDING_OPTIONS]
    best = options[0]
    for first, second in combinations(options, 2):
        value, cost = first.value + second.value, first.cost + second.cost
        if cost <= supply and value > best.value and (move := first.move or second.move):
            best = _SpendingOption(value, cost, move)
    return best


def _evaluate_deployment(game: Game, card: Card) -> _SpendingOption | None:
    profile = card.bot_profile or get_profile(card)
    if not profile.has_effect:
        return None
    zone = _choose_zone(game, card) if card.type is CardType.TERRITORY else None
    if card.type is CardType.TERRITORY and zone is None:
        return None
    return _SpendingOption(profile.value, get_cost(game, game.active, card), _create_play(card.id, zone))


def _choose_zone(game: Game, territory: Card) -> int | None:
    """A bonus goes to the friendly holder with the most health, a penalty to the enemy's."""
    ability = territory.ability
    grants = [aura.grant for aura in ability.auras if aura.target.scope is Scope.SELF]
    is_penalty = (
        sum(ability.holder_bonus) < 0
        or any(grant.is_harmful for grant in grants)
        or any(effects[0].is_harmful and effects[0].target == SELF for effects in ability.effects.values())
    )
    holders = [
        unit for unit in game.units if unit.zone is not None and unit.owner == game.active ^ is_penalty
    ]
    if holders:
        return max(holders, key=attrgetter("card.health")).zone
    needs_holder = any(ability.holder_bonus) or grants or ability.effects.keys() - {Trigger.PLAY}
    return None if needs_holder else ZONES[1]


BOTS: dict[str, Bot] = {"sensible": sensible_bot, "random": random_bot}
