"""The neutral card that another card is measured against: a unit of the same cost that has no ability."""

from collections.abc import Iterable
from itertools import combinations
from statistics import median
from typing import NamedTuple

from attrition_tabletop.zones.cards import Card, CardType

_ABILITY_STATS = 1  # the points of attack and health that a typical ability is worth


class CostCurve(NamedTuple):
    """The sum of attack and health that is typical of a set's units, as a linear function of cost."""

    slope: float = 2
    intercept: float = 1

    def create_replacement(self, card: Card) -> Card:
        total = max(round(self.intercept + self.slope * card.cost), 1)
        attack = total // 2
        stats = card.cost, attack, total - attack
        # The name and the subtype are kept, so that abilities such as "Goblins get +1/+1" still apply.
        subtype = card.subtype if card.type is CardType.UNIT else ""
        return Card(card.id, card.name, CardType.UNIT, *stats, copies=card.copies, subtype=subtype)


def fit_cost_curve(cards: Iterable[Card]) -> CostCurve:
    """Fit with the Theil–Sen estimator, which a few mispriced cards do not move."""
    points = [
        (card.cost, card.attack + card.health + _ABILITY_STATS * card.ability.is_enforced)
        for card in cards
        if card.type is CardType.UNIT and card.copies
    ]
    slopes = [(b[1] - a[1]) / (b[0] - a[0]) for a, b in combinations(points, 2) if a[0] != b[0]]
    if not slopes or (slope := median(slopes)) <= 0:
        return CostCurve()
    return CostCurve(slope, median(total - slope * cost for cost, total in points))
