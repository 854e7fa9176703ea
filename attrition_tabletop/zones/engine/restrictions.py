"""The keywords and abilities that forbid an attack, a retaliation or the use of a card."""

from attrition_tabletop.messages import Message
from attrition_tabletop.zones.cards import Card, CardType
from attrition_tabletop.zones.cards.ability import Activation
from attrition_tabletop.zones.cards.keywords import Keyword
from attrition_tabletop.zones.engine.combat import get_combatants
from attrition_tabletop.zones.engine.queries import are_conditions_met
from attrition_tabletop.zones.engine.triggers import create_context
from attrition_tabletop.zones.game import Game, Piece, Task
from attrition_tabletop.zones.message_keys import Violation

_ITEM_ACTIVATION = Activation()
_FLYING_DEFENCES = frozenset({Keyword.FLYING, Keyword.REACH})


def _forbid_by_keyword(piece: Piece, keyword: Keyword) -> Message:
    return Message(Violation.FORBIDDEN_BY_KEYWORD, {"card": piece.card.name, "keyword": keyword})


def check_attack_keywords(game: Game, attacker: Piece, defender: Piece | None) -> Message | None:
    """`defender` is None for an empty zone."""
    keywords = attacker.keywords
    if Keyword.CANNOT_ATTACK in keywords:
        return _forbid_by_keyword(attacker, Keyword.CANNOT_ATTACK)
    if Keyword.VIGILANCE in keywords and attacker.attack_count > (Keyword.EXTRA_ATTACK in keywords):
        return Message(Violation.ALREADY_ATTACKED, {"card": attacker.card.name})
    if defender is None and Keyword.CANNOT_CAPTURE in keywords:
        return _forbid_by_keyword(attacker, Keyword.CANNOT_CAPTURE)
    if defender and (protection := _find_protection(defender)):
        return _forbid_by_keyword(defender, protection)
    if Keyword.IGNORES_TAUNT in keywords or (defender and Keyword.TAUNT in defender.keywords):
        return None
    for unit in game.units:
        is_enemy_holder = unit.zone is not None and unit.owner != attacker.owner
        if is_enemy_holder and Keyword.TAUNT in unit.keywords and not _find_protection(unit):
            return _forbid_by_keyword(unit, Keyword.TAUNT)
    return None


def _find_protection(unit: Piece) -> Keyword | None:
    if Keyword.UNATTACKABLE in unit.keywords:
        return Keyword.UNATTACKABLE
    return Keyword.STEALTH if Keyword.STEALTH in unit.keywords and not unit.has_attacked else None


def check_retaliation(attacker: Piece | None, defender: Piece | None) -> Message | None:
    if defender is None:
        return Message(Violation.DEFENDER_REMOVED)
    if not defender.is_ready and Keyword.RETALIATES_EXHAUSTED not in defender.keywords:
        return Message(Violation.DEFENDER_EXHAUSTED, {"card": defender.card.name})
    if Keyword.CANNOT_RETALIATE in defender.keywords:
        return _forbid_by_keyword(defender, Keyword.CANNOT_RETALIATE)
    if attacker and Keyword.PREVENTS_RETALIATION in attacker.keywords:
        return _forbid_by_keyword(attacker, Keyword.PREVENTS_RETALIATION)
    if attacker and Keyword.FLYING in attacker.keywords and not defender.keywords & _FLYING_DEFENCES:
        return _forbid_by_keyword(attacker, Keyword.FLYING)
    return None


def check_play_conditions(game: Game, seat: int, card: Card) -> Message | None:
    attacker, defender = get_combatants(game)
    if attacker and Keyword.PREVENTS_COUNTERS in attacker.keywords:
        return _forbid_by_keyword(attacker, Keyword.PREVENTS_COUNTERS)
    if conditions := card.ability.play_conditions:
        context = Task((), seat, card, defender.number if defender else None, combat=game.combat)
        if not are_conditions_met(game, context, conditions):
            return Message(Violation.CONDITION_UNMET, {"card": card.name})
    return None


def get_activation(card: Card) -> Activation | None:
    """Any item can be exhausted, because the players may resolve its text themselves."""
    ability = card.ability
    if ability.activation or card.type is not CardType.ITEM:
        return ability.activation
    return _ITEM_ACTIVATION if ability.unparsed_clauses or not _is_passive(card) else None


def _is_passive(card: Card) -> bool:
    return bool(card.ability.auras or card.ability.observers or card.ability.discounts)


def check_activation(game: Game, piece: Piece) -> Message | None:
    activation = get_activation(piece.card)
    if activation is None:
        return Message(Violation.NO_ACTIVATION, {"card": piece.card.name})
    if activation.exhausts and not piece.is_ready:
        return Message(Violation.EXHAUSTED, {"card": piece.card.name})
    if activation.conditions and not are_conditions_met(
        game, create_context(game, piece), activation.conditions
    ):
        return Message(Violation.CONDITION_UNMET, {"card": piece.card.name})
    return None
