"""Applies standing abilities: auras, and changes to the cost of cards."""

from collections.abc import Iterator

from attrition_tabletop.zones.cards import Card
from attrition_tabletop.zones.cards.ability import NO_GRANT, Discount, Grant
from attrition_tabletop.zones.engine.queries import (
    are_conditions_met,
    evaluate_measure,
    find_pieces,
    matches_card,
    scale_amount,
)
from attrition_tabletop.zones.engine.triggers import create_context
from attrition_tabletop.zones.game import Game, Task


def refresh_auras(game: Game) -> None:
    """Recompute each `aura_grant`. Auras see the units without auras, so their order has no effect."""
    for unit in game.units:
        if unit.aura_grant is not NO_GRANT:
            unit.aura_grant = NO_GRANT
            unit.recompute()
    grants: dict[int, Grant] = {}
    for source in game.pieces:
        for target, grant, scale, conditions in source.card.ability.auras:
            context = create_context(game, source)
            if not are_conditions_met(game, context, conditions):
                continue
            if scale:
                grant = grant._replace(bonus=grant.bonus.multiply(evaluate_measure(game, context, scale)))
            for unit in find_pieces(game, context, target):
                grants[unit.number] = grants[unit.number].add(grant) if unit.number in grants else grant
    for unit in game.units:
        if unit.number in grants:
            unit.aura_grant = grants[unit.number]
            unit.recompute()


def get_cost(game: Game, seat: int, card: Card) -> int:
    """Return the supply that `seat` pays for `card` now."""
    if not (game.has_standing_abilities or card.ability.discounts or game.players[seat].discounts):
        return card.cost
    cost = card.cost
    # Increases are first, so that a lower limit applies to the total.
    for amount, min_cost in sorted(_generate_cost_reductions(game, seat, card)):
        cost = max(cost - amount, min(min_cost, cost))
    return cost


def _generate_cost_reductions(game: Game, seat: int, card: Card) -> Iterator[tuple[int, int]]:
    own_context = Task((), seat, card, combat=game.combat)
    discounts = [(own_context, discount) for discount in card.ability.discounts if discount.filter is None]
    discounts += [(own_context, pending.discount) for pending in game.players[seat].discounts]
    for source in game.pieces:
        for discount in source.card.ability.discounts:
            if discount.filter is not None:
                discounts.append((create_context(game, source), discount))
    for context, discount in discounts:
        if _is_discounted(game, context, discount, card, seat):
            yield scale_amount(game, context, discount.amount, discount.scale), discount.min_cost


def _is_discounted(game: Game, context: Task, discount: Discount, card: Card, seat: int) -> bool:
    is_match = discount.filter is None or matches_card(game, context, discount.filter, card, seat)
    return is_match and are_conditions_met(game, context, discount.conditions)


def consume_discounts(game: Game, seat: int, card: Card) -> None:
    """Remove the single-use discounts of `seat` that apply to `card`."""
    player, context = game.players[seat], Task((), seat, card)
    player.discounts = tuple(
        pending
        for pending in player.discounts
        if not (pending.is_single_use and _is_discounted(game, context, pending.discount, card, seat))
    )
